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
//! With `a = e01`, `b = e02` and `c = e12`, three cubes save one for each bit of `a | b`, and one
//! for each bit of `c`. The number of bits in `c` depends only on how the two cubes
//! lie to each other, so one vector of 24 and a shuffle give it for all 576 poses of the three.
//!
//! The fourth cube saves one more where it joins a commonest colour of a column. Cube 0 has such a
//! colour unless the other two agree against it, which is `a | !c`; the others likewise. The fourth
//! cube's masks have a bit for each of its own *faces* and not for each column. So they too need
//! only a shuffle when another cube turns, and a table brings `a`, `b` and `c` to its faces.
//!
//! The poses of three are visited best first, and the search ends when the fourth cube cannot make
//! up the difference. It has two bounds, and both are sound. To save in a column, it must agree
//! with some cube there, so it saves at most the sum of its best agreements with each. And a face
//! can agree only if another cube has its colour at all.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u8x64, u64x4};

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
    ($rows:expr, $lanes:expr, |$row:ident, $lane:ident| $value:expr) => {{
        let mut table = [[0; $lanes]; $rows];
        let mut at = 0;
        while at < $rows * $lanes {
            let ($row, $lane) = (at / $lanes, at % $lanes);
            table[$row][$lane] = $value;
            at += 1;
        }
        table
    }};
}

// Lanes 24 to 31 repeat the first rotations, so they never hold a new maximum.
static FACE_AT: [[u8; 32]; 6] = lanes!(6, 32, |position, turn| SOURCES[turn % 24][position]);
static POSITION_OF: [[u8; 32]; 6] = lanes!(6, 32, |face, turn| ROTATIONS[turn % 24][face]);

/// Two cubes share a 16-byte block, so a look-up in a lane's own cube starts here.
const CUBE_START: [[u8; 32]; 1] = lanes!(1, 32, |row, lane| (lane & 8) as u8);

/// The second cube's rotation as the first cube sees it.
static RELATIVE: [[u8; 32]; 24] = lanes!(24, 32, |first, second| {
    let [front, right, ..] = ROTATIONS[second % 24];
    row_taking(SOURCES[first][front as usize], SOURCES[first][right as usize])
});

/// The 576 poses of three cubes, 64 to a vector: the rotation of the second cube, that of the
/// third, and the third's as the second sees it.
const POSE_VECTORS: usize = 9;
static SECONDS: [[u8; 64]; POSE_VECTORS] =
    lanes!(9, 64, |row, lane| ((64 * row + lane) / 24) as u8);
static THIRDS: [[u8; 64]; POSE_VECTORS] = lanes!(9, 64, |row, lane| ((64 * row + lane) % 24) as u8);
static BETWEEN: [[u8; 64]; POSE_VECTORS] =
    lanes!(9, 64, |row, lane| RELATIVE[SECONDS[row][lane] as usize][THIRDS[row][lane] as usize]);

/// The mask whose bit `i` is bit `from[i]` of `mask`.
const fn gathered(mask: usize, from: [u8; 6]) -> u8 {
    let (mut bits, mut at) = (0, 0);
    while at < 6 {
        bits |= (mask >> from[at] & 1) << at;
        at += 1;
    }
    bits as u8
}

/// For each mask of columns and each rotation, the faces that it brings there; and the reverse.
static FACES_IN: [[u8; 32]; 64] =
    lanes!(64, 32, |columns, turn| gathered(columns, ROTATIONS[turn % 24]));
static COLUMNS_OF: [[u8; 32]; 64] =
    lanes!(64, 32, |faces, turn| gathered(faces, SOURCES[turn % 24]));

pub(super) fn align(level: Level, cubes: &[Cube]) -> Alignment {
    dispatch!(level, simd => align_with::<_, true>(simd, cubes))
}

#[inline]
pub(super) fn repaints(level: Level, cubes: &[Cube]) -> usize {
    dispatch!(level, simd => align_with::<_, false>(simd, cubes).repaints)
}

/// Without `TURNS`, only the number of repaints is right.
#[inline(always)]
fn align_with<S: Simd, const TURNS: bool>(simd: S, cubes: &[Cube]) -> Alignment {
    debug_assert!(cubes.len() <= MOST);
    let mut packed = as_bytes(cubes);
    let (shared, moved) =
        if cubes.len() == MOST { move_loner_last(simd, &mut packed) } else { (0, MOST - 1) };
    let (saved, [second, third, fourth]) =
        most_saved::<_, TURNS>(simd, &packed, cubes.len(), shared);
    let mut turns = [Rotation::IDENTITY.0, second, third, fourth];
    turns.swap(moved, MOST - 1);
    Alignment { repaints: 6 * cubes.len().saturating_sub(1) - usize::from(saved), turns }
}

