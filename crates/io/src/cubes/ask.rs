//! A case and a question go in, and a report comes out.

use std::io::{self, Write};
use std::time::Duration;

use rotamatch_core::Control;
use rotamatch_core::cubes::{self as solver, Plan, Progress};

use super::case::Case;
use super::{explain, svg, write};
use crate::draw::{Panel, Swatch};
use crate::report::{Format, ProgressLine, Summary};
use crate::words::counted;

/// The judge's cases have at most this many cubes, and take no time.
const FEW_CUBES: usize = 4;

/// A question, for [`ask`]. By default: how many faces must be repainted?
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// Whether the plan is wanted, and not only its cost.
    pub plan: bool,
    /// Whether the text is to explain that plan.
    pub explain: bool,
}

/// What is known of a case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// The fewest repaints.
    Repaints(usize),
    /// The cheapest plan that was found.
    Plan(Box<Plan>),
}

/// The answer to a [`Question`].
#[derive(Clone, Debug)]
pub struct Report<'a> {
    /// What is known.
    pub finding: Finding,
    /// If the search was stopped: what that came before, in words. The finding holds as far as it goes.
    pub stopped_before: Option<&'static str>,
    case: &'a Case,
    question: &'a Question,
}

/// Answers `question` with a plan, which is a cheapest one unless `control` stops the search.
pub fn ask<'a>(case: &'a Case, question: &'a Question, control: &Control) -> Report<'a> {
    let plan = solver::solve(case.cubes(), control);
    let stopped_before = (!plan.is_optimal()).then_some("a plan was proven cheapest");
    Report { finding: Finding::Plan(Box::new(plan)), stopped_before, case, question }
}

/// For each of `cases` its report, if that needs no plan and takes no time. These are found dozens at a
/// time, which is several times quicker than [`ask`].
pub fn ask_each<'a>(
    cases: &'a [Case],
    question: &'a Question,
) -> impl Iterator<Item = Option<Report<'a>>> {
    let is_quick =
        |case: &Case| !question.plan && !question.explain && case.cubes().len() <= FEW_CUBES;
    let quick = cases.iter().filter(|case| is_quick(case)).map(Case::cubes);
    let mut repaints = solver::fewest_repaints_each(quick).into_iter();
    cases.iter().map(move |case| {
        if !is_quick(case) {
            return None;
        }
        let finding = Finding::Repaints(repaints.next()?);
        Some(Report { finding, stopped_before: None, case, question })
    })
}

/// A line on the search for `case` under `control`.
pub fn describe_progress(case: &Case) -> impl Fn(&Control, Duration) -> ProgressLine + use<> {
    let number = case.number();
    move |control, _| match Progress::of(control) {
        Progress { best_cost: Some(best), lower_bound, .. } => {
            format!("case {number}: best {best} repaints, at least {lower_bound}").into()
        }
        _ => format!("case {number}").into(),
    }
}

impl Report<'_> {
    /// Writes the answer. As text, that is the judge's line unless the question asked to explain.
    ///
    /// # Errors
    /// If `out` fails.
    #[inline]
    pub fn write(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        match (&self.finding, format) {
            (Finding::Repaints(repaints), Format::Json) => {
                writeln!(out, r#"{{"case":{},"repaints":{repaints}}}"#, self.case.number)
            }
            (Finding::Repaints(repaints), _) => write::write_answer(out, *repaints),
            (Finding::Plan(plan), Format::Json) => write::write_json(out, self.case, plan),
            (Finding::Plan(plan), _) if self.question.explain => {
                explain::write_explanation(out, self.case, plan, format.ink())
            }
            (Finding::Plan(plan), _) if plan.is_optimal() => {
                write::write_answer(out, plan.repaints())
            }
            (Finding::Plan(plan), _) => writeln!(out, "{}", unproven(plan)),
        }
    }

    /// The report in short sentences.
    pub fn summary(&self) -> Summary {
        let proven = |repaints: usize| match repaints {
            0 => "the cubes are alike already".to_owned(),
            _ => format!("repaint {}", counted(repaints, "face")),
        };
        let headline = match &self.finding {
            Finding::Repaints(repaints) => proven(*repaints),
            Finding::Plan(plan) if plan.is_optimal() => proven(plan.repaints()),
            Finding::Plan(plan) => unproven(plan),
        };
        let is_solvable = self.stopped_before.is_none().then_some(true);
        Summary { headline, is_solvable, notes: Vec::new() }
    }

    /// The drawing of the plan, if there is one.
    pub fn panel(&self) -> Option<Panel> {
        self.panel_with(&[])
    }

    /// The same, with the names in `kept` drawn in those colours.
    #[doc(hidden)]
    pub fn panel_with(&self, kept: &[Swatch]) -> Option<Panel> {
        let Finding::Plan(plan) = &self.finding else { return None };
        Some(svg::panel(self.case, plan, kept))
    }
}

/// No judge takes this for a number.
fn unproven(plan: &Plan) -> String {
    format!("unproven: at least {}, at most {}", plan.lower_bound(), plan.repaints())
}
