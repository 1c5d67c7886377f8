//! The vector kernels of the target search: which rotations of each cube match a partly painted
//! target best, and what one more colour gains.
//!
//! The plain way keeps, for each cube, the matches under each of its 24 rotations. But an assignment adds
//! at most one to each, so only how far a rotation trails the best one matters. That is kept as sets
//! of cubes, a bit to a cube:
//!
//! ```text
//!                          cube: 0 1 2 3        matches under rotation r, and under the best
//! standings[0][r]                1 0 0 1        cube 0: 2 and 2     cube 2: 0 and 2
//! standings[1][r]                1 1 0 1        cube 1: 1 and 2     cube 3: 0 and 0
//! standings[2][r]                1 1 1 1
//! ```
//!
//! An assignment gains a match in just those cubes where a leading rotation brings a face of its colour
//! to its position. So the gain is a few ANDs and ORs, and a count of bits.

use fearless_simd::{prelude::*, u64x4};

use super::colour_counts::{Bits, FaceSets};
use super::rotation::SOURCES;

/// For one block of cubes, `[gap][rotation]` holds the cubes for which that rotation trails their
/// best one by at most `gap` matches. A rotation that trails by three can no longer overtake.
pub(super) type Standings = [[Bits; 24]; 3];

/// No face is painted, so every rotation leads.
pub(super) const LEVEL: Standings = [[[u64::MAX; 4]; 24]; 3];

#[inline(always)]
fn load<S: Simd>(simd: S, cubes: &Bits) -> u64x4<S> {
    u64x4::load_array_ref(simd, cubes)
}

/// For each face of a cube, the cubes that a leading rotation brings to `position`.
#[inline(always)]
pub(super) fn find_openings<S: Simd>(
    simd: S,
    standings: &[Standings],
    position: usize,
    openings: &mut [FaceSets],
) {
    let arrivals = &ARRIVALS[position];
    for (standings, opening) in standings.iter().zip(openings) {
        for (cubes, turns) in opening.iter_mut().zip(arrivals) {
            let mut any = u64x4::splat(simd, 0);
            for &turn in turns {
                any |= load(simd, &standings[0][usize::from(turn)]);
            }
            any.store_array(cubes);
        }
    }
}

/// The four rotations that bring each face to each position, as `[position][face]`.
static ARRIVALS: [[[u8; 4]; 6]; 6] = {
    let mut arrivals = [[[0; 4]; 6]; 6];
    let mut filled = [[0; 6]; 6];
    let mut at = 0;
    while at < 24 * 6 {
        let turn = at / 6;
        let position = at % 6;
        let face = SOURCES[turn][position] as usize;
        arrivals[position][face][filled[position][face]] = turn as u8;
        filled[position][face] += 1;
        at += 1;
    }
    arrivals
};

#[inline(always)]
fn gainers<S: Simd>(simd: S, opening: &FaceSets, showing: &FaceSets) -> u64x4<S> {
    let mut cubes = u64x4::splat(simd, 0);
    for face in 0..6 {
        cubes |= load(simd, &opening[face]) & load(simd, &showing[face]);
    }
    cubes
}

/// The matches gained by painting a colour on the position that `openings` was found for.
#[inline(always)]
pub(super) fn gain<S: Simd>(
    simd: S,
    openings: &[FaceSets],
    colour: &[FaceSets],
    weights: &[u32],
) -> u32 {
    let mut total = u64x4::splat(simd, 0);
    for ((opening, showing), weight) in openings.iter().zip(colour).zip(weights) {
        total += gainers(simd, opening, showing).count_ones() << weight.trailing_zeros();
    }
    total.reduce_sum() as u32
}

/// The standings after a colour is painted on `position`, for the `GAPS` gaps that still matter.
#[inline(always)]
pub(super) fn advance<S: Simd, const GAPS: usize>(
    simd: S,
    (before, after): (&[Standings], &mut [Standings]),
    openings: &[FaceSets],
    colour: &[FaceSets],
    position: usize,
) {
    for (((before, after), opening), showing) in before.iter().zip(after).zip(openings).zip(colour)
    {
        let gained = gainers(simd, opening, showing);
        for (face, turns) in ARRIVALS[position].iter().enumerate() {
            let hit = load(simd, &showing[face]);
            let closes = hit & !gained;
            let holds = hit | !gained;
            for turn in turns.map(usize::from) {
                let mut nearer = u64x4::splat(simd, 0);
                for gap in 0..GAPS {
                    let within = load(simd, &before[gap][turn]);
                    // All three gaps are wanted only while nothing trails by more than two.
                    let catches_up =
                        if gap < 2 { closes & load(simd, &before[gap + 1][turn]) } else { closes };
                    (nearer | within & holds | catches_up).store_array(&mut after[gap][turn]);
                    nearer = within;
                }
            }
        }
    }
}
