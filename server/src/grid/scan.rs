//! Looks at many bytes at a time.

use wide::{i8x16, u8x16};

/// The next bytes of a text, and zeros after its end.
pub(super) struct Chunk {
    pub bytes: u8x16,
}

impl Chunk {
    pub const SIZE: usize = 16;

    #[inline]
    pub fn of(text: &[u8]) -> Self {
        let bytes = match text.first_chunk() {
            Some(&bytes) => u8x16::from_array(bytes),
            None => Self::padded(text),
        };
        Self { bytes }
    }

    #[cold]
    fn padded(text: &[u8]) -> u8x16 {
        let mut bytes = [0; Self::SIZE];
        bytes[..text.len()].copy_from_slice(text);
        u8x16::from_array(bytes)
    }

    /// How many bytes at its start are printable ASCII, and which of those may be strokes.
    #[inline]
    pub fn survey(&self) -> (usize, Offsets) {
        let bytes: i8x16 = wide::bytemuck::cast(self.bytes);
        let all = |byte: u8| i8x16::splat(byte as i8);
        let is = |byte| bytes.simd_eq(all(byte));
        // Moves the range to the top of the signed bytes, where one comparison finds it.
        let is_in =
            |first: u8, last: u8| (bytes + all(0x7f - last)).simd_gt(all(0x7e - (last - first)));
        let printable = is_in(b' ', b'~').to_bitmask().trailing_ones();
        let is_v = (bytes | all(b'v' ^ b'V')).simd_eq(all(b'v'));
        let shy = (is_v | is(b'.') | is(b'\'')).to_bitmask();
        let signs = (is_in(b'<', b'>') | is(b'-') | is(b'+') | is(b'^') | is(b'|')).to_bitmask();
        // Most of the shy ones are part of words.
        let letters = is_in(b'a', b'z').to_bitmask();
        let suspects = (signs | shy & !(letters << 1 | letters >> 1)) & ((1 << printable) - 1);
        (printable as usize, Offsets(suspects))
    }
}

/// Some of the places in a chunk.
pub(super) struct Offsets(u32);

impl Offsets {
    pub fn first(&self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    /// Drops those before `offset`.
    pub fn pass(&mut self, offset: usize) {
        self.0 &= u32::MAX << offset.min(Chunk::SIZE);
    }
}

/// How many bytes two slices start with alike.
pub(crate) fn shared_length(left: &[u8], right: &[u8]) -> usize {
    let mut length = 0;
    for (&left, &right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        let same = u8x16::from_array(left)
            .simd_eq(u8x16::from_array(right))
            .to_bitmask();
        if same != u32::from(u16::MAX) {
            return length + same.trailing_ones() as usize;
        }
        length += Chunk::SIZE;
    }
    let rest = left[length..].iter().zip(&right[length..]);
    length + rest.take_while(|(left, right)| left == right).count()
}
