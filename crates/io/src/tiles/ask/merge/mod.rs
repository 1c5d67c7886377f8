//! Adding up the counts of shards, and finding out whether they make a whole.

mod boards;
pub(in crate::tiles) mod part;

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rotamatch_core::tiles::Puzzle;
use serde::Serialize;

use self::boards::Claim;
pub use self::boards::{Winner, WinningBoard};
use self::part::Part;
use super::checksum;
use super::figures::Figures;
use super::shard::fingerprints;
use crate::diagnostic::Diagnostic;
use crate::text::{Spelled, read_text};
use crate::tiles::document::Document;
use crate::words::{listed, printable};

/// Only this many missing shards are listed.
const MOST_MISSING: usize = 10_000;

/// Room for a million shards in one file.
const MOST_BYTES: usize = 256 << 20;

/// The files of shards, or of boards, as they are gathered.
#[derive(Default)]
pub struct Merger {
    parts: Vec<Part>,
    boards: Vec<Claim>,
    empty: Vec<String>,
    foreign: Vec<String>,
    damaged: Vec<String>,
}

/// The sum of some shards, and all that keeps it from being the whole count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Total {
    /// The counts, with each shard once. They are complete if each is there and finished, and nothing else is.
    #[serde(flatten)]
    pub figures: Figures,
    /// Into how many shards the search was cut; 0 if no file says.
    pub shards: u64,
    /// That of most of the shards.
    pub fingerprint: Option<String>,
    /// The first shards that no file has.
    pub missing: Vec<u64>,
    /// The shards that were stopped.
    pub unfinished: Vec<u64>,
    /// The shards that came more than once.
    pub repeated: Vec<u64>,
    /// The files that hold nothing, or only the start of a line.
    pub empty: Vec<String>,
    /// The files that hold something other than a shard of this count.
    pub foreign: Vec<String>,
    /// The files with a wrong checksum, or with figures that no count has.
    pub damaged: Vec<String>,
}

