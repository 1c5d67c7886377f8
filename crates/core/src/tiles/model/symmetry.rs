//! The symmetries of a puzzle.
//!
//! The *board symmetries* are the motions of the board that the rules allow; distinct solutions are
//! counted up to those. The whole group also has the mirror images and swaps of labels that map the
//! set of pieces onto itself. They make no solutions equal, but they map solutions to solutions, so
//! one of each family is enough to search for.

use super::index::{CellId, Id, LabelId, Move, Per, Picture, StackId, Way};
use super::merged::{Edges, Model};
use crate::tiles::puzzle::board::Motion;

type Relabelling = Per<LabelId, LabelId>;

pub(crate) struct Symmetry {
    cells: Per<CellId, CellId>,
    /// The cell that goes to each cell.
    sources: Per<CellId, CellId>,
    ways: Per<Way, Way>,
    pub(crate) is_of_board: bool,
}

impl Symmetry {
    pub(crate) fn cell(&self, cell: CellId) -> CellId {
        self.cells[cell]
    }

    pub(crate) fn stack(&self, stack: StackId) -> StackId {
        self.ways[Way::of(stack, 0)].stack()
    }

    pub(crate) fn moved(&self, Move { cell, way }: Move) -> Move {
        Move { cell: self.cells[cell], way: self.ways[way] }
    }

    pub(crate) fn image(&self, picture: &Picture) -> impl Iterator<Item = Way> {
        self.sources.iter().map(|&cell| self.ways[picture[cell]])
    }
}

/// The whole group, the identity first.
pub(crate) fn symmetries(model: &Model) -> Vec<Symmetry> {
    let rules = model.puzzle.rules();
    let mut motions = model.board.motions();
    motions.truncate(if rules.turn { usize::MAX } else { 1 });
    let identity: Relabelling = model.labels.ids().collect();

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
            let mut ways = Per::filled(model.way_limit(), Way::default());
            model
                .ways()
                .for_each(|way| ways[way] = model.way_showing[&mapped(model, way, motion, labels)]);
            let cells: Per<CellId, CellId> =
                motion.cells.iter().map(|&cell| CellId::new(cell.into())).collect();
            let mut sources = cells.clone();
            cells.entries().for_each(|(cell, &image)| sources[image] = cell);
            let is_of_board = *labels == identity && (rules.flip || !motion.mirrors);
            group.push(Symmetry { cells, sources, ways, is_of_board });
        }
    }
    group.retain(|symmetry| keeps_hints(model, symmetry));
    group
}

fn keeps_hints(model: &Model, symmetry: &Symmetry) -> bool {
    let hints = model.puzzle.hints();
    hints.iter().all(|hint| {
        let (cell, image) = (CellId::new(hint.cell), symmetry.cell(CellId::new(hint.cell)));
        hints.iter().any(|other| other.cell == image.get())
            && model
                .ways()
                .all(|way| model.allows(cell, way) == model.allows(image, symmetry.ways[way]))
    })
}

fn mapped(model: &Model, way: Way, motion: &Motion, labels: &Relabelling) -> Edges {
    let mut edges = Edges::default();
    for side in 0..model.sides {
        edges[motion.sides[side]] = labels[model.edges(way)[side]];
    }
    edges
}

/// Searches the permutations of labels that, after a motion, map the pieces onto themselves.
struct Relabeller<'a> {
    model: &'a Model<'a>,
    motion: &'a Motion,
    /// One label of each pair, with the stacks whose labels are all known once it is.
    order: Vec<(LabelId, Vec<StackId>)>,
    uses: Per<LabelId, usize>,
    images: Relabelling,
    taken: Per<LabelId, bool>,
    tries: usize,
    found: Vec<Relabelling>,
}

impl<'a> Relabeller<'a> {
    /// All of them, or `None` if that takes too long.
    fn find_all(model: &'a Model, motion: &'a Motion) -> Option<Vec<Relabelling>> {
        let count = model.labels.len();
        let (mut order, mut depth_of) = (Vec::new(), Per::filled(count, None));
        for stack in model.stacks.ids() {
            let mut last_depth = 0;
            for &label in model.labels_of(stack) {
                let depth = *depth_of[label.min(model.mates[label])].get_or_insert_with(|| {
                    order.push((label, Vec::new()));
                    order.len() - 1
                });
                last_depth = last_depth.max(depth);
            }
            order[last_depth].1.push(stack);
        }
        let (uses, images, taken) =
            (model.supply(), model.labels.ids().collect(), Per::filled(count, false));
        let mut search =
            Self { model, motion, order, uses, images, taken, tries: 0, found: Vec::new() };
        (search.order.len() <= model.tuning.most_relabelled_labels && model.tuning.set_symmetries)
            .then_some(())?;
        search.extend(0)?;
        Some(search.found)
    }

    fn extend(&mut self, depth: usize) -> Option<()> {
        let Some(&(label, _)) = self.order.get(depth) else {
            self.found.push(self.images.clone());
            return (self.found.len() <= self.model.tuning.most_relabellings).then_some(());
        };
        let model = self.model;
        let mate = |label: LabelId| model.mates[label];
        for image in self.images.ids() {
            let traits = |label: LabelId| {
                let is_border = [label, mate(label)].map(|label| model.border == Some(label));
                (self.uses[label], self.uses[mate(label)], label == mate(label), is_border)
            };
            if self.taken[image] || traits(image) != traits(label) {
                continue;
            }
            self.tries += 1;
            (self.tries <= model.tuning.most_relabelling_tries).then_some(())?;
            (self.images[label], self.images[mate(label)]) = (image, mate(image));
            if self.order[depth].1.iter().all(|&stack| self.has_twin(stack)) {
                (self.taken[image], self.taken[mate(image)]) = (true, true);
                self.extend(depth + 1)?;
                (self.taken[image], self.taken[mate(image)]) = (false, false);
            }
        }
        Some(())
    }

    fn has_twin(&self, stack: StackId) -> bool {
        let Model { stacks, way_showing, .. } = self.model;
        let twin =
            way_showing.get(&mapped(self.model, Way::of(stack, 0), self.motion, &self.images));
        twin.is_some_and(|twin| stacks[twin.stack()].pieces.len() == stacks[stack].pieces.len())
    }
}
