//! What a maker asks for.

use rotamatch_core::tiles::{Shape, Target};

use super::quiz::Quiz;
use super::vocabulary::Vocabulary;
use crate::tiles::document::rules::{Options, Outline};

/// A request for a new puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DesignRequest {
    /// The board.
    pub outline: Outline,
    /// The shape of the pieces.
    pub shape: Shape,
    /// By default, as many numbers as a quick proof needs, or as the target does.
    pub labels: Option<Vocabulary>,
    /// Questions and answers in place of labels. The rules, a frame, spares and a target are then not used.
    pub quiz: Option<Quiz>,
    /// What the sheet is headed with.
    pub title: Option<String>,
    /// The rules. The board and the order of sides are not used.
    pub options: Options,
    /// Whether to make a frame.
    pub has_frame: bool,
    /// How many pieces are to be left over. Under the rule `spare`, by default one for every four cells.
    pub spares: Option<usize>,
    /// As in a [`Specification`](rotamatch_core::tiles::Specification), like the next three.
    pub seed: u64,
    /// How many puzzles to design.
    pub candidates: usize,
    /// The difficulty to aim at.
    pub target: Option<Target>,
    /// Whether pieces may be alike.
    pub allows_alike: bool,
    /// Whether the caller will stop the designer in time. If not, it gives up by itself.
    pub has_time_limit: bool,
}

impl DesignRequest {
    /// One candidate from seed 0, under the default rules.
    pub fn new(outline: Outline, shape: Shape) -> Self {
        Self {
            outline,
            shape,
            labels: None,
            quiz: None,
            title: None,
            options: Options::default(),
            has_frame: false,
            spares: None,
            seed: 0,
            candidates: 1,
            target: None,
            allows_alike: false,
            has_time_limit: false,
        }
    }
}
