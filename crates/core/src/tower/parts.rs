//! Cutting a set into parts that do not affect each other.
//!
//! A search of the whole would try every pose of the cubes that cannot matter, for each dead end among those
//! that do.

use std::collections::BTreeMap;

use super::graph::SIDES;
use crate::cubes::{Colour, Cube, Rotation};

/// Some cubes of a set, by their numbers and in order.
pub(super) type Part = Vec<usize>;

pub(super) fn picked(cubes: &[Cube], part: &[usize]) -> Vec<Cube> {
    part.iter().map(|&cube| cubes[cube]).collect()
}

/// For each colour, those of the cubes `among` that have it.
fn owners(cubes: &[Cube], among: &[usize]) -> BTreeMap<Colour, Part> {
    let mut owners: BTreeMap<Colour, Part> = BTreeMap::new();
    for &cube in among {
        for colour in cubes[cube] {
            let owners = owners.entry(colour).or_default();
            if owners.last() != Some(&cube) {
                owners.push(cube);
            }
        }
    }
    owners
}

/// The cubes `among`, in parts that share no colour, the smallest first.
pub(super) fn independent(cubes: &[Cube], among: &[usize]) -> Vec<Part> {
    let mut owners = owners(cubes, among);
    let mut is_reached = vec![false; cubes.len()];
    let mut parts = Vec::new();
    for &first in among {
        let mut part = Part::new();
        let mut waiting = vec![first];
        while let Some(cube) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[cube], true) {
                part.push(cube);
                waiting.extend(
                    cubes[cube].iter().filter_map(|colour| owners.remove(colour)).flatten(),
                );
            }
        }
        part.sort_unstable();
        parts.push(part);
    }
    parts.retain(|part| !part.is_empty());
    parts.sort_by_key(Part::len);
    parts
}

/// A set without the cubes that cannot matter.
pub(super) struct Reduced {
    /// Each cube that was dropped, with a turn that suits any stack of the others.
    pub(super) dropped: Vec<(usize, Rotation)>,
    pub(super) parts: Vec<Part>,
}

/// Drops each cube that can lie so that its sides show no colour of another. That may free further ones.
pub(super) fn reduced(cubes: &[Cube], among: &[usize]) -> Reduced {
    let mut left = among.to_vec();
    let mut dropped = Vec::new();
    loop {
        let owners = owners(cubes, &left);
        let before = dropped.len();
        left.retain(|&cube| {
            let is_own = cubes[cube].map(|colour| owners[&colour].len() == 1);
            let shows_only_own = |rotation: &Rotation| {
                let is_own = rotation.apply(&is_own);
                SIDES.iter().all(|&side| is_own[side as usize])
            };
            let rotation =
                [Rotation::IDENTITY].into_iter().chain(Rotation::all()).find(shows_only_own);
            dropped.extend(rotation.map(|rotation| (cube, rotation)));
            rotation.is_none()
        });
        if dropped.len() == before {
            return Reduced { dropped, parts: independent(cubes, &left) };
        }
    }
}
