//! A report in the parts that a page lays out for itself.

use rotamatch_core::tiles::Placement;

use super::finding::{Finding, Report, Verdict};
use crate::draw::Ink;
use crate::tiles::layout::Layout;
use crate::tiles::write::explain::{instruction, write_partial};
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
    /// For each piece of the board, where it goes and how it turns.
    pub instructions: Vec<String>,
    /// The fullest board, as text.
    pub fullest: Option<String>,
}

impl Report<'_> {
    /// The report in short sentences.
    pub fn summary(&self) -> Summary {
        let Some(document) = self.document else { return Summary::default() };
        let (headline, notes, board): (String, Vec<String>, &[Placement]) = match &self.finding {
            Finding::Solution(solution, _) | Finding::Listed(_, solution) => {
                ("Solved".to_owned(), Vec::new(), solution)
            }
            Finding::Best(Some(best)) => (
                describe_best(best),
                faults(document, &Layout::new(document, &best.placements)),
                &best.placements,
            ),
            Finding::Count(count) if count.distinct > 0 => {
                let pictures = format!(
                    "Pictures, in which a turned board counts again: {}.",
                    grouped(count.pictures)
                );
                let more = if count.complete { "" } else { " or more" };
                (counted(count.distinct, "distinct solution") + more, vec![pictures], &[])
            }
            _ if self.is_solvable() == Some(false) => {
                let assumed = |_| {
                    format!(
                        "This rests on what was assumed: {}.",
                        Vec::from_iter(document.assumed().into_iter().map(|guess| guess.phrase))
                            .join("; ")
                    )
                };
                (
                    "No solution".to_owned(),
                    reasons(document).into_iter().chain(self.leads().map(assumed)).collect(),
                    &[],
                )
            }
            _ => ("Not known".to_owned(), Vec::new(), &[]),
        };
        let fullest = self.fullest.as_ref().map(|fullest| {
            let mut text = Vec::new();
            let _ = write_partial(&mut text, document, fullest, Ink::Plain);
            String::from_utf8_lossy(&text).into_owned()
        });
        Summary {
            headline,
            is_solvable: self.is_solvable().filter(|_| self.verdict() == Verdict::Answered),
            notes,
            instructions: board.iter().map(|placement| instruction(document, placement)).collect(),
            fullest,
        }
    }
}
