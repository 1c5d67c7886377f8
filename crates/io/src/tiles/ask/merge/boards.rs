//! The best of the boards that several searches have saved.

use std::cmp::Reverse;

use serde::Deserialize;

use crate::tiles::document::Document;
use crate::tiles::document::stated_rules::StatedRules;
use crate::tiles::read::layout::Layout;
use crate::words::{listed, printable, score};

#[derive(Deserialize, PartialEq)]
struct Laid {
    piece: usize,
    edges: Vec<String>,
}

/// A board as its file has it.
#[derive(Deserialize)]
pub(super) struct Claim {
    matched: usize,
    seams: usize,
    placements: Vec<Laid>,
    #[serde(default)]
    rules: StatedRules,
    #[serde(skip)]
    pub(super) file: String,
    #[serde(skip)]
    line: String,
}

impl Claim {
    pub(super) fn parse(file: &str, line: &str) -> Option<Self> {
        let mut claim = Self {
            file: file.to_owned(),
            line: line.to_owned(),
            ..serde_json::from_str(line).ok()?
        };
        claim.placements.sort_by_key(|laid| laid.piece);
        for laid in &mut claim.placements {
            laid.edges.sort_unstable();
        }
        Some(claim)
    }

    /// Whether some board could have this score and these pieces.
    pub(super) fn is_possible(&self) -> bool {
        self.matched <= self.seams && self.placements.is_sorted_by(|a, b| a.piece < b.piece)
    }

    /// Whether both have the same rules, and the same labels on each piece that both lay.
    fn is_like(&self, other: &Self) -> bool {
        let agrees = |laid: &Laid| {
            other
                .placements
                .binary_search_by_key(&laid.piece, |other| other.piece)
                .ok()
                .is_none_or(|at| other.placements[at] == *laid)
        };
        self.seams == other.seams
            && self.placements.iter().all(agrees)
            && self.rules.difference(&other.rules).is_none()
    }
}

/// The first board of the puzzle that most of the `claims` are of.
fn most_usual(claims: &[Claim]) -> Option<&Claim> {
    let mut puzzles: Vec<(&Claim, usize)> = Vec::new();
    for claim in claims {
        match puzzles.iter_mut().find(|(first, _)| first.is_like(claim)) {
            Some((_, boards)) => *boards += 1,
            None => puzzles.push((claim, 1)),
        }
    }
    puzzles.into_iter().rev().max_by_key(|&(_, boards)| boards).map(|(first, _)| first)
}

/// The board that has won.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WinningBoard {
    /// Its line of JSON.
    pub line: String,
    /// Its score and its file, in words.
    pub description: String,
}

/// The best of some boards, and the files that did not take part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Winner {
    /// `None` if no board is of the puzzle.
    pub board: Option<WinningBoard>,
    /// The files that hold nothing, or only the start of a line.
    pub empty: Vec<String>,
    /// The files that hold something other than a board of this puzzle.
    pub foreign: Vec<String>,
    /// The files with a wrong checksum, or with a score that no board has.
    pub damaged: Vec<String>,
}

impl Winner {
    /// Without a `document` the scores are taken on trust, and the puzzle is that of most of the boards.
    pub(super) fn choose(&mut self, claims: &[Claim], document: Option<&Document>) {
        let usual = most_usual(claims);
        let rank = |claim: &Claim| match document {
            Some(document) => Layout::read(claim.line.as_bytes(), document)
                .ok()?
                .pop()?
                .rank()
                .filter(|rank| rank.1 == claim.matched),
            None => usual?.is_like(claim).then_some((Reverse(0), claim.matched)),
        };
        let ranked: Vec<_> = claims.iter().map(|claim| (rank(claim), claim)).collect();
        self.foreign.extend(
            ranked.iter().filter(|(rank, _)| rank.is_none()).map(|(_, claim)| claim.file.clone()),
        );
        let best =
            ranked.iter().rev().filter(|(rank, _)| rank.is_some()).max_by_key(|(rank, _)| rank);
        self.board = best.map(|(_, claim)| WinningBoard {
            line: claim.line.clone(),
            description: format!(
                "{}, in {}",
                score(claim.matched, claim.seams),
                printable(&claim.file)
            ),
        });
    }

    /// A sentence for each kind of fault.
    pub fn faults(&self) -> Vec<String> {
        let files = [
            ("empty or cut off", &self.empty),
            ("damaged", &self.damaged),
            ("foreign, with no board of this puzzle", &self.foreign),
        ];
        let faults = files.into_iter().filter(|(_, files)| !files.is_empty());
        faults
            .map(|(fault, files)| {
                format!("{fault}: {}", listed(files.iter().map(|file| printable(file))))
            })
            .collect()
    }
}
