//! The fast search: 512 cases at once, one in each bit of a vector.
//!
//! The [plain search](super::ring) spends its time on branches that cannot be predicted. This one
//! has none. It tries all 5,040 layouts, but on a whole block of cases with each instruction:
//!
//! ```text
//! for each centre:
//!     meets[place][a][b] = the cases in which piece a in that place agrees with piece b in the next
//!     for each order of the other six pieces, ascending:
//!         solved = AND of its six meets          (orders that start alike share the first ANDs)
//!         give this layout to the cases in `solved` that have none yet
//! ```
//!
//! A value from 1 to 6 is three sets of cases, one for each of its bits. Two values are equal in the
//! cases where all three agree, and "the value at the side that shows v" is an OR over the six sides:
//!
//! ```text
//! case:      0 1 2 3          case:      0 1 2 3
//! value      5 2 6 1          other      5 3 6 4
//! bit 0      1 0 0 1          bit 0      1 1 0 0
//! bit 1      0 1 1 0          bit 1      0 1 1 0          equal in    1 0 1 0
//! bit 2      1 0 1 0          bit 2      1 0 1 1
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u64x8};

use super::layout::Layout;
use super::piece::Pieces;

/// The cases in a block.
pub(super) const BLOCK: usize = 512;

type Words = [u64; BLOCK / 64];

/// A set of the block's cases.
type Cases<S> = u64x8<S>;

/// A value in every case, as its three bits.
type Value<S> = [Cases<S>; 3];

/// For each value from 1 to 6, the cases that have it.
type OneHot<S> = [Cases<S>; 6];

/// The 720 orders of six things, ascending.
static ORDERS: [[u8; 6]; 720] = {
    let mut orders = [[0; 6]; 720];
    let mut rank = 0;
    while rank < 720 {
        let (mut unused, mut rest, mut block, mut place) = (0x543210u32, rank, 120, 0);
        while place < 6 {
            let shift = 4 * (rest / block);
            orders[rank][place] = (unused >> shift & 15) as u8;
            unused = unused & ((1 << shift) - 1) | unused >> (shift + 4) << shift;
            rest %= block;
            place += 1;
            block /= if place < 6 { 6 - place } else { 1 };
        }
        rank += 1;
    }
    orders
};

/// Gives each of up to [`BLOCK`] `cases` its least layout, in `layouts`, which start as `None`.
pub(super) fn solve(level: Level, cases: &[&Pieces], layouts: &mut [Option<Layout>]) {
    debug_assert!(cases.len() <= BLOCK && cases.len() == layouts.len());
    dispatch!(level, simd => solve_with(simd, cases, layouts));
}

/// The value on each side of each piece. The bits beyond the last case are 0.
#[inline(always)]
fn transposed<S: Simd>(simd: S, cases: &[&Pieces]) -> [[[Words; 3]; 6]; 7] {
    let mut values = [[[Words::default(); 3]; 6]; 7];
    for (word, cases) in cases.chunks(64).enumerate() {
        let mut bytes = [[[0; 64]; 6]; 7];
        for (lane, pieces) in cases.iter().enumerate() {
            for (bytes, piece) in bytes.iter_mut().zip(*pieces) {
                bytes.iter_mut().zip(piece.0).for_each(|(bytes, value)| bytes[lane % 64] = value);
            }
        }
        for (value, bytes) in values.as_flattened_mut().iter_mut().zip(bytes.as_flattened()) {
            for (bit, cases) in value.iter_mut().enumerate() {
                cases[word] =
                    (u8x64::load_array_ref(simd, bytes) & (1 << bit)).simd_ne(0).to_bitmask();
            }
        }
    }
    values
}

#[inline(always)]
fn one_hot<S: Simd>([a, b, c]: Value<S>) -> OneHot<S> {
    [a & !b & !c, !a & b & !c, a & b & !c, !a & !b & c, a & !b & c, !a & b & c]
}

/// In each case, the one of six values that `which` picks. `values[(i + step) % 6]` goes with `which[i]`.
#[inline(always)]
fn select<S: Simd>(which: &OneHot<S>, values: &[Value<S>; 6], step: usize) -> Value<S> {
    let mut value =
        [which[0] & values[step][0], which[0] & values[step][1], which[0] & values[step][2]];
    for at in 1..6 {
        for bit in 0..3 {
            value[bit] |= which[at] & values[(at + step) % 6][bit];
        }
    }
    value
}

