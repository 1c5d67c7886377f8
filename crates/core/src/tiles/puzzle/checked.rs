//! A checked puzzle: a board, its pieces, the rules and the hints.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::board::Board;
use super::error::PuzzleError;
use super::grid::MOST_PIECES;
use super::mates::Mates;
use super::rules::{Hint, Label, Placement, Pose, Rules};

/// A puzzle with a piece for each cell, and hints that are possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    pieces: Vec<Vec<Label>>,
    /// The pieces as they were given, if the rules have synonyms.
    shown: Option<Vec<Vec<Label>>>,
    rules: Rules,
    hints: Vec<Hint>,
    mates: Mates,
    /// The frame by cell and side, if there is one.
    frame: Vec<[Option<Label>; 6]>,
}

impl Puzzle {
    /// Each piece lists its labels clockwise from side 0, and there is one piece for each cell,
    /// and perhaps some spare ones.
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
        if pieces.len() > MOST_PIECES && rules.spare {
            return Err(PuzzleError::TooManyPieces);
        }
        if pieces.len() < board.cells().len() || pieces.len() > board.cells().len() && !rules.spare
        {
            return Err(PuzzleError::PieceCount {
                cells: board.cells().len(),
                pieces: pieces.len(),
            });
        }
        let mates = Mates::new(&rules.pairs)?;
        let mut puzzle =
            Self { board, pieces, shown: None, rules, hints, mates, frame: Vec::new() };
        if puzzle.mates.has_synonyms() {
            puzzle.replace_synonyms()?;
        }
        if !puzzle.rules.frame.is_empty() {
            puzzle.frame = puzzle.laid_frame()?;
        }
        (0..puzzle.hints.len()).try_for_each(|index| puzzle.check_hint(index))?;
        Ok(puzzle)
    }

    fn replace_synonyms(&mut self) -> Result<(), PuzzleError> {
        let is_border_shared = self.rules.border.is_some_and(|border| self.mates.is_shared(border));
        if is_border_shared || self.has_open_border() {
            return Err(PuzzleError::SynonymAsBorder);
        }
        self.shown = Some(self.pieces.clone());
        for label in self.pieces.iter_mut().flatten() {
            *label = self.mates.first_synonym(*label);
        }
        Ok(())
    }

    fn laid_frame(&self) -> Result<Vec<[Option<Label>; 6]>, PuzzleError> {
        let rim = self.board.rim();
        let Rules { frame, border, .. } = &self.rules;
        if rim.len() != frame.len() {
            return Err(PuzzleError::FrameLength { edges: rim.len(), labels: frame.len() });
        }
        let clashes = |label: &Option<Label>| {
            label.zip(*border).is_some_and(|(label, border)| self.mate(label) != border)
        };
        if let Some(at) = frame.iter().position(clashes) {
            return Err(PuzzleError::FrameOffBorder(at));
        }
        let mut laid = vec![[None; 6]; self.board.cells().len()];
        for ((cell, side), &label) in rim.into_iter().zip(frame) {
            laid[cell][side] = label;
        }
        Ok(laid)
    }

    /// What the frame shows to this side of `cell`.
    pub fn frame_at(&self, cell: usize, side: usize) -> Option<Label> {
        self.frame.get(cell).and_then(|sides| sides[side])
    }

    /// What a piece must show on this side of `cell`, because of the border or the frame.
    pub fn rim_label(&self, cell: usize, side: usize) -> Option<Label> {
        let border = self.rules.border.filter(|_| self.board.neighbour(cell, side).is_none());
        let framed = self.frame_at(cell, side).map(|label| self.mate(label));
        match (border, framed) {
            // Only a forced border clashes with the frame. No piece suits both, so any will do.
            (Some(border), Some(framed)) if border != framed => None,
            _ => border.or(framed),
        }
    }

    /// Whether `edges` suit the border and the frame in `cell`.
    pub(crate) fn suits_rim(&self, cell: usize, edges: &[Label]) -> bool {
        self.bare_edges(cell, edges) == 0
    }

    /// Whether a border or a frame asks anything of the rim.
    pub(crate) fn has_fixed_rim(&self) -> bool {
        self.rules.border.is_some() || self.rules.frame.iter().any(Option::is_some)
    }

    /// Whether the rim must show one label that nothing names.
    pub(crate) fn has_open_border(&self) -> bool {
        self.rules.uniform_border && self.rules.border.is_none()
    }

    /// The puzzle with each of its labels as the border, the commonest first, even where the hints or the
    /// frame do not allow that. Only the search for the best board can work with those.
    pub(crate) fn with_forced_borders(&self) -> impl Iterator<Item = Self> {
        let mut supply = BTreeMap::<Label, usize>::new();
        if self.has_open_border() {
            for &label in self.pieces.iter().flatten() {
                *supply.entry(label).or_default() += 1;
            }
        }
        let mut borders: Vec<_> = supply.into_iter().collect();
        borders.sort_by_key(|&(_, count)| Reverse(count));
        borders.into_iter().map(|(label, _)| {
            let mut bordered = self.clone();
            bordered.rules.border = Some(label);
            bordered
        })
    }

    /// Puzzles without an open border whose solutions together are this one's, each once: one for each
    /// label that could be the border, the commonest first.
    pub(crate) fn variants(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        let bordered = self.with_forced_borders().filter_map(|forced| {
            Self::new(forced.board, forced.pieces, forced.rules, forced.hints).ok()
        });
        bordered.map(Cow::Owned).chain((!self.has_open_border()).then_some(Cow::Borrowed(self)))
    }

    /// How many sides of `cell` do not show what the rim asks, if it holds `edges`.
    pub(crate) fn bare_edges(&self, cell: usize, edges: &[Label]) -> usize {
        let is_bare =
            |&side: &usize| self.rim_label(cell, side).is_some_and(|wanted| wanted != edges[side]);
        (0..edges.len()).filter(is_bare).count()
    }

    /// The fewest that the hinted piece leaves bare.
    pub(crate) fn bare_edges_of_hint(&self, hint: &Hint) -> usize {
        self.hinted_edges(hint).map(|edges| self.bare_edges(hint.cell, &edges)).min().unwrap_or(0)
    }

    /// The edges of the rim where the hints or the frame rule out a forced border.
    pub(crate) fn fixed_bare_edges(&self) -> usize {
        let clashes =
            |label: &&Label| self.rules.border.is_some_and(|border| self.mate(**label) != border);
        let of_frame = self.rules.frame.iter().flatten().filter(clashes).count();
        let of_hints: usize = self.hints.iter().map(|hint| self.bare_edges_of_hint(hint)).sum();
        of_frame + of_hints
    }

    /// Those of the [`variants`](Self::variants) that have enough of their border for the whole rim.
    pub(crate) fn feasible_variants(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        self.variants().take_while(|variant| {
            let borders = variant
                .pieces
                .iter()
                .flatten()
                .filter(|&&label| Some(label) == variant.rules.border);
            !self.has_open_border() || borders.count() >= self.board.rim_length()
        })
    }

    fn check_hint(&self, index: usize) -> Result<(), PuzzleError> {
        let hint = &self.hints[index];
        let earlier = &self.hints[..index];
        if hint.piece >= self.pieces.len() || hint.cell >= self.board.cells().len() {
            return Err(PuzzleError::HintOutOfRange(index));
        }
        if earlier.iter().any(|other| other.piece == hint.piece || other.cell == hint.cell) {
            return Err(PuzzleError::HintRepeated(index));
        }
        if self.hinted_edges(hint).next().is_none() {
            return Err(PuzzleError::HintPose(index));
        }

        let suiting_rim = |hint: &Hint| -> Vec<Vec<Label>> {
            self.hinted_edges(hint).filter(|edges| self.suits_rim(hint.cell, edges)).collect()
        };
        let mut poses = suiting_rim(hint);
        if poses.is_empty() {
            return Err(PuzzleError::HintOffBorder(index));
        }
        for side in 0..self.board.shape().sides() {
            if let Some((cell, facing)) = self.board.neighbour(hint.cell, side)
                && let Some(other) = earlier.iter().find(|other| other.cell == cell)
            {
                poses.retain(|edges| {
                    suiting_rim(other).iter().any(|theirs| theirs[facing] == self.mate(edges[side]))
                });
            }
        }
        if poses.is_empty() { Err(PuzzleError::HintClash(index)) } else { Ok(()) }
    }

    /// How the hinted piece may lie.
    pub(crate) fn hinted_placements(&self, hint: &Hint) -> impl Iterator<Item = Placement> {
        let poses = self.poses().filter(|&pose| hint.pose.is_none_or(|wanted| wanted == pose));
        poses.map(|pose| Placement::posed(hint.piece, hint.cell, pose))
    }

    pub(crate) fn hinted_edges(&self, hint: &Hint) -> impl Iterator<Item = Vec<Label>> {
        self.hinted_placements(hint).map(|placement| self.edges(&placement))
    }

    /// The turns and flips that the rules allow, the least effort first.
    pub fn poses(&self) -> impl Iterator<Item = Pose> + use<> {
        let turns = if self.rules.turn { self.board.shape().sides() } else { 1 };
        let faces = if self.rules.flip { &[false, true][..] } else { &[false] };
        faces.iter().flat_map(move |&flipped| (0..turns).map(move |turn| Pose { turn, flipped }))
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces, with each label replaced by its [first synonym](Self::first_synonym).
    pub fn pieces(&self) -> &[Vec<Label>] {
        &self.pieces
    }

    /// The pieces, as they were given.
    pub fn shown_pieces(&self) -> &[Vec<Label>] {
        self.shown.as_ref().unwrap_or(&self.pieces)
    }

    /// Whether several labels are paired with one.
    pub fn has_synonyms(&self) -> bool {
        self.shown.is_some()
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The hints.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }

    /// The label that fits `label`. If several do, it is their [first synonym](Self::first_synonym).
    pub fn mate(&self, label: Label) -> Label {
        self.mates.of(label)
    }

    /// Labels that are paired with one and the same label are *synonyms*, and this is the least
    /// of them. A label without synonyms is its own first.
    pub fn first_synonym(&self, label: Label) -> Label {
        self.mates.first_synonym(label)
    }

    /// The [first synonyms](Self::first_synonym) of what a placed piece shows, clockwise from side 0.
    ///
    /// # Panics
    /// If there is no such piece.
    pub fn edges(&self, placement: &Placement) -> Vec<Label> {
        posed(&self.pieces[placement.piece], placement.pose())
    }

    /// What a placed piece shows, clockwise from side 0.
    ///
    /// # Panics
    /// If there is no such piece.
    pub fn shown(&self, placement: &Placement) -> Vec<Label> {
        posed(&self.shown_pieces()[placement.piece], placement.pose())
    }
}

fn posed(piece: &[Label], pose: Pose) -> Vec<Label> {
    (0..piece.len()).map(|side| piece[pose.own_side(piece.len(), side)]).collect()
}
