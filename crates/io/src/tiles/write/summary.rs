//! A report in the parts that a page lays out for itself.

use rotamatch_core::tiles::{Placement, Repair};
use serde::Serialize;

use super::explain::{describe_partial, instruction, left_over};
use super::reasons::reasons;
use super::score::{describe_best, faults};
use crate::report::Summary;
use crate::tiles::ask::Figures;
use crate::tiles::ask::{Finding, RankedRepair, Report};
use crate::tiles::document::Document;
use crate::tiles::read::layout::Layout;
use crate::words::{counted, grouped};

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
fn suspects(document: &Document, repairs: &[RankedRepair]) -> Vec<Suspect> {
    let mut suspects: Vec<Suspect> = Vec::new();
    for Repair { piece, edge, .. } in repairs.iter().map(|ranked| ranked.repair) {
        let side = edge.map(|edge| edge.0);
        let to = edge.map(|edge| document.name(edge.1).to_owned());
        match suspects.iter_mut().find(|known| (known.piece, known.side) == (piece, side)) {
            Some(known) => known.instead.extend(to),
            None => {
                suspects.push(Suspect { piece, side, instead: to.into_iter().collect::<Vec<_>>() })
            }
        }
    }
    suspects
}

fn instructions(document: &Document, board: &[Placement]) -> Vec<Instruction> {
    let puzzle = &document.puzzle;
    let sides = document.puzzle.board().shape().sides();
    let suspect = |placement: &Placement, shown: usize| {
        let side = placement.pose().own_side(sides, shown);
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
        let mut notes = Vec::new();
        let headline = match &self.finding {
            Finding::Best(best) => {
                notes = faults(document, &Layout::new(document, &best.placements));
                describe_best(best)
            }
            Finding::Count(census) if census.count.distinct > 0 => {
                let pictures = grouped(census.count.pictures);
                notes.push(format!("Pictures, in which a turned board counts again: {pictures}."));
                if let Some(count) = Figures::from(census).more_arrangements().map(grouped) {
                    notes.push(format!(
                        "Arrangements, in which equal cards and poses count apart too: {count}."
                    ));
                }
                let more = if census.count.complete { "" } else { " or more" };
                counted(census.count.distinct, "distinct solution") + more
            }
            _ if self.is_solvable == Some(true) => "Solved".to_owned(),
            _ if self.is_solvable == Some(false) => {
                notes = reasons(document, &self.obstacles);
                "No solution".to_owned()
            }
            _ => "Not known".to_owned(),
        };
        if let Some(fullest) = &self.fullest {
            notes.push(format!("{}.", describe_partial(document, fullest)));
            notes.extend(left_over(document, fullest));
        }
        let is_solvable = self.is_solvable.filter(|_| self.stopped_before.is_none());
        Summary { headline, is_solvable, notes }
    }

    /// For each piece of the board that was found, in the order of laying.
    #[doc(hidden)]
    pub fn instructions(&self) -> Vec<Instruction> {
        let Some(document) = self.document else { return Vec::new() };
        match &self.finding {
            Finding::Solution { placements } | Finding::ListEntry { placements, .. } => {
                instructions(document, placements)
            }
            Finding::Best(best) => instructions(document, &best.placements),
            _ => Vec::new(),
        }
    }

    /// What the repairs would change, the likeliest first.
    #[doc(hidden)]
    pub fn suspects(&self) -> Vec<Suspect> {
        match (self.document, &self.finding) {
            (Some(document), Finding::Repairs { changes, .. }) => suspects(document, changes),
            _ => Vec::new(),
        }
    }
}