/// Each cube as a word of six bytes, with colours renumbered if they are too large for that.
#[inline(always)]
fn as_bytes(cubes: &[Cube]) -> [u64; MOST] {
    let faces = cubes.as_flattened();
    let small = faces.iter().fold(0, |all, colour| all | colour) < 256;
    let mut packed = [0; MOST];
    for (word, cube) in packed.iter_mut().zip(cubes) {
        let [a, b, c, d, e, f] = if small {
            cube.map(|colour| colour as u8)
        } else {
            cube.map(|colour| faces.iter().take_while(|&&other| other != colour).count() as u8)
        };
        *word = u64::from_ne_bytes([a, b, c, d, e, f, 0, 0]);
    }
    packed
}

/// In each lane, bit `i` says whether face `i` of `own` is like the face `faces[i]` of `other`.
#[inline(always)]
fn agreement<S: Simd>(simd: S, own: u64, other: u64, faces: &[[u8; 32]; 6]) -> u8x32<S> {
    let [own, other]: [u8x32<S>; 2] =
        [u64x4::splat(simd, own).bitcast(), u64x4::splat(simd, other).bitcast()];
    let mut bits = u8x32::splat(simd, 0);
    for (at, faces) in (0..).zip(faces) {
        let equal = other
            .swizzle_dyn_within_blocks(*faces)
            .simd_eq(own.swizzle_dyn_within_blocks([at; 32]));
        bits = equal.select(bits | (1 << at), bits);
    }
    bits
}

/// The largest value and its first lane.
#[inline(always)]
fn peak<S: Simd>(lanes: u8x32<S>) -> (u8, u8) {
    let most = lanes.reduce_max();
    (most, lanes.simd_eq(most).to_bitmask().trailing_zeros() as u8)
}

/// The lanes that `indices` names, twice as many as there are.
#[inline(always)]
fn spread<S: Simd>(lanes: u8x32<S>, indices: &[u8; 64]) -> u8x64<S> {
    lanes.combine(lanes).swizzle_dyn(*indices)
}

/// The agreement `eij` of each two cubes `i` and `j`. Those of the fourth are by its faces.
struct Masks<S: Simd> {
    e01: [u8; 32],
    e02: [u8; 32],
    e12: [u8; 32],
    e03: u8x32<S>,
    e13: u8x32<S>,
    e23: u8x32<S>,
}

impl<S: Simd> Masks<S> {
    /// What each rotation of the fourth cube saves on top of this pose of the three.
    #[inline(always)]
    fn gains(&self, simd: S, [second, third]: [u8; 2]) -> u8x32<S> {
        let (second, third) = (usize::from(second).min(23), usize::from(third).min(23));
        let between = self.e12[usize::from(RELATIVE[second][third]) % 32];
        let faces = |columns: u8| &FACES_IN[usize::from(columns) % 64];
        let a = u8x32::load_array_ref(simd, faces(self.e01[second]));
        let b = u8x32::load_array_ref(simd, faces(self.e02[third]));
        let c = u8x32::load_array_ref(simd, faces(COLUMNS_OF[usize::from(between) % 64][second]));
        let (e13, e23) =
            (self.e13.swizzle_dyn(RELATIVE[second]), self.e23.swizzle_dyn(RELATIVE[third]));
        (self.e03 & (a | !c) | e13 & (a | !b) | e23 & (b | !a)).count_ones()
    }
}

/// The poses of three cubes that save one same number, in order.
struct Poses {
    /// Each is its vector times 64, plus its lane.
    numbers: [u16; 64 * (POSE_VECTORS + 1)],
    count: usize,
}

