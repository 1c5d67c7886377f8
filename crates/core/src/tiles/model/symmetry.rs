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

/// The whole group, the identity first; or only the board's symmetries, if the rest are dear to find.
pub(crate) fn symmetries(model: &Model) -> Vec<Symmetry> {
    let (tuning, rules) = (model.tuning, model.puzzle.rules());
    let mut motions = model.board.motions();
    motions.truncate(if rules.turn { usize::MAX } else { 1 });
    let limits = [tuning.most_relabellings, tuning.most_relabelling_tries];
    let is_cheap = tuning.set_symmetries
        && model.labels.ids().filter(|&label| label <= model.mates[label]).count()
            <= tuning.most_relabelled_labels;
    is_cheap.then(|| whole_group(model, &motions, limits)).flatten().unwrap_or_else(|| {
        let identity: Relabelling = model.labels.ids().collect();
        let of_board = motions.iter().filter(|motion| rules.flip || !motion.mirrors);
        of_board.filter_map(|motion| symmetry(model, motion, &identity, true)).collect()
    })
}

/// Each of the `motions` with each relabelling after which it maps the puzzle onto itself. `None` if a
/// motion has more relabellings, or takes more tries, than the `limits`.
pub(crate) fn whole_group(
    model: &Model,
    motions: &[Motion],
    limits: [usize; 2],
) -> Option<Vec<Symmetry>> {
    let (rules, mut group) = (model.puzzle.rules(), Vec::new());
    let (mut found, mut hand) = (Vec::new(), None);
    for (number, motion) in motions.iter().enumerate() {
        // If pieces turn, all motions of one handedness need the same relabellings.
        if hand.replace(motion.mirrors) != Some(motion.mirrors) || !rules.turn {
            found = Relabeller::find_all(model, motion, limits)?;
            found.sort_unstable();
        }
        let is_allowed = number == 0 || rules.turn && (rules.flip || !motion.mirrors);
        for labels in &found {
            let is_of_board = is_allowed && labels.entries().all(|(label, &image)| label == image);
            group.extend(symmetry(model, motion, labels, is_of_board));
        }
    }
    Some(group)
}

/// `None` unless it keeps the frame and the hints.
fn symmetry(
    model: &Model,
    motion: &Motion,
    labels: &Relabelling,
    is_of_board: bool,
) -> Option<Symmetry> {
    let cells: Per<CellId, CellId> =
        motion.cells.iter().map(|&cell| CellId::new(cell.into())).collect();
    let keeps_frame = |(cell, image): (CellId, &CellId)| {
        (0..model.sides).all(|side| {
            let renamed = model
                .puzzle
                .frame_at(cell.get(), side)
                .map(|label| model.labels[labels[model.number(label)]]);
            renamed == model.puzzle.frame_at(image.get(), motion.sides[side])
        })
    };
    (model.puzzle.rules().frame.is_empty() || cells.entries().all(keeps_frame)).then_some(())?;
    let (mut ways, mut sources) = (Per::filled(model.way_limit(), Way::default()), cells.clone());
    for way in model.ways() {
        // Pieces that flip but do not turn may be mapped onto pieces in one pose only.
        ways[way] = *model.way_showing.get(&mapped(model, way, motion, labels))?;
    }
    cells.entries().for_each(|(cell, &image)| sources[image] = cell);
    Some(Symmetry { cells, sources, ways, is_of_board })
        .filter(|symmetry| keeps_hints(model, symmetry))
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
    /// The most relabellings, and the most tries.
    limits: [usize; 2],
    found: Vec<Relabelling>,
}

impl<'a> Relabeller<'a> {
    /// All of them, or `None` if that takes too long.
    fn find_all(
        model: &'a Model,
        motion: &'a Motion,
        limits: [usize; 2],
    ) -> Option<Vec<Relabelling>> {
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
            Self { model, motion, order, uses, images, taken, tries: 0, limits, found: Vec::new() };
        search.extend(0)?;
        Some(search.found)
    }

    fn extend(&mut self, depth: usize) -> Option<()> {
        let Some(&(label, _)) = self.order.get(depth) else {
            self.found.push(self.images.clone());
            return (self.found.len() <= self.limits[0]).then_some(());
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
            (self.tries <= self.limits[1]).then_some(())?;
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
