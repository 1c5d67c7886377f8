//! What to paint: a target cube, and how each cube is turned to face it.

use super::cube::{Colour, Cube};
use super::rotation::{Face, Rotation};

/// A way to make all cubes alike. The first cube is never turned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    target: Cube,
    rotations: Vec<Rotation>,
    repaints: usize,
    lower_bound: usize,
}

/// One face to paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repaint {
    /// The face, as the cube lies before it is turned.
    pub face: Face,
    /// Its colour now.
    pub from: Colour,
    /// Its new colour.
    pub to: Colour,
}

/// `target` as a cube must show it before each rotation, the identity first so that it wins ties.
struct Views([(Rotation, Cube); 24]);

impl Views {
    fn of(target: Cube) -> Self {
        let mut views = std::array::from_fn(|row| {
            let turn = Rotation(row as u8);
            (turn, Face::ALL.map(|face| target[turn.destination(face) as usize]))
        });
        views[..=usize::from(Rotation::IDENTITY.0)].rotate_right(1);
        Self(views)
    }

    /// The view with the fewest faces unlike `cube`, and their number.
    fn nearest(&self, cube: &Cube) -> (&(Rotation, Cube), usize) {
        let distance = |view: &Cube| (0..6).filter(|&face| view[face] != cube[face]).count();
        let ranks = self.0.iter().enumerate().map(|(at, (_, view))| distance(view) * 24 + at);
        let best = ranks.fold(usize::MAX, usize::min);
        (&self.0[best % 24], best / 24)
    }
}

impl Plan {
    /// The cheapest way to make `cubes` like `target`. The caller vouches for `lower_bound`.
    pub fn towards(target: Cube, cubes: &[Cube], lower_bound: usize) -> Self {
        let target = cubes.first().map_or(target, |first| Views::of(target).nearest(first).0.1);
        let views = Views::of(target);
        let mut repaints = 0;
        let turn = |cube| {
            let (&(rotation, _), distance) = views.nearest(cube);
            repaints += distance;
            rotation
        };
        let rotations = cubes.iter().map(turn).collect();
        Self { target, rotations, repaints, lower_bound }
    }

    /// What every cube shows once it is repainted and turned.
    pub fn target(&self) -> Cube {
        self.target
    }

    /// How to turn each cube.
    pub fn rotations(&self) -> &[Rotation] {
        &self.rotations
    }

    /// How many faces this plan repaints.
    pub fn repaints(&self) -> usize {
        self.repaints
    }

    /// No plan repaints fewer faces than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the plan is proven to be a cheapest one.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.repaints
    }

    /// The faces to paint on `cube`, which was at `index` among the cubes solved.
    ///
    /// # Panics
    /// If there were not that many cubes.
    pub fn repaints_of(
        &self,
        index: usize,
        cube: &Cube,
    ) -> impl Iterator<Item = Repaint> + Clone + use<> {
        let rotation = self.rotations[index];
        let repaint = |face| Repaint {
            face,
            from: cube[face as usize],
            to: self.target[rotation.destination(face) as usize],
        };
        Face::ALL.map(repaint).into_iter().filter(|repaint| repaint.from != repaint.to)
    }
}
