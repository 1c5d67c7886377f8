//! Up to four cubes: a search over poses, with the 24 rotations of one cube in byte lanes.
//!
//! Hold the first cube still, and stack the others under it. Each position is then a *column* of
//! faces, and the cheapest way to make a column alike keeps its commonest colour:
//!
//! ```text
//! for each rotation of cube 1, of cube 2 and of cube 3:       24^3 poses
//!     saved = sum over the 6 columns of (count of its commonest colour - 1)
//! answer = 6 * (cubes - 1) - the most saved
//! ```
//!
//! Only equality matters, so for two cubes a six-bit mask says in which columns they agree. A
//! vector holds that mask for all 24 rotations of the second:
//!
//! ```text
//! lane (rotation):    0        1        2      ...   23     | 24 to 31 repeat 0 to 7
//! e01             00_0101  00_0000  10_0001    ...          bit i: cubes 0 and 1 agree in column i
//! ```
//!
//! With `a = e01`, `b = e02` and `c = e12`, a column of three saves one if any two agree, and one
//! more if all do: `popcount(a | b | c) + popcount(a & b)`. The fourth cube saves one more where it
//! joins a commonest colour of the three. Cube 0 has such a colour unless the other two agree
//! against it, which is `a | !c`; the others likewise.
//!
//! The 576 poses of three cubes are visited best first, and the search ends when the fourth cube
//! cannot make up the difference. It has two bounds, and both are sound. To save in a column, it
//! must agree with some cube there, so it saves at most the sum of its best agreements with each.
//! And a face can agree only if another cube has its colour at all.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u64x4};

use super::cube::Cube;
use super::rotation::{Rotation, SOURCES, row_taking};
use super::rotation_table::ROTATIONS;

pub(super) const MOST: usize = 4;

/// The best pose of the cubes.
pub(super) struct Alignment {
    pub(super) repaints: usize,
    turns: [u8; MOST],
}

impl Alignment {
    /// The commonest colour of each column.
    pub(super) fn target(&self, cubes: &[Cube]) -> Cube {
        let turned: Vec<Cube> =
            cubes.iter().zip(self.turns).map(|(cube, turn)| Rotation(turn).apply(cube)).collect();
        std::array::from_fn(|face| {
            let column = turned.iter().map(|cube| cube[face]);
            let votes = |colour: &_| column.clone().filter(|other| other == colour).count();
            column.clone().rev().max_by_key(votes).unwrap_or_default()
        })
    }
}

/// Builds a table of byte lanes at compile time.
macro_rules! lanes {
    ($rows:expr, |$row:ident, $lane:ident| $value:expr) => {{
        let mut table = [[0; 32]; $rows];
        let mut at = 0;
        while at < $rows * 32 {
            let $row = at / 32;
            let $lane = at % 32;
            table[$row][$lane] = $value;
            at += 1;
        }
        table
    }};
}

// Lanes 24 to 31 repeat the first rotations, so they never hold a new maximum.
static FACE_AT: [[u8; 32]; 6] = lanes!(6, |position, turn| SOURCES[turn % 24][position]);

/// Two cubes share a 16-byte block, so a look-up in a lane's own cube starts here.
const CUBE_START: [[u8; 32]; 1] = lanes!(1, |row, lane| (lane & 8) as u8);

/// The second cube's rotation as the first cube sees it.
static RELATIVE: [[u8; 32]; 24] = lanes!(24, |first, second| {
    let [front, right, ..] = ROTATIONS[second % 24];
    row_taking(SOURCES[first][front as usize], SOURCES[first][right as usize])
});

/// Turns a mask of faces: entries 0 to 7 are for its low three bits, 8 to 15 for its high three.
static TURN_MASK: [[u8; 32]; 24] = lanes!(24, |turn, lane| {
    let to = ROTATIONS[turn];
    let face = lane / 8 % 2 * 3;
    let bits = lane as u8;
    (bits & 1) << to[face] | (bits >> 1 & 1) << to[face + 1] | (bits >> 2 & 1) << to[face + 2]
});