impl Merger {
    /// Takes a file with a line of JSON for each of its shards or boards.
    ///
    /// # Errors
    /// If `source` fails, or is no text.
    pub fn add<'a>(
        &mut self,
        name: &str,
        source: impl Into<Spelled<'a>>,
    ) -> Result<(), Diagnostic> {
        let before = self.lines();
        for line in read_text(source, MOST_BYTES)?.lines() {
            // Files that were joined each bring their byte-order mark.
            let text = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if checksum::is_broken(text) {
                self.damaged.push(name.to_owned());
                continue;
            }
            match (Claim::parse(name, text), Part::parse(text)) {
                (Some(claim), _) if claim.is_possible() => self.boards.push(claim),
                (_, Ok(part)) if part.is_possible() => {
                    self.parts.push(Part { file: name.to_owned(), ..part });
                }
                (Some(_), _) | (_, Ok(_)) => self.damaged.push(name.to_owned()),
                _ if text.is_empty() => {}
                (_, Err(error)) => {
                    let list = if error.is_eof() { &mut self.empty } else { &mut self.foreign };
                    list.push(name.to_owned());
                    return Ok(());
                }
            }
        }
        if self.lines() == before {
            self.empty.push(name.to_owned());
        }
        Ok(())
    }

    fn lines(&self) -> usize {
        self.parts.len() + self.boards.len() + self.damaged.len()
    }

    /// The best board, if the files hold boards and no counts. With a `document`, each is checked against it.
    pub fn winner(&self, document: Option<&Document>) -> Option<Winner> {
        let is_of_boards = self.parts.is_empty() && !self.boards.is_empty();
        is_of_boards.then(|| {
            let mut winner = Winner {
                board: None,
                empty: self.empty.clone(),
                foreign: self.foreign.clone(),
                damaged: self.damaged.clone(),
            };
            winner.choose(&self.boards, document);
            winner
        })
    }

    /// Adds up the shards of the search that most of them belong to. With a `puzzle`, only its
    /// shards count.
    pub fn total(self, puzzle: Option<&Puzzle>) -> Total {
        let wanted = puzzle.map(fingerprints);
        let can_count = |part: &&Part| match (&wanted, &part.shard.fingerprint) {
            (Some(wanted), Some(own)) => wanted.contains(own),
            _ => true,
        };
        let search_of = |part: &Part| (part.shard.fingerprint.clone(), part.shard.shards);
        let mut votes = BTreeMap::new();
        for part in self.parts.iter().filter(can_count) {
            *votes.entry(search_of(part)).or_insert(0) +=
                usize::from(part.shard.fingerprint.is_some());
        }
        let (fingerprint, shards) =
            votes.into_iter().max_by_key(|vote| vote.1).map(|vote| vote.0).unwrap_or_default();
        let mut total = Total {
            shards,
            fingerprint,
            empty: self.empty,
            damaged: self.damaged,
            foreign: self
                .foreign
                .into_iter()
                .chain(self.boards.into_iter().map(|claim| claim.file))
                .collect(),
            ..Total::default()
        };

        let mut by_shard: BTreeMap<u64, Vec<&Part>> = BTreeMap::new();
        for part in &self.parts {
            let was_never_begun =
                part.shard.fingerprint.is_none() && !part.complete && part.pictures == 0;
            let is_own =
                part.shard.fingerprint.is_some() && part.shard.fingerprint == total.fingerprint;
            if (is_own || was_never_begun)
                && part.shard.shards == shards
                && (1..=shards).contains(&part.shard.shard)
            {
                by_shard.entry(part.shard.shard).or_default().push(part);
            } else {
                total.foreign.push(part.file.clone());
            }
        }
        total.foreign.dedup();
        if !by_shard.is_empty() {
            total.figures.arrangements = Some(BigUint::ZERO);
            total.figures.families = Some(0);
        }
        for (&shard, parts) in &by_shard {
            let Some(best) = parts.iter().max_by_key(|part| (part.complete, part.pictures)) else {
                continue;
            };
            let Figures { pictures, distinct, arrangements, families, .. } = &mut total.figures;
            *pictures += u128::from(best.pictures);
            *distinct += u128::from(best.distinct);
            *arrangements =
                arrangements.take().zip(best.arrangements.as_ref()).map(|(sum, more)| sum + more);
            *families = families.zip(best.families).map(|(sum, more)| sum + u128::from(more));
            total.unfinished.extend((!best.complete).then_some(shard));
            total.repeated.extend((parts.len() > 1).then_some(shard));
        }
        total.missing =
            (1..=shards).filter(|shard| !by_shard.contains_key(shard)).take(MOST_MISSING).collect();
        total.figures.complete = shards > 0 && total.faults().is_empty();
        total
    }
}

/// "shards 1 to 3 and 7".
fn in_runs(shards: &[u64]) -> String {
    let run = |run: &[u64]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().map(u64::to_string).collect::<Vec<_>>().join(", "),
    };
    let runs = listed(shards.chunk_by(|a, b| *a == b - 1).map(run));
    let more = if shards.len() == MOST_MISSING { ", and more" } else { "" };
    format!("shard{} {runs}{more}", if shards.len() == 1 { "" } else { "s" })
}

impl Total {
    /// A sentence for each kind of fault.
    pub fn faults(&self) -> Vec<String> {
        let shards = [
            ("missing", &self.missing),
            ("unfinished", &self.unfinished),
            ("repeated, and counted once", &self.repeated),
        ];
        let shards = shards.into_iter().filter(|(_, shards)| !shards.is_empty());
        let shards = shards
            .map(|(fault, shards)| format!("{fault}: {} of {}", in_runs(shards), self.shards));
        let files = [
            ("empty or cut off", &self.empty),
            ("damaged", &self.damaged),
            (
                "foreign, with no count of this puzzle, rules, plan and number of shards",
                &self.foreign,
            ),
        ];
        let files = files.into_iter().filter(|(_, files)| !files.is_empty());
        shards
            .chain(files.map(|(fault, files)| {
                format!("{fault}: {}", listed(files.iter().map(|file| printable(file))))
            }))
            .collect()
    }
}
