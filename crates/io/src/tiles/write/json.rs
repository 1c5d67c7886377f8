//! A report as lines of JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rotamatch_core::tiles::{
    self as solver, Best, Census, Difficulty, Estimate, Placement, Repair, Scope, Shape,
};
use serde::Serialize;

use super::reasons::reasons;
use super::repairs::listed_side;
use super::score::faults;
use super::stats::Statistics;
use crate::json::write_json_line;
use crate::tiles::ask::Figures;
use crate::tiles::ask::checksum;
use crate::tiles::ask::resume::Resumption;
use crate::tiles::ask::shard::Shard;
use crate::tiles::ask::{Finding, Mode, Report};
use crate::tiles::document::Document;
use crate::tiles::document::stated_rules::Rules;

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    fields: Fields<'a>,
    /// The pieces that the board leaves over, under the rule `spare`.
    #[serde(skip_serializing_if = "Option::is_none")]
    spare: Option<Vec<usize>>,
    #[serde(flatten)]
    shard: Option<&'a Shard>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    assumptions: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Rules<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Statistics>,
    #[serde(flatten)]
    saved: Option<&'a Resumption>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Fields<'a> {
    Answer {
        status: &'static str,
        placements: Vec<Laid<'a>>,
    },
    Count(Figures),
    List {
        status: &'static str,
        solutions: Vec<Vec<Laid<'a>>>,
        complete: bool,
    },
    Estimate {
        steps: Option<f64>,
        seconds: Option<f64>,
        threads: usize,
        pictures: Option<f64>,
        distinct: Option<f64>,
        exact: bool,
        overflow: bool,
    },
    Best {
        status: &'static str,
        matched: Option<usize>,
        seams: Option<usize>,
        optimal: bool,
        placements: Vec<Laid<'a>>,
    },
    Repairs {
        status: &'static str,
        complete: bool,
        repairs: Vec<Change<'a>>,
    },
    Rated(Rating),
    Verified {
        solution: bool,
        matched: usize,
        seams: usize,
        faults: Vec<String>,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        renamed: &'a BTreeMap<char, String>,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Change<'a> {
    Edge { piece: usize, side: usize, to: &'a str },
    Reversal { piece: usize, reversed: bool },
    Frame { frame: usize, to: &'a str },
}

impl<'a> Change<'a> {
    fn new(document: &'a Document, repair: &Repair) -> Self {
        match repair.change {
            solver::Change::Edge { piece, side, to } => Self::Edge {
                piece,
                side: listed_side(document, piece, side),
                to: document.name(to),
            },
            solver::Change::Reversal { piece } => Self::Reversal { piece, reversed: true },
            solver::Change::Frame { edge, to } => {
                Self::Frame { frame: edge, to: document.name(to) }
            }
        }
    }
}

#[derive(Serialize)]
pub(in crate::tiles) struct Rating {
    difficulty: serde_json::Value,
    exact: bool,
}

impl From<Option<Difficulty>> for Rating {
    fn from(difficulty: Option<Difficulty>) -> Self {
        Self {
            difficulty: match difficulty.map(|difficulty| difficulty.layouts) {
                Some(layouts @ ..1e15) => (layouts as u64).into(),
                large => large.into(),
            },
            exact: difficulty.is_some_and(|difficulty| difficulty.exact),
        }
    }
}

#[derive(Serialize)]
struct Laid<'a> {
    piece: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    row: usize,
    col: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<&'static str>,
    turn: usize,
    flipped: bool,
    edges: Vec<&'a str>,
}

impl<'a> Laid<'a> {
    fn new(document: &'a Document, placement: &Placement) -> Self {
        let board = document.puzzle.board();
        let cell = board.cells()[placement.cell];
        let edges = document.puzzle.shown(placement);
        Self {
            piece: placement.piece,
            name: document.piece_name(placement.piece),
            row: cell.row,
            col: cell.col,
            points: (board.shape() == Shape::Triangle).then_some(if cell.points_up {
                "up"
            } else {
                "down"
            }),
            turn: placement.turn,
            flipped: placement.flipped,
            edges: edges.into_iter().map(|label| document.name(label)).collect(),
        }
    }
}

impl Report<'_> {
    /// Writes the file from which [`Question::resume`](crate::tiles::Question::resume) goes on: the answer as JSON,
    /// with how far the search has come.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_saved(&self, out: &mut impl Write) -> io::Result<()> {
        match (&self.checkpoint, &self.finding) {
            // The solutions of a task that is not finished will be found again.
            (Some(checkpoint), _) => {
                let finding = Finding::Count(checkpoint.census.clone());
                let finished = Self {
                    obstacles: self.obstacles.clone(),
                    ..Self::new(self.document, self.question, finding)
                };
                finished.write_lines(out, Some(&Resumption::of_count(checkpoint)))
            }
            (_, Finding::Best(best)) => self.write_lines(out, Some(&Resumption::of_board(best))),
            _ => self.write_json(out),
        }
    }

    pub(in crate::tiles) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_lines(out, None)
    }

    /// The whole answer as one line, with the rules only if some were assumed.
    pub(super) fn write_json_briefly(&self, out: &mut impl Write) -> io::Result<()> {
        let fields = match (&self.question.mode, &self.finding) {
            (Mode::List(_), finding) => Some(Fields::List {
                status: self.status(),
                solutions: self.listed.iter().map(|placements| self.laid(placements)).collect(),
                complete: match finding {
                    Finding::ListEnd { count, .. } => count.complete,
                    _ => self.stopped_before.is_none(),
                },
            }),
            _ => self.fields().pop(),
        };
        let Some(fields) = fields else { return Ok(()) };
        let document = self.document.filter(|document| !document.states_all_but_sides());
        write_json_line(out, &Line { rules: document.map(Rules::of), ..self.line(fields) })
    }

    /// What every line has beside its `fields`. An answer without a solution says what that rests on.
    fn line<'a>(&'a self, fields: Fields<'a>) -> Line<'a> {
        let without_solution = self.document.filter(|_| self.has_found_none());
        Line {
            fields,
            spare: self.spare(),
            shard: None,
            reasons: without_solution
                .map(|document| reasons(document, &self.obstacles))
                .unwrap_or_default(),
            assumptions: without_solution.map(Document::assumptions).unwrap_or_default(),
            rules: None,
            stats: self.stats.clone().map(Statistics::new),
            saved: None,
        }
    }

    fn write_lines(&self, out: &mut impl Write, saved: Option<&Resumption>) -> io::Result<()> {
        let scope = self
            .question
            .shard
            .or(saved.map(|_| Scope::default()).filter(|_| self.question.checkpoint.is_some()));
        let shard = scope.map(|scope| Shard::new(self.document.map(Document::puzzle), scope));
        for fields in self.fields() {
            let is_read_back = shard.is_some() || matches!(fields, Fields::Best { .. });
            let rules = self.document.map(Rules::of);
            let line = Line { shard: shard.as_ref(), rules, saved, ..self.line(fields) };
            if is_read_back {
                checksum::write_line(out, &line)?;
            } else {
                write_json_line(out, &line)?;
            }
        }
        Ok(())
    }

    fn spare(&self) -> Option<Vec<usize>> {
        let document = self.document.filter(|document| document.puzzle.rules().spare)?;
        match &self.finding {
            Finding::Solution { placements }
            | Finding::ListEntry { placements, .. }
            | Finding::Best(Best { placements, .. }) => Some(document.left_over(placements)),
            _ => None,
        }
    }

    fn status(&self) -> &'static str {
        match self.is_solvable {
            Some(true) => "solved",
            Some(false) => "none",
            None => "unknown",
        }
    }

    fn laid(&self, placements: &[Placement]) -> Vec<Laid<'_>> {
        placements
            .iter()
            .filter_map(|placement| Some(Laid::new(self.document?, placement)))
            .collect()
    }

    fn estimate_fields(&self, estimate: Option<&Estimate>) -> Fields<'_> {
        Fields::Estimate {
            steps: estimate.map(|estimate| estimate.steps),
            seconds: estimate.map(|estimate| estimate.seconds / self.threads as f64),
            threads: self.threads,
            pictures: estimate.map(|estimate| estimate.pictures),
            distinct: estimate.map(|estimate| estimate.distinct),
            exact: estimate.is_some_and(|estimate| estimate.exhaustive),
            overflow: estimate.is_some_and(|estimate| estimate.overflowed),
        }
    }

    /// The fields that the question's mode always has, with nothing known in them.
    fn empty_fields(&self) -> Option<Fields<'_>> {
        let status = self.status();
        Some(match self.question.mode {
            Mode::Solve | Mode::List(_) => Fields::Answer { status, placements: Vec::new() },
            Mode::Count(_) => Fields::Count((&Census::default()).into()),
            Mode::Estimate => self.estimate_fields(None),
            Mode::Best(_) => Fields::Best {
                status,
                matched: None,
                seams: None,
                optimal: false,
                placements: Vec::new(),
            },
            Mode::Repairs => Fields::Repairs {
                status,
                complete: self.stopped_before.is_none(),
                repairs: Vec::new(),
            },
            Mode::Rate => Fields::Rated(None.into()),
            Mode::Verify(_) => return None,
        })
    }

    fn fields(&self) -> Vec<Fields<'_>> {
        let status = self.status();
        vec![match &self.finding {
            Finding::Solution { placements } | Finding::ListEntry { placements, .. } => {
                Fields::Answer { status, placements: self.laid(placements) }
            }
            Finding::Nothing
            | Finding::NoSolution
            | Finding::NoneInShard
            | Finding::NothingToRepair => {
                return self.empty_fields().into_iter().collect();
            }
            // A list has a line for each solution, and only statistics add one.
            Finding::ListEnd { .. } if self.stats.is_none() => return Vec::new(),
            Finding::ListEnd { count, .. } => Fields::Count(Figures {
                pictures: count.pictures.into(),
                distinct: count.distinct.into(),
                complete: count.complete,
                ..Figures::default()
            }),
            Finding::Count(census) => Fields::Count(census.into()),
            Finding::Estimate(estimate) => self.estimate_fields(Some(estimate)),
            Finding::Best(best) => Fields::Best {
                status,
                matched: Some(best.matched),
                seams: Some(best.seams),
                optimal: best.optimal,
                placements: self.laid(&best.placements),
            },
            Finding::Repairs { changes, complete } => Fields::Repairs {
                status,
                complete: *complete,
                repairs: changes
                    .iter()
                    .filter_map(|ranked| Some(Change::new(self.document?, &ranked.repair)))
                    .collect(),
            },
            Finding::Difficulty(difficulty) => Fields::Rated(Some(*difficulty).into()),
            Finding::Verified(layouts) => {
                let verified = layouts.iter().map(|layout| Fields::Verified {
                    renamed: &layout.renamed,
                    solution: layout.is_solution(),
                    matched: layout.verification().matched,
                    seams: layout.verification().seams,
                    faults: self
                        .document
                        .map(|document| faults(document, layout))
                        .unwrap_or_default(),
                });
                return verified.collect();
            }
        }]
    }
}
