//! A report in the parts that a page lays out for itself.

use rotamatch_core::tiles::{Census, Placement, Repair};
use serde::Serialize;

use super::finding::{Finding, Report, Verdict};
use crate::tiles::document::Document;
use crate::tiles::layout::Layout;
use crate::tiles::write::count::Figures;
use crate::tiles::write::explain::{describe_partial, instruction, left_over};
use crate::tiles::write::reasons::reasons;
use crate::tiles::write::score::{describe_best, faults};
use crate::words::{counted, grouped};

/// A report in short sentences.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The answer in a few words.
    pub headline: String,
    /// Whether there is a solution; `None` until the question is answered.
    pub is_solvable: Option<bool>,
    /// Reasons and details.
    pub notes: Vec<String>,
    /// For each piece of the board, in the order of laying.
    pub instructions: Vec<Instruction>,
    /// What the repairs would change, the likeliest first.
    pub suspects: Vec<Suspect>,
    /// Whether [`drawing`](Report::drawing) shows the fullest board.
    pub has_fullest: bool,
}

/// How to lay one piece.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Instruction {
    /// Where it goes and how it turns.
    pub text: String,
    /// The edges that meet where it touches the pieces before it.
    pub meeting: Vec<Suspect>,
}

/// What a person should check against the real piece.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Suspect {
    /// The number of the piece.
    pub piece: usize,
    /// The side, clockwise from the top. Without one, the piece may be listed the other way round.
    pub side: Option<usize>,
    /// The labels that the side is likeliest to show instead.
    pub instead: Vec<String>,
}

/// The repairs, with those of one edge together.
fn suspects(document: &Document, repairs: &[Repair]) -> Vec<Suspect> {
    let mut suspects: Vec<Suspect> = Vec::new();
    for &Repair { piece, edge, .. } in repairs {
        let side = edge.map(|edge| edge.0);
        let to = edge.map(|edge| document.name(edge.1).to_owned());
        match suspects.iter_mut().find(|known| (known.piece, known.side) == (piece, side)) {
            Some(known) => known.instead.extend(to),
            None => suspects.push(Suspect { piece, side, instead: Vec::from_iter(to) }),
        }
    }
    suspects
}

fn instructions(document: &Document, board: &[Placement]) -> Vec<Instruction> {
    let puzzle = &document.puzzle;
    let sides = document.puzzle.board().shape().sides();
    let suspect = |placement: &Placement, shown: usize| {
        let side = placement.own_side(sides, shown);
        let label = puzzle.pieces()[placement.piece][side];
        let other_half = Some(puzzle.mate(label)).filter(|&mate| mate != label);
        let instead: Vec<_> =
            other_half.into_iter().map(|mate| document.name(mate).to_owned()).collect();
        Suspect { piece: placement.piece, side: Some(side), instead }
    };
    let one = |(at, placement): (usize, &Placement)| {
        let seam = |side: usize| {
            let (cell, facing) = puzzle.board().neighbour(placement.cell, side)?;
            let other = board[..at].iter().find(|other| other.cell == cell)?;
            Some([suspect(placement, side), suspect(other, facing)])
        };
        Instruction {
            text: instruction(document, placement),
            meeting: (0..sides).filter_map(seam).flatten().collect(),
        }
    };
    board.iter().enumerate().map(one).collect()
}

impl Report<'_> {
    /// The report in short sentences.
    pub fn summary(&self) -> Summary {
        let Some(document) = self.document else { return Summary::default() };
        let (headline, mut notes, board): (String, Vec<String>, &[Placement]) = match &self.finding
        {
            Finding::Solution(solution, _) | Finding::Listed(_, solution) => {
                ("Solved".to_owned(), Vec::new(), solution)
            }
            Finding::Best(Some(best)) => (
                describe_best(best),
                faults(document, &Layout::new(document, &best.placements)),
                &best.placements,
            ),
            Finding::Count(census @ Census { count, .. }) if count.distinct > 0 => {
                let mut notes = vec![format!(
                    "Pictures, in which a turned board counts again: {}.",
                    grouped(count.pictures)
                )];
                notes.extend(Figures::from(census).more_arrangements().map(|arrangements| {
                    format!(
                        "Arrangements, in which equal cards and poses count apart too: {}.",
                        grouped(arrangements)
                    )
                }));
                let more = if count.complete { "" } else { " or more" };
                (counted(count.distinct, "distinct solution") + more, notes, &[])
            }
            _ if self.is_solvable() == Some(false) => {
                ("No solution".to_owned(), reasons(document), &[])
            }
            _ => ("Not known".to_owned(), Vec::new(), &[]),
        };
        if let Some(fullest) = &self.fullest {
            notes.push(format!("{}.", describe_partial(document, fullest)));
            notes.extend(left_over(document, fullest));
        }
        let repairs =
            if let Finding::Repairs(repairs, _) = &self.finding { &repairs.found[..] } else { &[] };
        Summary {
            headline,
            is_solvable: self.is_solvable().filter(|_| self.verdict() == Verdict::Answered),
            notes,
            instructions: instructions(document, board),
            suspects: suspects(document, repairs),
            has_fullest: self.fullest.is_some(),
        }
    }
}