impl Poses {
    /// A vector seldom has more, and short stores are much the quickest.
    const AT_ONCE: usize = 16;

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, saved_by_three: &[u8x64<S>; POSE_VECTORS], saved: u8) {
        let mut count = 0;
        for (first, lanes) in (0..).step_by(64).zip(saved_by_three) {
            let wanted = lanes.simd_eq(saved);
            let (lanes, found) = (
                u8x64::from_fn(simd, |lane| lane as u8).compress(wanted),
                wanted.to_bitmask().count_ones() as usize,
            );
            let numbers = &mut self.numbers[count.min(64 * POSE_VECTORS)..][..64];
            let (low, high) = lanes.split().0.split().0.widen();
            (low.combine(high) + first).store_slice(&mut numbers[..Self::AT_ONCE]);
            if found > Self::AT_ONCE {
                numbers
                    .iter_mut()
                    .zip(lanes.to_array())
                    .for_each(|(number, lane)| *number = first + u16::from(lane));
            }
            count += found;
        }
        self.count = count;
    }

    /// The rotations of the second and the third cube. The last pose stands in for those beyond it.
    #[inline(always)]
    fn get(&self, at: usize) -> [u8; 2] {
        let number = usize::from(self.numbers[at.min(self.count - 1)]).min(575);
        [SECONDS.as_flattened()[number], THIRDS.as_flattened()[number]]
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = [u8; 2]> {
        (0..self.count).map(|at| self.get(at))
    }
}

/// The most that `count` cubes save, and the rotations of all but the first. The fourth cube has
/// `shared` faces that could match at all.
#[inline(always)]
fn most_saved<S: Simd, const TURNS: bool>(
    simd: S,
    cubes: &[u64; MOST],
    count: usize,
    shared: u8,
) -> (u8, [u8; 3]) {
    if count < 2 {
        return (0, [0; 3]);
    }
    let e01 = agreement(simd, cubes[0], cubes[1], &FACE_AT);
    if count == 2 {
        let (saved, turn) = peak(e01.count_ones());
        return (saved, [turn, 0, 0]);
    }

    let (e02, e12) = (
        agreement(simd, cubes[0], cubes[2], &FACE_AT),
        agreement(simd, cubes[1], cubes[2], &FACE_AT),
    );
    let (mut saved_by_three, mut tops) =
        ([u8x64::splat(simd, 0); POSE_VECTORS], u8x64::splat(simd, 0));
    for (row, saved) in saved_by_three.iter_mut().enumerate() {
        *saved = (spread(e01, &SECONDS[row]) | spread(e02, &THIRDS[row])).count_ones()
            + spread(e12.count_ones(), &BETWEEN[row]);
        tops = tops.max(*saved);
    }
    let (top, mut poses) = (tops.reduce_max(), Poses { numbers: [0; _], count: 0 });
    if count == 3 {
        poses.gather(simd, &saved_by_three, top);
        let [second, third] = poses.iter().min_by_key(|pose| pose[1]).unwrap_or_default();
        return (top, [second, third, 0]);
    }

    let masks = Masks {
        e01: e01.to_array(),
        e02: e02.to_array(),
        e12: e12.to_array(),
        e03: agreement(simd, cubes[3], cubes[0], &POSITION_OF),
        e13: agreement(simd, cubes[3], cubes[1], &POSITION_OF),
        e23: agreement(simd, cubes[3], cubes[2], &POSITION_OF),
    };
    let pairwise = masks.e03.count_ones().reduce_max()
        + masks.e13.count_ones().reduce_max()
        + masks.e23.count_ones().reduce_max();
    let most_gain = pairwise.min(shared);

    // The best total, and what its three cubes save.
    let mut best = (0, top);
    for saved in (0..=top).rev() {
        let mut gains = u8x32::splat(simd, 0);
        poses.gather(simd, &saved_by_three, saved);
        // Looking up from the work costs more than a few poses too many.
        for first in (0..poses.count).step_by(4) {
            for at in first..first + 4 {
                gains = gains.max(masks.gains(simd, poses.get(at)));
            }
            if gains.simd_eq(most_gain).any_true() {
                break;
            }
        }
        debug_assert!(gains.reduce_max() <= most_gain, "the bound is sound");
        best = best.max((saved + gains.reduce_max(), saved));
        if saved + most_gain <= best.0 + 1 {
            break;
        }
    }
    if TURNS {
        poses.gather(simd, &saved_by_three, best.1);
        for [second, third] in poses.iter() {
            let (gain, fourth) = peak(masks.gains(simd, [second, third]));
            if best.1 + gain == best.0 {
                return (best.0, [second, third, fourth]);
            }
        }
    }
    (best.0, [0; 3])
}

/// Swaps into last place the cube with the fewest faces in a colour that another cube has too,
/// since that number bounds what it can save. Returns the number and the cube's old place.
#[inline(always)]
fn move_loner_last<S: Simd>(simd: S, cubes: &mut [u64; MOST]) -> (u8, usize) {
    let all: u8x32<S> = u64x4::load_array(simd, *cubes).bitcast();
    let (mut shared, mut others) = (all.simd_ne(all), all);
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
