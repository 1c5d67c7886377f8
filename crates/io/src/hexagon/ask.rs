//! A case and a question go in, and a report comes out.

use std::io::{self, Write};

use rotamatch_core::hexagon::{self as solver, Layout};

use super::case::Case;
use super::{show, write};
use crate::draw::Panel;
use crate::report::{Format, Summary};

/// A question, for [`ask`]. By default: which is the first solution?
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// Whether every solution is wanted.
    pub all: bool,
    /// Whether the reason is wanted too: how to lay a solution, or how far the ring gets without one.
    pub explain: bool,
}

/// What is known of a case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// The solution that the judge wants, if there is any.
    First(Option<Layout>),
    /// Every solution, with that one first.
    All(Vec<Layout>),
}

/// The answer to a [`Question`]. The search is too short to be stopped.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    /// What is known.
    pub finding: Finding,
    case: &'a Case,
    question: &'a Question,
}

/// Answers `question`.
pub fn ask<'a>(case: &'a Case, question: &'a Question) -> Report<'a> {
    Report::new(case, question, solver::solve(case.pieces()))
}

/// What [`ask`] gives for each of `cases`, found for hundreds of them at once.
pub fn ask_each<'a>(cases: &'a [Case], question: &'a Question) -> impl Iterator<Item = Report<'a>> {
    let layouts = solver::solve_each(cases.iter().map(Case::pieces));
    cases.iter().zip(layouts).map(|(case, first)| Report::new(case, question, first))
}

impl<'a> Report<'a> {
    #[inline]
    fn new(case: &'a Case, question: &'a Question, first: Option<Layout>) -> Self {
        let finding = if question.all {
            Finding::All(solver::solve_all(case.pieces()))
        } else {
            Finding::First(first)
        };
        Self { finding, case, question }
    }

    #[inline]
    fn first(&self) -> Option<Layout> {
        match &self.finding {
            Finding::First(first) => *first,
            Finding::All(layouts) => layouts.first().copied(),
        }
    }

    /// Writes the answer. As text, that is the judge's line unless the question asked to explain.
    ///
    /// # Errors
    /// If `out` fails.
    #[inline]
    pub fn write(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        match (&self.finding, format) {
            (Finding::First(first), Format::Json) => write::write_json(out, self.case, *first),
            (Finding::All(layouts), Format::Json) => write::write_json_all(out, self.case, layouts),
            (Finding::All(layouts), _) if !layouts.is_empty() => {
                layouts.iter().try_for_each(|&layout| self.write_text(out, Some(layout), format))
            }
            _ => self.write_text(out, self.first(), format),
        }
    }

    #[inline]
    fn write_text(
        &self,
        out: &mut impl Write,
        layout: Option<Layout>,
        format: Format,
    ) -> io::Result<()> {
        if self.question.explain {
            show::write_explanation(out, self.case, layout, format.ink())
        } else {
            write::write_answer(out, self.case, layout)
        }
    }

    /// The report in short sentences.
    pub fn summary(&self) -> Summary {
        let first = self.first();
        let headline = if first.is_some() { "the ring closes" } else { "no solution" };
        Summary {
            headline: headline.to_owned(),
            is_solvable: Some(first.is_some()),
            notes: show::reasons(self.case, first),
        }
    }

    /// The solved board. Without one it shows the loose pieces or, to explain, the longest run.
    pub fn panel(&self) -> Panel {
        match self.first() {
            None if self.question.explain => show::dead_end_panel(self.case),
            first => show::panel(self.case, first),
        }
    }
}
