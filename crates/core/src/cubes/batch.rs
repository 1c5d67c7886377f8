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

/// No vector has more bytes.
pub(super) const BLOCK: usize = 64;

/// Colours from here on are kept for the cubes that a case lacks, which so match nothing.
const MISSING: u32 = 128;

/// The colour of each face of each cube, in every case.
type Colours = [[[u8; BLOCK]; 6]; MOST];

/// What the two columns of one axis save, by axes and flips.
type Savings<S> = [[<S as Simd>::u8s; 8]; 27];

/// Whether a case can be in a block.
#[inline]
pub(super) fn takes(cubes: &[Cube]) -> bool {
    cubes.len() <= MOST && cubes.as_flattened().iter().fold(0, |all, colour| all | colour) < MISSING
}

/// The fewest repaints for each of up to [`BLOCK`] `cases`, which it all [`takes`].
pub(super) fn repaints(level: Level, cases: &[&[Cube]]) -> impl Iterator<Item = usize> {
    debug_assert!(cases.len() <= BLOCK && cases.iter().all(|cubes| takes(cubes)));
    let mut colours: Colours = std::array::from_fn(|cube| [[(MISSING as usize + cube) as u8; BLOCK]; 6]);
    for (lane, cubes) in cases.iter().take(BLOCK).enumerate() {
        for (rows, cube) in colours.iter_mut().zip(*cubes) {
            rows.iter_mut().zip(cube).for_each(|(row, &colour)| row[lane] = colour as u8);
        }
    }
    let saved = dispatch!(level, simd => most_saved_in_block(simd, &colours));
    cases.iter().zip(saved).map(|(cubes, saved)| 6 * cubes.len().saturating_sub(1) - usize::from(saved))
}

#[inline(always)]
fn most_saved_in_block<S: Simd>(simd: S, colours: &Colours) -> [u8; BLOCK] {
    let (mut most, mut savings) = ([0; BLOCK], [[[S::u8s::splat(simd, 0); 8]; 27]; 3]);
    for first in (0..BLOCK).step_by(S::u8s::LEN) {
        let mut faces = [[S::u8s::splat(simd, 0); 6]; MOST];
        for (face, row) in faces.as_flattened_mut().iter_mut().zip(colours.as_flattened()) {
            *face = S::u8s::from_slice(simd, &row[first..][..S::u8s::LEN]);
        }
        tabulate(simd, &faces, &mut savings);
        most_saved(simd, &savings).store_slice(&mut most[first..][..S::u8s::LEN]);
    }
    most
}

/// For each face of one cube and each of another, 1 in the cases where they agree.
#[inline(always)]
fn agreement<S: Simd>(simd: S, own: &[S::u8s; 6], other: &[S::u8s; 6]) -> [[S::u8s; 6]; 6] {
    let (zero, one) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 1));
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
    let (e01, e02, e03) = (agreement(simd, &faces[0], &faces[1]), agreement(simd, &faces[0], &faces[2]), agreement(simd, &faces[0], &faces[3]));
    let (e12, e13, e23) = (agreement(simd, &faces[1], &faces[2]), agreement(simd, &faces[1], &faces[3]), agreement(simd, &faces[2], &faces[3]));
    for (axis, savings) in savings.iter_mut().enumerate() {
        for (axes, savings) in savings.iter_mut().enumerate() {
            for (flips, saved) in savings.iter_mut().enumerate() {
                let face = |own: usize, cube: usize| if flips >> cube & 1 == 0 { own } else { 5 - own };
                let near = [axis, face(axes % 3, 0), face(axes / 3 % 3, 1), face(axes / 9, 2)];
                *saved = S::u8s::splat(simd, 0);
                for [a, b, c, d] in [near, near.map(|face| 5 - face)] {
                    // The first face in the commonest colour has all its fellows after it.
                    *saved += (e01[a][b] + e02[a][c] + e03[a][d]).max(e12[b][c] + e13[b][d]).max(e23[c][d]);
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
        let (tops, swaps, cube) = (at / 24, at / 3 % 8, at % 3);
        let (weight, swapped) = (3usize.pow(cube as u32), swaps >> cube & 1);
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
            let (front, right) = (&front[usize::from(fronts)], &right[usize::from(rights)]);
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
