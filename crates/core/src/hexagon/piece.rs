//! The pieces of a case.

use fearless_simd::{prelude::*, u8x64, u64x8};

/// For each value, a bit of its own if an edge may carry it. Six edges have all six bits only if they
/// are a permutation.
const BITS: [u8; 8] = [0, 1, 2, 4, 8, 16, 32, 0];
const ALL_BITS: u8 = 0b11_1111;

/// A hexagon whose edges carry 1 to 6, each once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(pub(super) [u8; 6]);

/// The seven pieces of a case.
pub type Pieces = [Piece; 7];

impl Piece {
    /// The piece with these values clockwise from the top, if they are a permutation of 1 to 6.
    #[inline]
    pub fn new(edges: [u8; 6]) -> Option<Self> {
        let seen = edges.iter().fold(0, |seen, &value| seen | BITS[usize::from(value.min(7))]);
        (seen == ALL_BITS).then_some(Self(edges))
    }

    /// As [`new`](Self::new) for the seven pieces in the first 42 lanes of `values`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn seven<S: Simd>(simd: S, values: u8x64<S>) -> Option<Pieces> {
        const FIRST_LANES: u64 = 0o1_01_01_01_01_01_01;
        let table: u8x64<S> = u64x8::splat(simd, u64::from_ne_bytes(BITS)).bitcast();
        let one = table.swizzle_dyn_within_blocks(values.min(7));
        let two = one | one.rotate_elements_left::<1>();
        let six = two | two.rotate_elements_left::<2>() | two.rotate_elements_left::<4>();
        let values = values.to_array();
        (six.simd_eq(ALL_BITS).to_bitmask() & FIRST_LANES == FIRST_LANES)
            .then(|| std::array::from_fn(|piece| Self(values.as_chunks().0[piece])))
    }

    /// The values, clockwise from the top.
    #[inline]
    pub fn edges(self) -> [u8; 6] {
        self.0
    }
}

/// The first two pieces that are the same up to turning. The judge promises that none are.
pub fn twins(pieces: &Pieces) -> Option<[usize; 2]> {
    let are_twins = |&[a, b]: &[usize; 2]| {
        (0..6).any(|turn| (0..6).all(|side| pieces[a].0[side] == pieces[b].0[(side + turn) % 6]))
    };
    (1..7).flat_map(|later| (0..later).map(move |earlier| [earlier, later])).find(are_twins)
}
