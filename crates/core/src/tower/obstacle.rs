//! What counting faces shows, without any search.

use std::collections::BTreeMap;

use super::graph::pairs;
use crate::cubes::{Colour, Cube};

/// A reason why some cubes make no stack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// There are only this many colours, which is fewer than the cubes.
    FewColours(usize),
    /// The colours cannot fill the four sides.
    Scarce {
        /// Those that are on fewer than four faces, and on how many.
        colours: Vec<(Colour, usize)>,
        /// The faces that all colours together can fill.
        filled: usize,
    },
    /// However the cubes lie, more than four of this colour's faces show.
    Abundant {
        /// The colour.
        colour: Colour,
        /// All its faces.
        faces: usize,
        /// The most of them that tops and bottoms can hide.
        hidden: usize,
    },
}

/// The obstacles to a stack. Most sets without a stack have none.
pub fn obstacles(cubes: &[Cube]) -> Vec<Obstacle> {
    let mut tallies = BTreeMap::<Colour, (usize, usize)>::new();
    for cube in cubes {
        for (face, &colour) in cube.iter().enumerate() {
            let (faces, hidden) = tallies.entry(colour).or_default();
            *faces += 1;
            if !cube[..face].contains(&colour) {
                *hidden += 1 + usize::from(pairs(cube).contains(&[colour; 2]));
            }
        }
    }
    if tallies.len() < cubes.len() {
        return vec![Obstacle::FewColours(tallies.len())];
    }
    let faces = tallies.iter().map(|(&colour, &(faces, _))| (colour, faces));
    let filled = faces.clone().map(|(_, faces)| faces.min(4)).sum();
    let scarce = (filled < 4 * cubes.len()).then(|| Obstacle::Scarce {
        colours: faces.filter(|&(_, faces)| faces < 4).collect(),
        filled,
    });
    let abundant = tallies.iter().filter(|(_, (faces, hidden))| faces - hidden > 4);
    scarce
        .into_iter()
        .chain(abundant.map(|(&colour, &(faces, hidden))| Obstacle::Abundant {
            colour,
            faces,
            hidden,
        }))
        .collect()
}
