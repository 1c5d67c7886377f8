//! A stack as the writers see it.

use rotamatch_core::cubes::{Colour, Cube, Face, Rotation};
use rotamatch_core::tower::SIDES;

use crate::cubes::Case;
use crate::words::FACE_NAMES;

/// The sides that each subgraph of a stack shows: where its arrows start, and where they end.
pub(super) const SUBGRAPHS: [[Face; 2]; 2] = [[Face::Front, Face::Back], [Face::Right, Face::Left]];

pub(super) fn side_names() -> [&'static str; 4] {
    SIDES.map(|side| FACE_NAMES[side as usize])
}

pub(super) fn turned(case: &Case, rotations: &[Rotation]) -> Vec<Cube> {
    case.cubes.iter().zip(rotations).map(|(cube, rotation)| rotation.apply(cube)).collect()
}

/// The colours are numbered from 0 without a gap.
pub(super) fn colours(case: &Case) -> std::ops::Range<Colour> {
    0..case.cubes.as_flattened().iter().max().map_or(0, |last| last + 1)
}

pub(super) fn names(case: &Case) -> impl Iterator<Item = &str> {
    colours(case).map(|colour| case.names.get(colour))
}
