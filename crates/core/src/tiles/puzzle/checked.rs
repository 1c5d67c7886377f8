//! A checked puzzle: a board, its pieces, the rules and the hints.

use std::collections::BTreeMap;

use super::board::Board;
use super::error::PuzzleError;
use super::rules::{Hint, Label, Placement, Rules, source_side};

/// A puzzle with as many pieces as cells, and hints that are possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    pieces: Vec<Vec<Label>>,
    rules: Rules,
    hints: Vec<Hint>,
    mates: BTreeMap<Label, Label>,
}

impl Puzzle {
    /// Each piece lists its labels clockwise from side 0, and there is one piece for each cell.
    /// Takes time linear in the pieces and the pairs, and quadratic in the hints.
    ///
    /// # Errors
    /// If the parts do not belong together. A puzzle without a solution is no error.
    pub fn new(
        board: Board,
        pieces: Vec<Vec<Label>>,
        rules: Rules,
        hints: Vec<Hint>,
    ) -> Result<Self, PuzzleError> {
        if let Some(piece) = pieces.iter().position(|piece| piece.len() != board.shape().sides()) {
            return Err(PuzzleError::SideCount(piece));
        }
        if pieces.len() != board.cells().len() {
            return Err(PuzzleError::PieceCount {
                cells: board.cells().len(),
                pieces: pieces.len(),
            });
        }
        let mut mates = BTreeMap::new();
        for (label, mate) in rules.pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            if mates.insert(label, mate).is_some_and(|other| other != mate) {
                return Err(PuzzleError::PairedTwice(label));
            }
        }
        let puzzle = Self { board, pieces, rules, hints, mates };
        (0..puzzle.hints.len()).try_for_each(|index| puzzle.check_hint(index))?;
        Ok(puzzle)
    }

    fn check_hint(&self, index: usize) -> Result<(), PuzzleError> {
        let (hint, earlier) = (&self.hints[index], &self.hints[..index]);
        let require =
            |holds, error: fn(usize) -> PuzzleError| if holds { Ok(()) } else { Err(error(index)) };
        require(hint.piece.max(hint.cell) < self.pieces.len(), PuzzleError::HintOutOfRange)?;
        require(
            earlier.iter().all(|other| other.piece != hint.piece && other.cell != hint.cell),
            PuzzleError::HintRepeated,
        )?;
        require(self.hinted_edges(hint).next().is_some(), PuzzleError::HintPose)?;

        let framed = |hint: &Hint| -> Vec<Vec<Label>> {
            let on_rim = |edges: &Vec<Label>, border| {
                self.board.rim_sides(hint.cell).all(|side| edges[side] == border)
            };
            self.hinted_edges(hint)
                .filter(|edges| self.rules.border.is_none_or(|border| on_rim(edges, border)))
                .collect()
        };
        let mut poses = framed(hint);
        require(!poses.is_empty(), PuzzleError::HintOffBorder)?;
        for side in 0..self.board.shape().sides() {
            if let Some((cell, facing)) = self.board.neighbour(hint.cell, side)
                && let Some(other) = earlier.iter().find(|other| other.cell == cell)
            {
                poses.retain(|edges| {
                    framed(other).iter().any(|theirs| theirs[facing] == self.mate(edges[side]))
                });
            }
        }
        require(!poses.is_empty(), PuzzleError::HintClash)
    }

    /// What the hinted piece may show.
    pub(crate) fn hinted_edges(&self, hint: &Hint) -> impl Iterator<Item = Vec<Label>> {
        let poses = self.poses().filter(|&pose| hint.pose.is_none_or(|wanted| wanted == pose));
        poses.map(|(turn, flipped)| {
            self.edges(&Placement { piece: hint.piece, cell: hint.cell, turn, flipped })
        })
    }

    /// The turns and flips that the rules allow, the least effort first.
    pub(crate) fn poses(&self) -> impl Iterator<Item = (usize, bool)> + use<> {
        let turns = if self.rules.turn { self.board.shape().sides() } else { 1 };
        let faces = if self.rules.flip { &[false, true][..] } else { &[false] };
        faces.iter().flat_map(move |&flipped| (0..turns).map(move |turn| (turn, flipped)))
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces, as they were given.
    pub fn pieces(&self) -> &[Vec<Label>] {
        &self.pieces
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The hints.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }

    /// The one label that fits `label`.
    pub fn mate(&self, label: Label) -> Label {
        self.mates.get(&label).copied().unwrap_or(label)
    }

    /// What a placed piece shows, clockwise from side 0.
    ///
    /// # Panics
    /// If there is no such piece.
    pub fn edges(&self, placement: &Placement) -> Vec<Label> {
        let piece = &self.pieces[placement.piece];
        (0..piece.len())
            .map(|side| piece[source_side(piece.len(), side, placement.turn, placement.flipped)])
            .collect()
    }
}
