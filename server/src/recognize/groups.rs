//! Union-find over indexes.

pub(crate) struct Groups(Vec<usize>);

impl Groups {
    /// Each index starts in a group of its own.
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The lowest index in a group.
    pub fn find(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }
}
