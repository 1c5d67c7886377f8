//! From the motifs that a link shows back to pieces and turns.
//!
//! The halves of a pair look alike there, and so do equal pieces. Of the readings that leaves, a
//! small depth-first search takes the one with the fewest faults.

use std::collections::{BTreeMap, HashMap};

use rotamatch_core::tiles::{Label, Placement, Puzzle};

use super::claims::Claims;
use crate::tiles::document::Document;

/// After this many steps, the best reading so far stands.
const MOST_STEPS: usize = 300_000;

/// What a link says of one cell.
pub(super) struct LinkCell {
    pub(super) motifs: [usize; 4],
    pub(super) piece: Option<usize>,
}

/// A piece in a pose, and the labels that it shows.
type Candidate = (Placement, Vec<Label>);

/// The poses that the rules allow `piece`, the one of its hint first.
pub(super) fn poses(puzzle: &Puzzle, piece: usize) -> impl Iterator<Item = Placement> {
    let hinted = puzzle.hints().iter().find(|hint| hint.piece == piece);
    let poses = hinted.and_then(|hint| hint.pose).into_iter().chain(puzzle.poses());
    poses.map(move |pose| Placement::posed(piece, 0, pose))
}

pub(super) fn recognise(
    document: &Document,
    motifs: &BTreeMap<Label, usize>,
    link_cells: &[Option<LinkCell>],
) -> Claims {
    let puzzle = &document.puzzle;
    let mut by_look: HashMap<Vec<usize>, Vec<Candidate>> = HashMap::new();
    // Of poses that look alike the first is kept, so forbidden turns come last.
    let turns = |piece: usize| (1..4).map(move |turn| Placement::new(piece, 0, turn, false));
    for placement in
        (0..puzzle.pieces().len()).flat_map(|piece| poses(puzzle, piece).chain(turns(piece)))
    {
        let piece = placement.piece;
        let edges = puzzle.edges(&placement);
        let alike = by_look.entry(edges.iter().map(|label| motifs[label]).collect()).or_default();
        let is_new =
            !alike.iter().rev().take(8).any(|other| other.0.piece == piece && other.1 == edges);
        if is_new {
            alike.push((placement, edges));
        }
    }
    let mut false_claims = Vec::new();
    let mut candidates = Vec::new();
    for (cell, link_cell) in puzzle.board().cells().iter().zip(link_cells) {
        let alike = link_cell.as_ref().and_then(|link_cell| by_look.get(&link_cell.motifs[..]));
        let mut own: Vec<&Candidate> = alike.into_iter().flatten().collect();
        let place = format!("row {}, column {}", cell.row, cell.col);
        match link_cell.as_ref().map(|link_cell| link_cell.piece) {
            Some(_) if own.is_empty() => {
                false_claims.push(format!("{place}: no piece has these edges"))
            }
            Some(Some(piece)) if own.iter().any(|own| own.0.piece == piece) => {
                own.retain(|own| own.0.piece == piece)
            }
            Some(Some(piece)) => false_claims
                .push(format!("{place}: the link's piece {:03} has other edges", piece + 1)),
            _ => {}
        }
        candidates.push(own);
    }
    let uses = vec![0; puzzle.pieces().len()];
    let mut search = Search { puzzle, candidates, uses, laid: Vec::new(), best: None, steps: 0 };
    search.extend(0);
    Claims { placements: search.best.unwrap_or_default().1, false_claims, ..Claims::default() }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    candidates: Vec<Vec<&'a Candidate>>,
    uses: Vec<usize>,
    laid: Vec<Option<&'a Candidate>>,
    /// Its faults, and the reading.
    best: Option<(usize, Vec<Placement>)>,
    steps: usize,
}

impl<'a> Search<'a> {
    /// The faults that `candidate` adds in the next cell. Using a piece twice is the worst.
    fn faults(&self, (placement, edges): &Candidate) -> usize {
        let puzzle = self.puzzle;
        let cell = self.laid.len();
        let disagrees = |&side: &usize| {
            let other = puzzle.board().neighbour(cell, side);
            let facing =
                other.and_then(|(other, facing)| Some((*self.laid.get(other)?)?.1[facing]));
            let wanted = if other.is_some() {
                facing.map(|label| puzzle.mate(label))
            } else {
                puzzle.rim_label(cell, side)
            };
            wanted.is_some_and(|label| label != edges[side])
        };
        let breaks_hint = puzzle.hints().iter().any(|hint| {
            let is_posed = hint.pose.is_none_or(|pose| pose == placement.pose());
            (hint.cell == cell) != (hint.piece == placement.piece) || hint.cell == cell && !is_posed
        });
        let is_turned = placement.turn != 0 && !puzzle.rules().turn;
        (0..4).filter(disagrees).count()
            + usize::from(breaks_hint)
            + usize::from(is_turned)
            + 8 * self.uses[placement.piece]
    }

    fn extend(&mut self, faults: usize) {
        if self.best.as_ref().is_some_and(|best| best.0 <= faults || self.steps > MOST_STEPS) {
            return;
        }
        let Some(candidates) = self.candidates.get(self.laid.len()) else {
            let place = |(cell, laid): (usize, &Option<&Candidate>)| {
                laid.map(|(laid, _)| Placement::new(laid.piece, cell, laid.turn, laid.flipped))
            };
            self.best = Some((faults, self.laid.iter().enumerate().filter_map(place).collect()));
            return;
        };
        let mut choices: Vec<(usize, Option<&'a Candidate>)> =
            candidates.iter().map(|&candidate| (self.faults(candidate), Some(candidate))).collect();
        choices.sort_by_key(|choice| choice.0);
        choices.extend(choices.is_empty().then_some((0, None)));
        self.steps += choices.len();
        for (added, choice) in choices {
            choice.inspect(|(placement, _)| self.uses[placement.piece] += 1);
            self.laid.push(choice);
            self.extend(faults + added);
            self.laid.pop();
            choice.inspect(|(placement, _)| self.uses[placement.piece] -= 1);
        }
    }
}
