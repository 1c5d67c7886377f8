//! The symmetries of a puzzle.
//!
//! The *board symmetries* are the motions of the board that the rules allow; distinct solutions are
//! counted up to those. The whole group also has the mirror images and swaps of labels that map the
//! set of pieces onto itself. They make no solutions equal, but they map solutions to solutions, so
//! one of each family is enough to search for.

use super::index::{CellId, Id, KindId, Move, Per, Picture, Way};
use super::merged::Model;
use super::relabelling::{Effort, Excess, Relabelling, mapped, relabellings, renamed};
use crate::tiles::puzzle::board::Motion;

/// A set with more labels than this hardly ever has a relabelling, and is quick to search without.
const MOST_RELABELLED_LABELS: usize = 48;

/// A set whose relabellings take more tries than this to find is searched as if it had none.
const MOST_RELABELLING_TRIES: usize = 20_000;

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

    pub(crate) fn kind(&self, kind: KindId) -> KindId {
        self.ways[Way::of(kind, 0)].kind()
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
    let tuning = model.tuning;
    let rules = model.puzzle.rules();
    let motions = model.board.motions();
    let motions = if rules.turn { motions } else { &motions[..1] };
    let effort = Effort {
        relabellings: tuning.most_relabellings,
        tries: MOST_RELABELLING_TRIES,
        is_thorough: false,
    };
    let is_cheap = tuning.set_symmetries
        && !model.puzzle.has_synonyms()
        && model.labels.ids().filter(|&label| label <= model.mates[label]).count()
            <= MOST_RELABELLED_LABELS;
    is_cheap.then(|| whole_group(model, motions, effort).ok()).flatten().unwrap_or_else(|| {
        let identity: Relabelling = model.labels.ids().collect();
        let of_board = motions.iter().filter(|motion| rules.flip || !motion.mirrors);
        of_board.filter_map(|motion| symmetry(model, motion, &identity, true)).collect()
    })
}

/// Each of the `motions` with each relabelling after which it maps the puzzle onto itself. Fails if a
/// motion needs more than the `effort`.
pub(crate) fn whole_group(
    model: &Model,
    motions: &[Motion],
    effort: Effort,
) -> Result<Vec<Symmetry>, Excess> {
    let rules = model.puzzle.rules();
    let mut group = Vec::new();
    let mut found = Vec::new();
    let mut hand = None;
    for (number, motion) in motions.iter().enumerate() {
        // If pieces turn, all motions of one handedness need the same relabellings.
        if hand.replace(motion.mirrors) != Some(motion.mirrors) || !rules.turn {
            found = relabellings(model, motion, effort)?;
            found.sort_unstable();
        }
        let is_allowed = number == 0 || rules.turn && (rules.flip || !motion.mirrors);
        for labels in &found {
            let is_of_board = is_allowed && labels.entries().all(|(label, &image)| label == image);
            group.extend(symmetry(model, motion, labels, is_of_board));
        }
    }
    Ok(group)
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
            let printed = |cell: CellId, side: usize| {
                model.puzzle.frame_at(cell.get(), side).map(|label| model.shown_number(label))
            };
            printed(cell, side).map(|label| renamed(labels, label))
                == printed(*image, motion.sides[side])
        })
    };
    if !model.puzzle.rules().frame.is_empty() && !cells.entries().all(keeps_frame) {
        return None;
    }
    let mut ways = Per::filled(model.way_limit(), Way::default());
    for way in model.ways() {
        // Pieces that flip but do not turn may be mapped onto pieces in one pose only.
        ways[way] = *model.way_showing.get(&mapped(model, way, motion, labels))?;
    }
    let sources = motion.sources.iter().map(|&cell| CellId::new(cell.into())).collect();
    Some(Symmetry { cells, sources, ways, is_of_board })
        .filter(|symmetry| keeps_hints(model, symmetry))
}

fn keeps_hints(model: &Model, symmetry: &Symmetry) -> bool {
    let hints = model.puzzle.hints();
    hints.iter().all(|hint| {
        let cell = CellId::new(hint.cell);
        let image = symmetry.cell(CellId::new(hint.cell));
        hints.iter().any(|other| other.cell == image.get())
            && model
                .ways()
                .all(|way| model.allows(cell, way) == model.allows(image, symmetry.ways[way]))
    })
}