#[inline(always)]
fn solve_with<S: Simd>(simd: S, cases: &[&Pieces], layouts: &mut [Option<Layout>]) {
    let (none, words) = (Cases::splat(simd, 0), transposed(simd, cases));
    // For each piece: its values from its 1 on, and the values before and after each value.
    let [mut spokes, mut before, mut after] = [[[[none; 3]; 6]; 7]; 3];
    for piece in 0..7 {
        let (mut values, mut sides_with) = ([[none; 3]; 6], [[none; 6]; 6]);
        for side in 0..6 {
            for bit in 0..3 {
                values[side][bit] = Cases::load_array_ref(simd, &words[piece][side][bit]);
            }
            for (sides, cases) in sides_with.iter_mut().zip(one_hot(values[side])) {
                sides[side] = cases;
            }
        }
        for at in 0..6 {
            spokes[piece][at] = select(&sides_with[0], &values, at);
            before[piece][at] = select(&sides_with[at], &values, 5);
            after[piece][at] = select(&sides_with[at], &values, 1);
        }
    }

    let mut unsolved: Words = std::array::from_fn(|word| {
        let count = cases.len().saturating_sub(64 * word).min(64) as u32;
        u64::MAX.checked_shr(64 - count).unwrap_or(0)
    });
    let (mut meets, mut found) =
        ([[[none; 6]; 6]; 6], Found { cases: [none; 721], ranks: [0; 721], count: 0 });
    for (centre, spokes) in spokes.iter().enumerate() {
        // The six other pieces keep their order, so ascending orders are ascending layouts.
        let others: [usize; 6] = std::array::from_fn(|at| at + usize::from(at >= centre));
        let [mut forward, mut backward] = [[[[none; 3]; 6]; 6]; 2];
        for place in 0..6 {
            let spoke = one_hot(spokes[place]);
            for (at, &piece) in others.iter().enumerate() {
                forward[place][at] = select(&spoke, &before[piece], 0);
                backward[place][at] = select(&spoke, &after[piece], 0);
            }
        }
        for place in 0..6 {
            for (a, own) in forward[place].iter().enumerate() {
                for (b, next) in backward[(place + 1) % 6].iter().enumerate() {
                    meets[place][a][b] = !(own[0] ^ next[0] | own[1] ^ next[1] | own[2] ^ next[2]);
                }
            }
        }
        found.search(&meets, Cases::load_array_ref(simd, &unsolved));
        for (cases, &rank) in found.cases.iter().zip(&found.ranks).take(found.count) {
            let [a, b, c, d, e, f] =
                ORDERS[usize::from(rank)].map(|at| at + u8::from(usize::from(at) >= centre));
            let mut words =
                (*cases & Cases::load_array_ref(simd, &unsolved)).simd_ne(0).to_bitmask();
            while words != 0 {
                let word = words.trailing_zeros() as usize % unsolved.len();
                let new = cases[word] & unsolved[word];
                layouts[64 * word + new.trailing_zeros() as usize] =
                    Some(Layout([centre as u8, a, b, c, d, e, f]));
                unsolved[word] ^= new & new.wrapping_neg();
                words ^= u64::from(new & (new - 1) == 0) << word;
            }
        }
    }
}

/// The orders round one centre that solve any case, and the cases that each solves.
struct Found<S: Simd> {
    cases: [Cases<S>; 721],
    ranks: [u16; 721],
    count: usize,
}

impl<S: Simd> Found<S> {
    /// Every order is written down, and the count moves on only past those that solve a case.
    #[inline(always)]
    fn search(&mut self, meets: &[[[Cases<S>; 6]; 6]; 6], wanted: Cases<S>) {
        let mut count = 0;
        // Six orders in a row share their first three pieces.
        for (first, order) in (0..).step_by(6).zip(ORDERS.iter().step_by(6)) {
            let [a, b, c, d, e, f] = order.map(|piece| usize::from(piece).min(5));
            let start = wanted & meets[0][a][b] & meets[1][b][c];
            for (rank, [d, e, f]) in
                (first..).zip([[d, e, f], [d, f, e], [e, d, f], [e, f, d], [f, d, e], [f, e, d]])
            {
                let solved =
                    start & meets[2][c][d] & meets[3][d][e] & meets[4][e][f] & meets[5][f][a];
                (self.cases[count], self.ranks[count]) = (solved, rank);
                count += usize::from(solved.simd_ne(0).any_true());
            }
        }
        self.count = count;
    }
}
