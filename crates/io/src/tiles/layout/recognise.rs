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
pub(super) struct LinkCell<'a> {
    pub(super) motifs: &'a [usize],
    pub(super) piece: Option<usize>,
}

/// A piece in a pose, and the labels that it shows.
type Candidate = (Placement, Vec<Label>);

pub(super) fn recognise(
    document: &Document,
    motifs: &BTreeMap<Label, usize>,
    link_cells: &[Option<LinkCell>],
) -> Claims {
    let puzzle = &document.puzzle;
    let mut by_look: HashMap<Vec<usize>, Vec<Candidate>> = HashMap::new();
    for (piece, pose) in
        (0..link_cells.len()).flat_map(|piece| (0..8).map(move |pose| (piece, pose)))
    {
        let placement = Placement::new(piece, 0, pose % 4, pose >= 4);
        let edges = puzzle.edges(&placement);
        let alike = by_look.entry(edges.iter().map(|label| motifs[label]).collect()).or_default();
        let is_new =
            !alike.iter().rev().take(8).any(|other| other.0.piece == piece && other.1 == edges);
        if is_new && (puzzle.rules().flip || !placement.flipped) {
            alike.push((placement, edges));
        }
    }
    let (mut false_claims, mut candidates) = (Vec::new(), Vec::new());
    for (cell, link_cell) in puzzle.board().cells().iter().zip(link_cells) {
        let alike = link_cell.as_ref().and_then(|link_cell| by_look.get(link_cell.motifs));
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
    let uses = vec![0; link_cells.len()];
    let mut search = Search { puzzle, candidates, uses, laid: Vec::new(), best: None, steps: 0 };
    search.extend(0);
    (search.best.unwrap_or_default().1, false_claims)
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
        let (puzzle, cell) = (self.puzzle, self.laid.len());
        let disagrees = |&side: &usize| {
            let other = puzzle.board().neighbour(cell, side);
            let facing =
                other.and_then(|(other, facing)| Some((*self.laid.get(other)?)?.1[facing]));
            facing.is_some_and(|label| puzzle.mate(label) != edges[side])
        };
        let breaks_hint = puzzle
            .hints()
            .iter()
            .any(|hint| (hint.cell == cell) != (hint.piece == placement.piece));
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
