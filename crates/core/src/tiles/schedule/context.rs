//! What all threads of one search share and never change.

use std::sync::OnceLock;

use fearless_simd::Level;

use crate::tiles::engine::fits::Fits;
use crate::tiles::engine::position::Position;
use crate::tiles::model::merged::Model;
use crate::tiles::model::symmetry::{Symmetry, symmetries};

pub(crate) struct Context<'a> {
    pub(crate) model: &'a Model<'a>,
    /// The identity first.
    pub(crate) group: Vec<Symmetry>,
    pub(crate) level: Level,
    fits: OnceLock<Fits<'a>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(model: &'a Model<'a>, level: Level) -> Self {
        Self { model, group: symmetries(model), level, fits: OnceLock::new() }
    }

    pub(crate) fn fits(&self) -> &Fits<'a> {
        self.fits.get_or_init(|| Fits::new(self.model, self.level))
    }

    /// The empty board.
    pub(crate) fn position(&self) -> Position<'_> {
        Position::new(self.fits())
    }

    /// The symmetries up to which distinct solutions are counted.
    pub(crate) fn board_symmetries(&self) -> impl Iterator<Item = &Symmetry> + Clone {
        self.group.iter().filter(|symmetry| symmetry.is_of_board)
    }
}
