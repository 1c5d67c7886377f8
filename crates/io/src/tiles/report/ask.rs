//! The sequence behind every answer: the search, its verdict, leads, and the fullest board.

use std::ops::ControlFlow;

use rotamatch_core::Control;
use rotamatch_core::tiles::{
    self as solver, Best, CensusError, Checkpoint, Outcome, Partial, Placement, Puzzle, Repairs,
};

use super::finding::{Finding, Report};
use super::question::{Mode, Question};
use crate::tiles::document::Document;
use crate::tiles::read::leads::{fits_unturned, may_be_unturned, solvable_readings};
use crate::tiles::write::repairs::rank;
use crate::tiles::write::stats::Statistics;

/// The steps for the fullest board when there is no time limit, and when the time is already up.
const FULLEST_STEPS: u64 = 1_000_000_000;
const LATE_FULLEST_STEPS: u64 = 100_000_000;

/// Answers `question`, as far as `control` lets it.
///
/// `early` is shown what is known before the end: each solution of a list, the best board or the
/// checkpoint so far, and "no solution" while leads and the fullest board are still looked for. It ends a
/// list by breaking.
///
/// # Errors
/// If families are wanted, and cannot be counted, or if a saved count turns out to be damaged.
pub fn ask<'a>(
    document: &'a Document,
    question: &'a Question,
    control: &Control,
    mut early: impl FnMut(&Report) -> ControlFlow<()> + Send,
) -> Result<Report<'a>, CensusError> {
    let puzzle = document.puzzle();
    let scope = question.scope();
    let report = |finding: Finding<'a>| Report::new(Some(document), question, finding);
    let mut checkpoint = None;
    let mut report = report(match &question.mode {
        Mode::Solve | Mode::List(_) => {
            list(puzzle, question, control, |found| early(&report(found)))
        }
        Mode::Count(_) => Finding::Count(match question.checkpoint.clone() {
            None => solver::census(puzzle, scope, question.families, control)?,
            Some(start) => {
                let reached = |reached: &Checkpoint| {
                    let so_far = report(Finding::Count(reached.census.clone()));
                    let _ = early(&Report { checkpoint: Some(reached.clone()), ..so_far });
                };
                let (census, last) = solver::resume(puzzle, scope, start, control, reached)?;
                checkpoint = Some(last);
                census
            }
        }),
        Mode::Estimate => {
            Finding::Estimate(solver::estimate(puzzle, scope, control), control.threads())
        }
        Mode::Best(attempt) => {
            let improved = |best: &Best| _ = early(&report(Finding::Best(Some(best.clone()))));
            Finding::Best(Some(solver::best(puzzle, attempt, control, improved)))
        }
        Mode::Repairs => repairs(document, control),
        Mode::Rate => Finding::Rated(solver::rate(puzzle, control)),
        Mode::Verify(layouts) => Finding::Verified(layouts),
    });
    report.checkpoint = checkpoint;
    report.stats =
        question.stats.then(|| Statistics::new(control.stats(), control.progress().steps));
    if report.leads().is_some() {
        let _ = early(&report);
        report.leads = solvable_readings(document);
    }
    if let Finding::Solution(placements, _) | Finding::Listed(_, placements) = &report.finding {
        let is_as_listed = placements.iter().all(|laid| laid.turn == 0 && laid.piece == laid.cell);
        report.fits_unturned = !is_as_listed && may_be_unturned(document) && fits_unturned(puzzle);
    }
    if question.explain
        && question.is_whole()
        && matches!(report.finding, Finding::NoSolution | Finding::Unknown)
    {
        let _ = early(&report);
        report.fullest =
            Some(fullest(puzzle, question, report.is_solvable() == Some(false), control));
    }
    Ok(report)
}

fn list(
    puzzle: &Puzzle,
    question: &Question,
    control: &Control,
    mut show: impl FnMut(Finding<'static>) -> ControlFlow<()> + Send,
) -> Finding<'static> {
    let is_list = matches!(question.mode, Mode::List(_));
    let mut first = None;
    let mut number = 0;
    let visit = |solution: &[Placement]| {
        first.get_or_insert_with(|| solution.to_vec());
        number += 1;
        if is_list {
            show(Finding::Solution(solution.to_vec(), Some(number)))
        } else {
            ControlFlow::Break(())
        }
    };
    let count = solver::for_each_solution(puzzle, question.scope(), control, visit);
    match first {
        Some(first) if is_list => Finding::Listed(count, first),
        Some(only) => Finding::Solution(only, None),
        None if !count.complete => Finding::Unknown,
        None if question.is_whole() => Finding::NoSolution,
        None => Finding::NoneInShard,
    }
}

fn repairs(document: &Document, control: &Control) -> Finding<'static> {
    let mut repairs = Repairs::default();
    let is_solvable = match solver::solve(document.puzzle(), control) {
        Outcome::Solved(_) => {
            repairs.complete = true;
            Some(true)
        }
        Outcome::NoSolution => {
            repairs = solver::repairs(document.puzzle(), control);
            rank(document, &mut repairs);
            Some(false)
        }
        Outcome::Unknown => None,
    };
    Finding::Repairs(repairs, is_solvable)
}

fn fullest(
    puzzle: &Puzzle,
    question: &Question,
    is_unsolvable: bool,
    control: &Control,
) -> Partial {
    let control = match (is_unsolvable, question.has_time_limit) {
        (false, _) => Control::new().with_step_limit(LATE_FULLEST_STEPS),
        (true, true) => control.part(),
        (true, false) => control.part().with_step_limit(FULLEST_STEPS),
    };
    solver::fullest(puzzle, is_unsolvable, &control)
}
