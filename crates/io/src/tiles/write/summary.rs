//! A report in the parts that a page lays out for itself.

use super::explain::{describe_partial, left_over};
use super::reasons::reasons;
use super::score::{describe_best, faults};
use crate::report::Summary;
use crate::tiles::ask::Figures;
use crate::tiles::ask::{Finding, Report};
use crate::tiles::document::Document;
use crate::tiles::read::layout::Layout;
use crate::words::{counted, grouped, score};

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
}

impl Layout {
    /// Its score, and what is wrong with it.
    #[doc(hidden)]
    pub fn summary(&self, document: &Document) -> Summary {
        let headline = score(self.verification().matched, self.verification().seams);
        Summary {
            headline,
            is_solvable: self.is_solution().then_some(true),
            notes: faults(document, self),
        }
    }
}
