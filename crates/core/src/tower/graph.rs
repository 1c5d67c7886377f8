//! The graph of opposite faces: a vertex for each colour, and an edge for each pair of opposite faces.
//!
//! The pairs that a stack shows in front and behind have one edge of each cube, and no colour
//! has more than two ends among them. Only such a set of edges is called a *subgraph* here. The pairs on the right and the left are a second
//! subgraph. Any two subgraphs that share no pair make a stack, since a subgraph is paths and cycles: walk along
//! each, and put the start of every edge in front.

use std::collections::BTreeSet;

use crate::cubes::{Colour, Cube, Face, Rotation};

/// The most cubes in a tower.
pub const MOST_CUBES: usize = 256;

/// The long sides of a stack, in their order round it.
pub const SIDES: [Face; 4] = [Face::Front, Face::Right, Face::Back, Face::Left];

/// The pairs of one cube that have the same two colours.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) cube: usize,
    /// As places in [`Graph::colours`], the lesser first.
    pub(super) ends: [usize; 2],
    pub(super) pairs: usize,
}

/// An edge for each cube.
pub(super) type Subgraph = Vec<usize>;

pub(super) struct Graph {
    pub(super) cubes: usize,
    pub(super) colours: Vec<Colour>,
    pub(super) edges: Vec<Edge>,
}

/// A subgraph's paths and cycles, each in one of its two directions.
pub(super) struct Walks {
    /// The colours at the start and at the end of each cube's edge.
    pub(super) arrows: Vec<[Colour; 2]>,
    /// For each cube, the number of its walk, unless that is a loop, which looks the same when reversed.
    pub(super) numbers: Vec<Option<usize>>,
    /// How many walks have a number.
    pub(super) reversible: usize,
}

/// The colours on the [`SIDES`] of one cube.
pub(super) type Ring = [Colour; 4];

/// A turn that brings `ring` to the sides of `cube`, which must have its two pairs.
pub(super) fn turn_to(cube: &Cube, ring: Ring) -> Rotation {
    let shows = |rotation: &Rotation| SIDES.map(|side| rotation.apply(cube)[side as usize]) == ring;
    let mut rotations = [Rotation::IDENTITY].into_iter().chain(Rotation::all());
    rotations.find(shows).expect("any two pairs can face the sides, each either way round")
}

pub(super) fn pairs(cube: &Cube) -> [[Colour; 2]; 3] {
    [0, 1, 2].map(|face| [cube[face].min(cube[5 - face]), cube[face].max(cube[5 - face])])
}

impl Graph {
    pub(super) fn new(cubes: &[Cube]) -> Self {
        assert!(cubes.len() <= MOST_CUBES, "too many cubes for a tower");
        let colours: Vec<_> =
            BTreeSet::from_iter(cubes.as_flattened().iter().copied()).into_iter().collect();
        let mut edges = Vec::new();
        for (cube, mut pairs) in cubes.iter().map(pairs).enumerate() {
            pairs.sort_unstable();
            edges.extend(pairs.chunk_by(|a, b| a == b).map(|same| {
                let ends = same[0].map(|colour| colours.partition_point(|&other| other < colour));
                Edge { cube, ends, pairs: same.len() }
            }));
        }
        Self { cubes: cubes.len(), colours, edges }
    }

    pub(super) fn walk(&self, subgraph: &Subgraph) -> Walks {
        let mut touching = vec![Vec::new(); self.colours.len()];
        for edge in subgraph.iter().map(|&edge| self.edges[edge]) {
            for end in edge.ends {
                touching[end].push(edge.cube);
            }
        }
        let mut directed = vec![None; self.cubes];
        let mut numbers = vec![None; self.cubes];
        let mut reversible = 0;
        // A path must be walked from an end, so those go first.
        let with_ends =
            |ends| (0..touching.len()).filter(|&at| touching[at].len() == ends).collect::<Vec<_>>();
        for mut at in [with_ends(1), with_ends(2)].concat() {
            let mut has_moved = false;
            while let Some(&cube) = touching[at].iter().find(|&&cube| directed[cube].is_none()) {
                let [a, b] = self.edges[subgraph[cube]].ends;
                directed[cube] = Some([at, a + b - at].map(|end| self.colours[end]));
                at = a + b - at;
                has_moved = a != b;
                numbers[cube] = has_moved.then_some(reversible);
            }
            reversible += usize::from(has_moved);
        }
        Walks { arrows: directed.into_iter().flatten().collect(), numbers, reversible }
    }
}
