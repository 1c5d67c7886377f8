//! The pieces of a case.

/// A hexagon whose edges carry 1 to 6, each once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(pub(super) [u8; 6]);

/// The seven pieces of a case.
pub type Pieces = [Piece; 7];

impl Piece {
    /// The piece with these values clockwise from the top, if they are a permutation of 1 to 6.
    #[inline]
    pub fn new(edges: [u8; 6]) -> Option<Self> {
        static BITS: [u8; 256] = {
            let mut bits = [0; 256];
            (bits[1], bits[2], bits[3], bits[4], bits[5], bits[6]) = (1, 2, 4, 8, 16, 32);
            bits
        };
        let seen = edges.iter().fold(0, |seen, &value| seen | BITS[usize::from(value)]);
        (seen == 0b11_1111).then_some(Self(edges))
    }

    /// The values, clockwise from the top.
    pub fn edges(self) -> [u8; 6] {
        self.0
    }

    /// The values as the low six bytes of a word.
    #[inline(always)]
    pub(super) fn word(self) -> u64 {
        let [a, b, c, d, e, f] = self.0;
        u64::from(u32::from_le_bytes([a, b, c, d])) | u64::from(u16::from_le_bytes([e, f])) << 32
    }
}

/// The first two pieces that are the same up to turning. The judge promises that none are.
pub fn twins(pieces: &Pieces) -> Option<[usize; 2]> {
    let are_twins = |&[a, b]: &[usize; 2]| {
        (0..6).any(|turn| (0..6).all(|side| pieces[a].0[side] == pieces[b].0[(side + turn) % 6]))
    };
    (1..7).flat_map(|later| (0..later).map(move |earlier| [earlier, later])).find(are_twins)
}
