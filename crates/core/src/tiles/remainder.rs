//! What is left to lay after some opening moves, as the scan and its orders need it.

use super::fewest::{Fewest, Item};
use super::model::{Model, Way};

pub(super) struct Remainder<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) picture: Vec<Way>,
    pub(super) open: Vec<usize>,
    /// For each cell, the ways that can lie there; none for a filled cell.
    pub(super) ways: Vec<Vec<Way>>,
    /// For each cell and side, the labels that it can show, sorted.
    pub(super) alphabets: Vec<[Vec<u16>; 6]>,
    pub(super) stock: Vec<u16>,
}

impl<'a> Remainder<'a> {
    /// `None` if there are too many pieces for a word, or none.
    pub(super) fn of(board: &Fewest<'a>) -> Option<Self> {
        let model = board.model();
        let mut open: Vec<usize> = board.open_cells().iter().map(|&cell| cell.into()).collect();
        if !(1..128).contains(&open.len()) {
            return None;
        }
        open.sort_unstable();
        let mut ways = vec![Vec::new(); model.cells];
        let mut alphabets = vec![<[Vec<u16>; 6]>::default(); model.cells];
        for &cell in &open {
            ways[cell] = board.moves_of(Item::Cell(cell)).iter().map(|step| step.way).collect();
            for (side, alphabet) in alphabets[cell].iter_mut().enumerate().take(model.sides) {
                alphabet.extend(ways[cell].iter().map(|&way| model.edges(way)[side]));
                alphabet.sort_unstable();
                alphabet.dedup();
            }
        }
        Some(Self {
            model,
            picture: board.picture.clone(),
            open,
            ways,
            alphabets,
            stock: board.stock().to_vec(),
        })
    }

    /// The place of `label` among those that this side can show.
    pub(super) fn digit(&self, cell: usize, side: usize, label: u16) -> Option<usize> {
        self.alphabets[cell][side].binary_search(&label).ok()
    }
}