pub(super) fn align(level: Level, cubes: &[Cube]) -> Alignment {
    dispatch!(level, simd => align_with(simd, cubes))
}

#[inline(always)]
fn align_with<S: Simd>(simd: S, cubes: &[Cube]) -> Alignment {
    debug_assert!(cubes.len() <= MOST);
    let mut packed = as_bytes(cubes);
    let (shared, moved) =
        if cubes.len() == MOST { move_loner_last(simd, &mut packed) } else { (0, MOST - 1) };
    let (saved, [second, third, fourth]) = most_saved(simd, &packed, cubes.len(), shared);
    let mut turns = [Rotation::IDENTITY.0, second, third, fourth];
    turns.swap(moved, MOST - 1);
    Alignment { repaints: 6 * cubes.len().saturating_sub(1) - usize::from(saved), turns }
}

/// Each cube as six bytes, with colours renumbered if they are too large for that.
#[inline(always)]
fn as_bytes(cubes: &[Cube]) -> [[u8; 8]; MOST] {
    let faces = cubes.as_flattened();
    let small = faces.iter().fold(0, |all, colour| all | colour) < 256;
    let mut packed = [[0; 8]; MOST];
    for (bytes, cube) in packed.iter_mut().zip(cubes) {
        bytes[..6].copy_from_slice(&if small {
            cube.map(|colour| colour as u8)
        } else {
            cube.map(|colour| faces.iter().take_while(|&&other| other != colour).count() as u8)
        });
    }
    packed
}

/// The faces on which `still` agrees with each rotation of `turning`.
#[inline(always)]
fn agreement<S: Simd>(simd: S, still: &[u8; 8], turning: &[u8; 8]) -> u8x32<S> {
    let turning: u8x32<S> = u64x4::splat(simd, u64::from_ne_bytes(*turning)).bitcast();
    let mut faces = u8x32::splat(simd, 0);
    for position in 0..6 {
        let shown = turning.swizzle_dyn_within_blocks(FACE_AT[position]);
        let equal: u8x32<S> = shown.simd_eq(still[position]).to_vector().bitcast();
        faces |= equal & (1 << position);
    }
    faces
}

/// `agreement` again, for each rotation of the cube that stood still.
#[inline(always)]
fn for_each_turn<S: Simd>(simd: S, agreement: u8x32<S>) -> [u8x32<S>; 24] {
    let mut rows = [agreement; 24];
    for (turn, row) in rows.iter_mut().enumerate() {
        let faces = agreement.swizzle_dyn(RELATIVE[turn]);
        let table = u8x32::load_array_ref(simd, &TURN_MASK[turn]);
        *row = table.swizzle_dyn_within_blocks(faces & 7)
            | table.swizzle_dyn_within_blocks((faces >> 3) | 8);
    }
    rows
}

#[inline(always)]
fn lanes_equal<S: Simd>(lanes: u8x32<S>, value: u8) -> u64 {
    lanes.simd_eq(value).to_bitmask() & 0xff_ffff
}

/// The largest value and its first lane.
#[inline(always)]
fn peak<S: Simd>(lanes: u8x32<S>) -> (u8, u8) {
    let most = lanes.reduce_max();
    (most, lanes_equal(lanes, most).trailing_zeros() as u8)
}

