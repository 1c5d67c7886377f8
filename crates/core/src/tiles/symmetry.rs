//! The symmetries of a puzzle.
//!
//! The *turns* are the motions of the board that the rules allow; distinct solutions are counted
//! up to those. The whole group also has the mirror images and swaps of labels that map the set of
//! pieces onto itself. They make no solutions equal, but they map solutions to solutions, so one
//! of each family is enough to search for.

use super::board::Motion;
use super::model::{Edges, Model, Move, Way};

/// Beyond this many relabellings, or this much searching for them, only the turns are used.
const MOST_RELABELLINGS: usize = 128;
const MOST_TRIES: usize = 20_000;

pub(super) struct Symmetry {
    cells: Vec<u16>,
    /// The cell that goes to each cell.
    sources: Vec<u16>,
    ways: Vec<Way>,
    pub(super) is_turn: bool,
}

impl Symmetry {
    pub(super) fn cell(&self, cell: usize) -> usize {
        self.cells[cell].into()
    }

    pub(super) fn kind(&self, kind: usize) -> usize {
        self.way(Way::new(kind, 0)).kind()
    }

    fn way(&self, way: Way) -> Way {
        self.ways[usize::from(way.0)]
    }

    pub(super) fn moved(&self, Move { cell, way }: Move) -> Move {
        Move { cell: self.cells[usize::from(cell)], way: self.way(way) }
    }

    pub(super) fn image(&self, picture: &[Way]) -> impl Iterator<Item = Way> {
        self.sources.iter().map(|&cell| self.way(picture[usize::from(cell)]))
    }
}

/// The whole group, the identity first.
pub(super) fn symmetries(model: &Model) -> Vec<Symmetry> {
    let rules = model.puzzle.rules();
    let mut motions = model.board.motions();
    motions.truncate(if rules.turn { usize::MAX } else { 1 });
    let identity: Vec<u16> = (0..model.labels.len() as u16).collect();

    // Pieces turn freely, so all motions of one handedness need the same relabellings.
    let by_hand = [false, true].map(|mirrors| {
        match motions.iter().find(|motion| motion.mirrors == mirrors) {
            Some(motion) => Relabeller::find_all(model, motion),
            None => Some(Vec::new()),
        }
    });
    let mut by_hand = match by_hand {
        [Some(straight), Some(mirrored)] => [straight, mirrored],
        _ => [vec![identity.clone()], Vec::from_iter(rules.flip.then(|| identity.clone()))],
    };
    by_hand[0].sort_unstable();

    let mut group = Vec::new();
    for motion in &motions {
        for labels in &by_hand[usize::from(motion.mirrors)] {
            let mut ways = vec![Way::default(); model.way_limit()];
            for way in model.ways() {
                ways[usize::from(way.0)] = model.way_showing[&mapped(model, way, motion, labels)];
            }
            let mut sources = motion.cells.clone();
            (0..).zip(&motion.cells).for_each(|(cell, &image)| sources[usize::from(image)] = cell);
            let is_turn = *labels == identity && (rules.flip || !motion.mirrors);
            group.push(Symmetry { cells: motion.cells.clone(), sources, ways, is_turn });
        }
    }
    group.retain(|symmetry| keeps_hints(model, symmetry));
    group
}

fn keeps_hints(model: &Model, symmetry: &Symmetry) -> bool {
    let hints = model.puzzle.hints();
    hints.iter().all(|hint| {
        let image = symmetry.cell(hint.cell);
        hints.iter().any(|other| other.cell == image)
            && model
                .ways()
                .all(|way| model.allows(hint.cell, way) == model.allows(image, symmetry.way(way)))
    })
}

fn mapped(model: &Model, way: Way, motion: &Motion, labels: &[u16]) -> Edges {
    let mut edges = Edges::default();
    for side in 0..model.sides {
        edges[motion.sides[side]] = labels[usize::from(model.edges(way)[side])];
    }
    edges
}

/// Searches the permutations of labels that, after a motion, map the pieces onto themselves.
struct Relabeller<'a> {
    model: &'a Model<'a>,
    motion: &'a Motion,
    /// One label of each pair, with the kinds whose labels are all known once it is.
    order: Vec<(usize, Vec<usize>)>,
    uses: Vec<usize>,
    images: Vec<u16>,
    taken: Vec<bool>,
    tries: usize,
    found: Vec<Vec<u16>>,
}

impl<'a> Relabeller<'a> {
    /// All of them, or `None` if that takes too long.
    fn find_all(model: &'a Model, motion: &'a Motion) -> Option<Vec<Vec<u16>>> {
        let count = model.labels.len();
        let (mut order, mut step_of, mut uses) = (Vec::new(), vec![None; count], vec![0; count]);
        for (kind, stock) in model.kinds.iter().enumerate() {
            let mut last_step = 0;
            for label in model.edges(Way::new(kind, 0))[..model.sides]
                .iter()
                .map(|&label| usize::from(label))
            {
                uses[label] += stock.pieces.len();
                let step =
                    *step_of[label.min(model.mates[label].into())].get_or_insert_with(|| {
                        order.push((label, Vec::new()));
                        order.len() - 1
                    });
                last_step = last_step.max(step);
            }
            order[last_step].1.push(kind);
        }
        let (images, taken) = ((0..count as u16).collect(), vec![false; count]);
        let mut search =
            Self { model, motion, order, uses, images, taken, tries: 0, found: Vec::new() };
        // So many labels make a search quick without symmetries, and this recursion deep.
        (search.order.len() <= 256).then_some(())?;
        search.extend(0)?;
        Some(search.found)
    }

    fn extend(&mut self, step: usize) -> Option<()> {
        let Some(&(label, _)) = self.order.get(step) else {
            self.found.push(self.images.clone());
            return (self.found.len() <= MOST_RELABELLINGS).then_some(());
        };
        let model = self.model;
        let mate = |label: usize| usize::from(model.mates[label]);
        for image in 0..self.images.len() {
            let traits = |label: usize| {
                let is_border =
                    [label, mate(label)].map(|label| model.border == Some(label as u16));
                (self.uses[label], self.uses[mate(label)], label == mate(label), is_border)
            };
            if self.taken[image] || traits(image) != traits(label) {
                continue;
            }
            self.tries += 1;
            (self.tries <= MOST_TRIES).then_some(())?;
            (self.images[label], self.images[mate(label)]) = (image as u16, mate(image) as u16);
            if self.order[step].1.iter().all(|&kind| self.has_twin(kind)) {
                (self.taken[image], self.taken[mate(image)]) = (true, true);
                self.extend(step + 1)?;
                (self.taken[image], self.taken[mate(image)]) = (false, false);
            }
        }
        Some(())
    }

    fn has_twin(&self, kind: usize) -> bool {
        let Model { kinds, way_showing, .. } = self.model;
        let twin =
            way_showing.get(&mapped(self.model, Way::new(kind, 0), self.motion, &self.images));
        twin.is_some_and(|twin| kinds[twin.kind()].pieces.len() == kinds[kind].pieces.len())
    }
}
