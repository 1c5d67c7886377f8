//! A report as the command prints it: text, or links to the viewer.

use std::io::{self, Write};

use rotamatch_core::tiles::Placement;

use super::estimate::write_estimate;
use super::explain::{write_explanation, write_partial};
use super::link::viewer_link;
use super::reasons::reasons;
use super::score::{faults, write_best, write_verification};
use super::stats::Statistics;
use super::text_board;
use crate::draw::Ink;
use crate::report::Format;
use crate::tiles::ask::Figures;
use crate::tiles::ask::{Finding, Mode, Report};
use crate::tiles::document::Document;
use crate::tiles::document::viewer::viewer_disagrees;
use crate::tiles::read::layout::Layout;
use crate::words::score;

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
                    Finding::Solution { placements } | Finding::ListEntry { placements, .. } => {
                        vec![placements]
                    }
                    Finding::Best(best) => vec![&best.placements],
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
            Finding::ListEnd { count, .. } => {
                let end = if count.complete { "that is all" } else { "there may be more" };
                Some(format!("{} distinct, {} pictures; {end}", count.distinct, count.pictures))
            }
            Finding::Best(best) if format == Format::Link => Some(score(best.matched, best.seams)),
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

    /// What the search did, as text, if the question asked for that.
    pub fn describe_stats(&self) -> Option<String> {
        Some(Statistics::new(self.stats.clone()?).to_text())
    }

    fn write_solution(
        &self,
        out: &mut impl Write,
        document: &Document,
        placements: &[Placement],
        ink: Ink,
    ) -> io::Result<()> {
        if self.question.explain {
            return write_explanation(out, document, placements, ink);
        }
        out.write_all(text_board::draw(document, placements, ink).as_bytes())
    }

    fn write_reasons(&self, out: &mut impl Write, document: &Document) -> io::Result<()> {
        reasons(document, &self.obstacles).iter().try_for_each(|reason| writeln!(out, "- {reason}"))
    }

    fn write_text(&self, out: &mut impl Write, document: &Document, ink: Ink) -> io::Result<()> {
        match &self.finding {
            Finding::Solution { placements } => {
                self.write_solution(out, document, placements, ink)?
            }
            Finding::ListEntry { number, placements } => {
                writeln!(out, "{}Solution {number}", if *number == 1 { "" } else { "\n" })?;
                self.write_solution(out, document, placements, ink)?;
            }
            Finding::NoSolution => {
                writeln!(out, "No solution")?;
                self.write_reasons(out, document)?;
            }
            Finding::NoneInShard => writeln!(out, "Nothing in this shard")?,
            Finding::NothingToRepair => {
                writeln!(out, "There is a solution already, so nothing needs repair")?
            }
            Finding::Repairs { changes, .. } => {
                writeln!(out, "No solution")?;
                self.write_reasons(out, document)?;
                self.write_repairs(out, document, changes)?;
            }
            Finding::Nothing if matches!(self.question.mode, Mode::Estimate | Mode::Rate) => {}
            Finding::Nothing => writeln!(
                out,
                "Unknown: stopped before the search found a solution or ruled one out"
            )?,
            Finding::Count(census) => {
                Figures::from(census).write(out)?;
                self.write_reasons(out, document)?;
            }
            Finding::Estimate(estimate) => write_estimate(out, *estimate, self.threads)?,
            Finding::Best(best) => {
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
            Finding::Difficulty(difficulty) => writeln!(out, "difficulty: {difficulty}")?,
            Finding::ListEnd { .. } => {}
        }
        self.fullest.as_ref().map_or(Ok(()), |fullest| write_partial(out, document, fullest, ink))
    }
}