/// The most that `count` cubes save, and the rotations of all but the first. `eij` is the
/// agreement of cubes `i` and `j`; the fourth cube has `shared` faces that could match at all.
#[inline(always)]
fn most_saved<S: Simd>(
    simd: S,
    cubes: &[[u8; 8]; MOST],
    count: usize,
    shared: u8,
) -> (u8, [u8; 3]) {
    if count < 2 {
        return (0, [0; 3]);
    }
    let e01 = agreement(simd, &cubes[0], &cubes[1]);
    if count == 2 {
        let (saved, turn) = peak(e01.count_ones());
        return (saved, [turn, 0, 0]);
    }

    let e02 = agreement(simd, &cubes[0], &cubes[2]);
    let e12 = for_each_turn(simd, agreement(simd, &cubes[1], &cubes[2]));
    let mut saved_by_three = [e01; 24];
    let mut best_rows = u8x32::splat(simd, 0);
    for (second, saved) in saved_by_three.iter_mut().enumerate() {
        *saved = (e02 | e12[second] | e01[second]).count_ones() + (e02 & e01[second]).count_ones();
        best_rows = best_rows.max(*saved);
    }
    let (top, third) = peak(best_rows);
    if count == 3 {
        let second = saved_by_three.iter().take_while(|row| row[usize::from(third)] != top).count();
        return (top, [second as u8, third, 0]);
    }

    let e03 = agreement(simd, &cubes[0], &cubes[3]);
    let with_second = agreement(simd, &cubes[1], &cubes[3]);
    let with_third = agreement(simd, &cubes[2], &cubes[3]);
    let pairwise = e03.count_ones().reduce_max()
        + with_second.count_ones().reduce_max()
        + with_third.count_ones().reduce_max();
    let fourth_saves_at_most = pairwise.min(shared);
    let e13 = for_each_turn(simd, with_second);
    let e23 = for_each_turn(simd, with_third);

    // Poses of three cubes, best first, until the fourth cannot make up the difference.
    let mut best = (-1, [0; 3]);
    for saved in (0..=top).rev() {
        let reachable = (saved + fourth_saves_at_most) as i8;
        if reachable <= best.0 {
            break;
        }
        // One loop over all poses of a level: a loop for each row would mispredict 24 exits.
        let mut thirds = [0; 24];
        let mut seconds = 0u32;
        for (second, row) in saved_by_three.iter().enumerate() {
            thirds[second] = lanes_equal(*row, saved);
            seconds |= u32::from(thirds[second] != 0) << second;
        }
        while seconds != 0 {
            let second = (seconds.trailing_zeros() as usize).min(23);
            let third = (thirds[second].trailing_zeros() as usize).min(23);
            thirds[second] &= thirds[second] - 1;
            seconds ^= u32::from(thirds[second] == 0) << second;

            let [a, b, c] = [e01[second], e02[third], e12[second][third]];
            let [a, b, c] = [u8x32::splat(simd, a), u8x32::splat(simd, b), u8x32::splat(simd, c)];
            let joins = e03 & (a | !c) | e13[second] & (a | !b) | e23[third] & (b | !a);
            let totals = joins.count_ones() + saved;
            debug_assert!(totals.reduce_max() as i8 <= reachable, "the bound is sound");
            if totals.cast_signed().simd_gt(best.0).any_true() {
                let (total, fourth) = peak(totals);
                best = (total as i8, [second as u8, third as u8, fourth]);
                if best.0 == reachable {
                    break;
                }
            }
        }
    }
    (best.0 as u8, best.1)
}

/// Swaps into last place the cube with the fewest faces in a colour that another cube has too,
/// since that number bounds what it can save. Returns the number and the cube's old place.
#[inline(always)]
fn move_loner_last<S: Simd>(simd: S, cubes: &mut [[u8; 8]; MOST]) -> (u8, usize) {
    let all = u8x32::from_slice(simd, cubes.as_flattened());
    let mut shared = all.simd_ne(all);
    let mut others = all;
    for _ in 1..MOST {
        others = others.rotate_elements_left::<8>();
        for face in 0..6 {
            shared |= all.simd_eq(
                others.swizzle_dyn_within_blocks(u8x32::load_array(simd, CUBE_START[0]) + face),
            );
        }
    }
    let faces = shared.to_bitmask();
    let rank = |cube: u32| (faces >> (8 * cube) & 63).count_ones() * 4 + cube;
    let loner = rank(0).min(rank(1)).min(rank(2)).min(rank(3));
    cubes.swap(loner as usize % 4, MOST - 1);
    (loner as u8 / 4, loner as usize % 4)
}
