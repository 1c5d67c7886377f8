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

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x32, u8x64, u64x4, u64x8};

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
        let mut unused = 0x543210u32;
        let mut rest = rank;
        let mut block = 120;
        let mut place = 0;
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
///
/// A case's 42 values go into three words, two to a byte: the first 24 in the low halves, and the last
/// 24 in the high ones. Three rounds of parting even from odd bytes then bring one byte of 64 cases
/// into each vector.
#[inline(always)]
fn transposed<S: Simd>(simd: S, cases: &[&Pieces]) -> [[[Words; 3]; 6]; 7] {
    const HIGH_START: usize = 42 - 24;
    let mut values = [[[Words::default(); 3]; 6]; 7];
    for (word, cases) in cases.chunks(64).enumerate() {
        let mut packed = [[[0; 8]; 64]; 3];
        for (lane, pieces) in cases.iter().enumerate() {
            let from = |first: usize| {
                u8x32::from_fn(simd, |at| pieces[(first + at) / 6].0[(first + at) % 6])
            };
            // The second vector starts a word early, so as to end with the case.
            let (low, high): (u64x4<S>, u64x4<S>) =
                (from(0).bitcast(), from(HIGH_START - 8).bitcast());
            let words = low | high.rotate_elements_left::<1>() << 4;
            for (third, packed) in packed.iter_mut().enumerate() {
                packed[lane % 64] = words[third].to_ne_bytes();
            }
        }
        for (third, packed) in packed.iter().enumerate() {
            let mut rows = [u8x64::splat(simd, 0); 8];
            for (row, bytes) in rows.iter_mut().zip(packed.as_flattened().as_chunks().0) {
                *row = u8x64::load_array_ref(simd, bytes);
            }
            for _ in 0..3 {
                let old = rows;
                for at in 0..4 {
                    rows[at] = old[2 * at].unzip_low(old[2 * at + 1]);
                    rows[at + 4] = old[2 * at].unzip_high(old[2 * at + 1]);
                }
            }
            for half in 0..2 {
                let values = &mut values.as_flattened_mut()[half * HIGH_START + 8 * third..];
                for (value, &row) in values.iter_mut().zip(&rows) {
                    for (bit, cases) in value.iter_mut().enumerate() {
                        cases[word] = (row & (1 << (4 * half + bit))).simd_ne(0).to_bitmask();
                    }
                }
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
    let none = Cases::splat(simd, 0);
    let words = transposed(simd, cases);
    // For each piece: its values from its 1 on, and the values before and after each value.
    let [mut spokes, mut before, mut after] = [[[[none; 3]; 6]; 7]; 3];
    for piece in 0..7 {
        let mut values = [[none; 3]; 6];
        let mut sides_with = [[none; 6]; 6];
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

    let mut meets = [[[none; 6]; 6]; 6];
    let mut found =
        Found { unsolved: !none, centre: [none; 3], starts: [none; 120], end: [none; 3] };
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
        found.search(centre, &meets);
    }
    found.read_out(simd, layouts);
}

/// The first layout that solves each case. An order is a *start*, its first three pieces, and one of
/// six *ends*.
struct Found<S: Simd> {
    unsolved: Cases<S>,
    /// One more than the centre, so 0 while unsolved.
    centre: Value<S>,
    /// For each start, the cases that have it.
    starts: [Cases<S>; 120],
    end: Value<S>,
}

/// Gives `number` to `cases`, which had 0, in a value of any number of `bits`.
#[inline(always)]
fn assign<S: Simd>(bits: &mut [Cases<S>], number: usize, cases: Cases<S>) {
    for (bit, set) in bits.iter_mut().enumerate() {
        if number >> bit & 1 == 1 {
            *set |= cases;
        }
    }
}

impl<S: Simd> Found<S> {
    #[inline(always)]
    fn search(&mut self, centre: usize, meets: &[[[Cases<S>; 6]; 6]; 6]) {
        let mut unsolved = self.unsolved;
        let mut end = self.end;
        for (start, orders) in self.starts.iter_mut().zip(ORDERS.as_chunks::<6>().0) {
            let [a, b, c, d, e, f] = orders[0].map(|piece| usize::from(piece).min(5));
            let alive = unsolved & meets[0][a][b] & meets[1][b][c];
            let mut left = alive;
            let ends = [[d, e, f], [d, f, e], [e, d, f], [e, f, d], [f, d, e], [f, e, d]];
            for (number, [d, e, f]) in ends.into_iter().enumerate() {
                let solved =
                    meets[2][c][d] & meets[3][d][e] & meets[4][e][f] & meets[5][f][a] & left;
                assign(&mut end, number, solved);
                left ^= solved;
            }
            *start |= alive ^ left;
            unsolved ^= alive ^ left;
        }
        assign(&mut self.centre, centre + 1, self.unsolved ^ unsolved);
        self.unsolved = unsolved;
        self.end = end;
    }

    #[inline(always)]
    fn read_out(&self, simd: S, layouts: &mut [Option<Layout>]) {
        let mut start = [Cases::splat(simd, 0); 7];
        for (number, &cases) in self.starts.iter().enumerate() {
            assign(&mut start, number, cases);
        }
        for (word, layouts) in layouts.chunks_mut(64).enumerate() {
            let centres = numbers(simd, &self.centre, word);
            let starts = numbers(simd, &start, word);
            let ends = numbers(simd, &self.end, word);
            for (lane, layout) in layouts.iter_mut().enumerate() {
                let centre = centres[lane].wrapping_sub(1);
                let rank = 6 * usize::from(starts[lane]) + usize::from(ends[lane]);
                let [a, b, c, d, e, f] = ORDERS[rank].map(|at| at + u8::from(at >= centre));
                *layout = select_unpredictable(
                    centre < 7,
                    Some(Layout([centre, a, b, c, d, e, f])),
                    None,
                );
            }
        }
    }
}

/// The value that `bits` give to each of the 64 cases in one `word`.
#[inline(always)]
fn numbers<S: Simd>(simd: S, bits: &[Cases<S>], word: usize) -> [u8; 64] {
    let mut numbers = u8x64::splat(simd, 0);
    for (bit, cases) in bits.iter().enumerate() {
        numbers = mask8x64::from_bitmask(simd, cases[word]).select(numbers | (1 << bit), numbers);
    }
    numbers.into()
}
