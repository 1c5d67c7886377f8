//! Many cases of up to four cubes at once, one in each byte of a vector.
//!
//! The [search for one case](super::few) skips most poses, but cannot predict its branches. This one
//! has none: it tries all 13,824 poses with one addition and one maximum each, on a whole block of
//! cases. It finds only the number of repaints.
//!
//! Hold the first cube still and stack the others under it. A *column* of four faces saves one repaint
//! less than the count of its commonest colour. Opposite faces move together, so the six columns make
//! three pairs, one for each *axis* of the first cube, and a pair can be filled in only 6^3 ways:
//!
//! ```text
//! saved[axis][a][b][c] = what both columns of the axis save, with faces a, b and c at its near end
//! for each rotation of cube 1, of cube 2 and of cube 3:
//!     total = saved[0][their fronts] + saved[1][their rights] + saved[2][their tops]
//! ```
//!
//! The face at the near end is one of a cube's own three axes, either way round. The three cubes'
//! axes make one number, and their ways round the three bits of another:
//!
//! ```text
//! cube          1       2       3
//! face          top     back    left
//! its axis      2       0       1         axes  = 2 + 3 * 0 + 9 * 1
//! reversed      no      yes     yes       flips = 0b110
//! ```
//!
//! To swap two axes of a cube mirrors it, and so does to reverse one. A rotation does an even number
//! of these, so the flips of two axes settle those of the third, by exclusive or.

use fearless_simd::{Level, dispatch, prelude::*};

use super::cube::Cube;
use super::few::MOST;

/// Colours from here on are kept for the cubes that a case lacks, which so match nothing.
const MISSING: u32 = 128;

/// For each face: its axis, and 1 if it is at the far end. The opposite of face `i` is `5 - i`.
const DIRECTIONS: [(usize, usize); 6] = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)];

/// What the two columns of one axis save, by axes and flips.
type Savings<S> = [[<S as Simd>::u8s; 8]; 27];

/// Whether a case can be in a block.
#[inline]
pub(super) fn takes(cubes: &[Cube]) -> bool {
    cubes.len() <= MOST && cubes.as_flattened().iter().fold(0, |all, colour| all | colour) < MISSING
}

/// Adds to `repaints` the fewest for each of `cases`, which it all [`takes`].
pub(super) fn solve(level: Level, cases: &[&[Cube]], repaints: &mut Vec<usize>) {
    debug_assert!(cases.iter().all(|cubes| takes(cubes)));
    dispatch!(level, simd => solve_with(simd, cases, repaints));
}

#[inline(always)]
fn solve_with<S: Simd>(simd: S, cases: &[&[Cube]], repaints: &mut Vec<usize>) {
    let mut savings = [[[S::u8s::splat(simd, 0); 8]; 27]; 3];
    for block in cases.chunks(S::u8s::LEN) {
        tabulate(simd, &transposed(simd, block), &mut savings);
        let most = most_saved(simd, &savings);
        let saved = block.iter().zip(most.as_slice());
        repaints.extend(
            saved.map(|(cubes, &saved)| 6 * cubes.len().saturating_sub(1) - usize::from(saved)),
        );
    }
}

/// The colour of each face of each cube, in every case of a block.
#[inline(always)]
fn transposed<S: Simd>(simd: S, block: &[&[Cube]]) -> [[S::u8s; 6]; MOST] {
    let mut faces = [[S::u8s::splat(simd, MISSING as u8); 6]; MOST];
    for (cube, faces) in (0..).zip(&mut faces) {
        *faces = [faces[0] + cube; 6];
    }
    for (lane, cubes) in (0..S::u8s::LEN).zip(block) {
        for (faces, cube) in faces.iter_mut().zip(*cubes) {
            for (face, &colour) in faces.iter_mut().zip(cube) {
                face[lane] = colour as u8;
            }
        }
    }
    faces
}

/// For each face of one cube and each of another, 1 in the cases where they agree.
#[inline(always)]
fn agreement<S: Simd>(simd: S, own: &[S::u8s; 6], other: &[S::u8s; 6]) -> [[S::u8s; 6]; 6] {
    let zero = S::u8s::splat(simd, 0);
    let one = S::u8s::splat(simd, 1);
    let mut table = [[zero; 6]; 6];
    for (row, &own) in table.iter_mut().zip(own) {
        for (agrees, &other) in row.iter_mut().zip(other) {
            *agrees = own.simd_eq(other).select(one, zero);
        }
    }
    table
}

#[inline(always)]
fn tabulate<S: Simd>(simd: S, faces: &[[S::u8s; 6]; MOST], savings: &mut [Savings<S>; 3]) {
    let e01 = agreement(simd, &faces[0], &faces[1]);
    let e02 = agreement(simd, &faces[0], &faces[2]);
    let e03 = agreement(simd, &faces[0], &faces[3]);
    let e12 = agreement(simd, &faces[1], &faces[2]);
    let e13 = agreement(simd, &faces[1], &faces[3]);
    let e23 = agreement(simd, &faces[2], &faces[3]);
    // The first face in a column's commonest colour has all its fellows after it.
    let column = |a: usize, b: usize, c: usize, d: usize| {
        (e01[a][b] + e02[a][c] + e03[a][d]).max(e12[b][c] + e13[b][d]).max(e23[c][d])
    };
    for (a, savings) in savings.iter_mut().enumerate() {
        for (b, (b_axis, b_flip)) in DIRECTIONS.into_iter().enumerate() {
            for (c, (c_axis, c_flip)) in DIRECTIONS.into_iter().enumerate() {
                for (d, (d_axis, d_flip)) in DIRECTIONS.into_iter().enumerate() {
                    savings[b_axis + 3 * c_axis + 9 * d_axis][b_flip + 2 * c_flip + 4 * d_flip] =
                        column(a, b, c, d) + column(5 - a, 5 - b, 5 - c, 5 - d);
                }
            }
        }
    }
}

/// For the axes that point up, and for each choice of the cubes in which the other two are swapped:
/// the axes that point to the front and to the right.
static SIDEWAYS: [[[u8; 2]; 8]; 27] = {
    let mut table = [[[0; 2]; 8]; 27];
    let mut at = 0;
    while at < 27 * 8 * 3 {
        let tops = at / 24;
        let swaps = at / 3 % 8;
        let cube = at % 3;
        let weight = 3usize.pow(cube as u32);
        let swapped = swaps >> cube & 1;
        table[tops][swaps][0] += ((tops / weight + 1 + swapped) % 3 * weight) as u8;
        table[tops][swaps][1] += ((tops / weight + 2 - swapped) % 3 * weight) as u8;
        at += 1;
    }
    table
};

/// The innermost 64 poses read only 16 vectors, which stay in registers.
#[inline(always)]
fn most_saved<S: Simd>(simd: S, [front, right, top]: &[Savings<S>; 3]) -> S::u8s {
    let mut most = S::u8s::splat(simd, 0);
    for (top, sideways) in top.iter().zip(&SIDEWAYS) {
        // The most that the four sides save, for each way to flip the tops.
        let mut sides = [S::u8s::splat(simd, 0); 8];
        for (swaps, &[fronts, rights]) in sideways.iter().enumerate() {
            let front = &front[usize::from(fronts)];
            let right = &right[usize::from(rights)];
            for flips in 0..8 {
                let front = front[flips ^ swaps];
                for (top_flips, sides) in sides.iter_mut().enumerate() {
                    *sides = sides.max(front + right[flips ^ top_flips]);
                }
            }
        }
        for (&sides, &top) in sides.iter().zip(top) {
            most = most.max(sides + top);
        }
    }
    most
}
