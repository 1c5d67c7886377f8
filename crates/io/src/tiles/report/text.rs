//! A report as the command prints it: text, or links to the viewer.

use std::io::{self, Write};

use rotamatch_core::tiles::Placement;

use super::finding::{Finding, Report};
use crate::draw::Ink;
use crate::tiles::document::Document;
use crate::tiles::layout::Layout;
use crate::tiles::layout::link::{viewer_disagrees, viewer_link};
use crate::tiles::write::count::Figures;
use crate::tiles::write::estimate::write_estimate;
use crate::tiles::write::explain::{write_explanation, write_partial};
use crate::tiles::write::reasons::write_reasons;
use crate::tiles::write::repairs::write_repairs;
use crate::tiles::write::score::{faults, score, write_best, write_verification};
use crate::tiles::write::text_board;

/// How a report is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people.
    Text(Ink),
    /// An object to a line.
    Json,
    /// Each board as a link to the Eternity II viewer, and anything else as text.
    Link,
}

impl Format {
    /// Finds out before a search whether its boards can be written.
    ///
    /// # Errors
    /// If links are wanted, and the viewer cannot draw the puzzle.
    pub fn check(self, document: &Document) -> io::Result<()> {
        if self == Self::Link { link(document, &[]).map(drop) } else { Ok(()) }
    }
}

fn link(document: &Document, placements: &[Placement]) -> io::Result<String> {
    viewer_link(document, placements)
        .map_err(|fault| io::Error::other(format!("there is no link: {}", fault.message())))
}

impl Report<'_> {
    /// Writes the answer.
    ///
    /// # Errors
    /// If `out` fails, or a board has no link. That board is then written as text.
    pub fn write(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        match (format, self.document) {
            (Format::Json, _) => self.write_json(out),
            (_, None) => Ok(()),
            (Format::Text(ink), Some(document)) => self.write_text(out, document, ink),
            (Format::Link, Some(document)) => {
                let boards: Vec<&[Placement]> = match &self.finding {
                    Finding::Solution(placements, _) => vec![placements],
                    Finding::Best(Some(best)) => vec![&best.placements],
                    Finding::Verified(layouts) => layouts.iter().map(Layout::placements).collect(),
                    _ => return self.write_text(out, document, Ink::Plain),
                };
                match boards
                    .into_iter()
                    .map(|board| link(document, board))
                    .collect::<io::Result<Vec<_>>>()
                {
                    Ok(links) => writeln!(out, "{}", links.join("\n")),
                    Err(error) => self.write_text(out, document, Ink::Plain).and(Err(error)),
                }
            }
        }
    }

    /// What is worth knowing beside the answer in `format`, but is no part of it.
    pub fn note(&self, format: Format) -> Option<String> {
        match &self.finding {
            Finding::Listed(count, _) => {
                let end = if count.complete { "that is all" } else { "there may be more" };
                Some(format!("{} distinct, {} pictures; {end}", count.distinct, count.pictures))
            }
            Finding::Best(Some(best)) if format == Format::Link => {
                Some(score(best.matched, best.seams))
            }
            Finding::Verified(layouts) => {
                // Scores are compared with the viewer's only for puzzles like Eternity II.
                let document = self.document.filter(|document| {
                    let rules = document.puzzle.rules();
                    rules.border.is_some() && rules.pairs.is_empty()
                })?;
                layouts.iter().find_map(|layout| viewer_disagrees(document, layout.placements()))
            }
            _ => None,
        }
    }

    fn write_text(&self, out: &mut impl Write, document: &Document, ink: Ink) -> io::Result<()> {
        match &self.finding {
            Finding::Solution(placements, number) => {
                if let &Some(number) = number {
                    writeln!(out, "{}Solution {number}", if number == 1 { "" } else { "\n" })?;
                }
                match self.question.explain {
                    true => write_explanation(out, document, placements, ink)?,
                    false => {
                        out.write_all(text_board::draw(document, placements, ink).as_bytes())?
                    }
                }
            }
            Finding::NoSolution => {
                writeln!(out, "No solution").and_then(|()| write_reasons(out, document))?
            }
            Finding::NoneInShard => writeln!(out, "Nothing in this shard")?,
            Finding::Repairs(_, Some(true)) => {
                writeln!(out, "There is a solution already, so nothing needs repair")?
            }
            Finding::Repairs(repairs, Some(false)) => {
                writeln!(out, "No solution").and_then(|()| write_reasons(out, document))?;
                write_repairs(out, document, repairs)?
            }
            Finding::Unknown | Finding::Repairs(_, None) => writeln!(
                out,
                "Unknown: stopped before the search found a solution or ruled one out"
            )?,
            Finding::Count(census) => {
                Figures::from(census).write(out)?;
                if census.count.distinct == 0 {
                    write_reasons(out, document)?;
                }
            }
            Finding::Estimate(Some(estimate), threads) => write_estimate(out, *estimate, *threads)?,
            Finding::Best(Some(best)) => {
                write_best(out, document, best, ink)?;
                if self.question.explain {
                    let faults = faults(document, &Layout::new(document, &best.placements));
                    faults.iter().try_for_each(|fault| writeln!(out, "  {fault}"))?;
                }
            }
            Finding::Verified(layouts) => {
                for (number, layout) in (1..).zip(*layouts) {
                    if layouts.len() > 1 {
                        write!(out, "Board {number}: ")?;
                    }
                    write_verification(out, document, layout)?;
                }
            }
            Finding::Rated(Some(difficulty)) => writeln!(out, "difficulty: {difficulty}")?,
            Finding::Listed(..)
            | Finding::Estimate(None, _)
            | Finding::Best(None)
            | Finding::Rated(None) => {}
        }
        self.fullest.as_ref().map_or(Ok(()), |fullest| write_partial(out, document, fullest, ink))
    }
}
