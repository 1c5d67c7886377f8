//! What is left to lay after a prefix, as the scan and its orders need it.

use crate::tiles::engine::position::{Item, Position};
use crate::tiles::model::index::{CellId, KindId, LabelId, Per, Picture, Way};
use crate::tiles::model::merged::Model;

pub(crate) struct Remainder<'a> {
    pub(crate) model: &'a Model<'a>,
    pub(crate) picture: Picture,
    /// For each cell, the ways that can lie there; none for a filled cell.
    pub(crate) ways: Per<CellId, Vec<Way>>,
    /// For each cell and side, the labels that it can show, sorted.
    pub(crate) alphabets: Per<CellId, [Vec<LabelId>; 6]>,
    pub(crate) stock: Per<KindId, u16>,
}

impl<'a> Remainder<'a> {
    /// `None` if there are too many pieces for a word, or none.
    pub(crate) fn of(position: &Position<'a>) -> Option<Self> {
        let model = position.model();
        let open = position.open_cells();
        if open.is_empty() || position.stock().iter().sum::<u16>() >= 128 || !model.tuning.scan {
            return None;
        }
        let mut ways = Per::filled(model.cells, Vec::new());
        let mut alphabets = Per::filled(model.cells, <[Vec<LabelId>; 6]>::default());
        for &cell in open {
            ways[cell] = position.moves_of(Item::Cell(cell)).iter().map(|mv| mv.way).collect();
            for (side, alphabet) in alphabets[cell].iter_mut().enumerate().take(model.sides) {
                alphabet.extend(ways[cell].iter().map(|&way| model.edges(way)[side]));
                alphabet.sort_unstable();
                alphabet.dedup();
            }
        }
        Some(Self {
            model,
            picture: position.picture.clone(),
            ways,
            alphabets,
            stock: position.stock().clone(),
        })
    }

    /// The place of `label` among those that this side can show.
    pub(crate) fn digit(&self, cell: CellId, side: usize, label: LabelId) -> Option<usize> {
        self.alphabets[cell][side].binary_search(&label).ok()
    }
}
