//! Looks at many bytes at a time.

use wide::{i8x16, u8x16};

/// The next bytes of a text, and zeros after its end.
pub(super) struct Chunk {
    pub bytes: [u8; Self::SIZE],
}

impl Chunk {
    pub const SIZE: usize = 16;

    #[inline]
    pub fn of(text: &[u8]) -> Self {
        let padded = || {
            let mut bytes = [0; Self::SIZE];
            bytes[..text.len()].copy_from_slice(text);
            bytes
        };
        Self {
            bytes: text.first_chunk().copied().unwrap_or_else(padded),
        }
    }

    /// How many bytes at its start are printable ASCII, and which of those may be strokes.
    #[inline]
    pub fn survey(&self) -> (usize, impl Iterator<Item = usize> + use<>) {
        let bytes: i8x16 = wide::bytemuck::cast(self.bytes);
        let all = |byte: u8| i8x16::splat(byte as i8);
        let is = |byte| bytes.simd_eq(all(byte));
        let is_in =
            |first: u8, last: u8| bytes.simd_gt(all(first - 1)) & bytes.simd_lt(all(last + 1));
        let printable = is_in(b' ', b'~').to_bitmask().trailing_ones();
        let is_line = is(b'-') | is(b'=') | is(b'|');
        let is_joint = is(b'+') | is(b'.') | is(b'\'');
        let is_head = is(b'<') | is(b'>') | is(b'^') | is(b'v') | is(b'V');
        let mut suspects = (is_line | is_joint | is_head).to_bitmask() & ((1 << printable) - 1);
        let next = move || {
            let first = (suspects != 0).then(|| suspects.trailing_zeros() as usize)?;
            suspects &= suspects - 1;
            Some(first)
        };
        (printable as usize, std::iter::from_fn(next))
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
