//! Which ways fit across each side from each label, as vectors.
//!
//! A set of ways is a byte for each kind, with a bit for each way. Flipped hexagons have twelve
//! ways, and so a second *plane* of bytes.

use fearless_simd::Level;

use crate::tiles::model::index::{CellId, Id, Per};
use crate::tiles::model::merged::Model;

pub(crate) type Lanes = [u8; 32];

/// What the searches of one puzzle share.
pub(crate) struct Fits<'a> {
    pub(crate) model: &'a Model<'a>,
    pub(crate) level: Level,
    /// Vectors in a plane, and in all planes of a cell.
    pub(crate) groups: usize,
    pub(crate) width: usize,
    /// Whether all open cells are compared for branching, and not only those beside a piece.
    pub(crate) compares_all: bool,
    /// A spare piece needs no place.
    pub(crate) branches_on_pieces: bool,
    /// `fitting[label * sides + side]`: the ways that can lie across `side` from `label`.
    pub(crate) fitting: Vec<Lanes>,
    /// The rim leads to a spare cell after the last.
    pub(crate) neighbours: Per<CellId, [CellId; 6]>,
}

impl<'a> Fits<'a> {
    pub(crate) fn new(model: &'a Model, level: Level) -> Self {
        let (groups, width) = size(model);
        let mut fitting = vec![[0; 32]; model.labels.len() * model.sides * width];
        for way in model.ways() {
            for side in 0..model.sides {
                let label = model.wanted(way, model.board.facing(side));
                let vector = (label.get() * model.sides + side) * width + way.pose() / 8 * groups;
                fitting[vector..].as_flattened_mut()[way.kind().get()] |= 1 << (way.pose() % 8);
            }
        }
        let across = |cell, side| {
            model.neighbour(cell, side).map_or(CellId::new(model.cells), |(other, _)| other)
        };
        let neighbours = CellId::all(model.cells)
            .map(|cell| std::array::from_fn(|side| across(cell, side)))
            .collect();
        let compares_all = model.cells * width <= model.tuning.whole_board_vectors
            || !model.tuning.local_branching;
        let branches_on_pieces = model.tuning.piece_branching && !model.has_spare();
        Self { model, level, groups, width, compares_all, branches_on_pieces, fitting, neighbours }
    }
}

/// Vectors in a plane, and in all planes of a cell.
fn size(model: &Model) -> (usize, usize) {
    let groups = model.kinds.len().div_ceil(32);
    (groups, groups * if model.kinds.iter().any(|kind| kind.ways > 8) { 2 } else { 1 })
}

/// How many threads can each have their positions in 128 MB.
pub(crate) fn most_threads(model: &Model) -> usize {
    let position_bytes = model.cells * (model.sides + 1) * size(model).1 * size_of::<Lanes>();
    (128 << 20) / (2 * position_bytes)
}
