//! Which ways fit across each side from each label, as vectors.
//!
//! A set of ways is a byte for each kind, with a bit for each way. Flipped hexagons have twelve
//! ways, and so a second *plane* of bytes.

use fearless_simd::Level;

use super::model::Model;

pub(super) type Lanes = [u8; 32];

/// What the searches of one puzzle share.
pub(super) struct Tables<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) level: Level,
    /// Vectors in a plane, and in all planes of a cell.
    pub(super) groups: usize,
    pub(super) width: usize,
    /// `fitting[label * sides + side]`: the ways that can lie across `side` from `label`.
    pub(super) fitting: Vec<Lanes>,
    /// The rim leads to a spare cell after the last.
    pub(super) neighbours: Vec<[u16; 6]>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(model: &'a Model, level: Level) -> Self {
        let groups = model.kinds.len().div_ceil(32);
        let width = groups * if model.kinds.iter().any(|kind| kind.ways > 8) { 2 } else { 1 };
        let mut fitting = vec![[0; 32]; model.labels.len() * model.sides * width];
        for way in model.ways() {
            for side in 0..model.sides {
                let label = model.mates[usize::from(model.edges(way)[model.board.facing(side)])];
                let vector =
                    (usize::from(label) * model.sides + side) * width + way.index() / 8 * groups;
                fitting[vector..].as_flattened_mut()[way.kind()] |= 1 << (way.index() % 8);
            }
        }
        let across = |cell, side| {
            model.board.neighbour(cell, side).map_or(model.cells, |(other, _)| other) as u16
        };
        let neighbours =
            (0..model.cells).map(|cell| std::array::from_fn(|side| across(cell, side))).collect();
        Self { model, level, groups, width, fitting, neighbours }
    }

    /// How many threads can each have their boards in 128 MB.
    pub(super) fn most_threads(&self) -> usize {
        let board_bytes =
            self.model.cells * (self.model.sides + 1) * self.width * size_of::<Lanes>();
        (128 << 20) / (2 * board_bytes)
    }
}
