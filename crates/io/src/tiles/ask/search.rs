//! The sequence behind every answer: the search, what follows from it, leads, and the fullest board.

use std::ops::ControlFlow;

use rotamatch_core::Control;
use rotamatch_core::tiles::{
    self as solver, Best, CensusError, Checkpoint, Outcome, Partial, Placement, Puzzle, Stats,
};

use super::leads::{fits_unturned, may_be_unturned, solvable_readings};
use super::question::{Mode, Question};
use super::ranking::ranked;
use super::report::{Finding, Report};
use crate::tiles::document::Document;

/// The steps for the fullest board when there is no time limit.
const FULLEST_STEPS: u64 = 1_000_000_000;

/// The steps for the fullest board when the time is already up.
const LATE_FULLEST_STEPS: u64 = 100_000_000;

/// The repairs of a larger puzzle may take long, so they are not suggested.
const MOST_REPAIRED_PIECES: usize = 36;

/// Answers `question`, as far as `control` lets it.
///
/// `early` is shown what is known before the end: each solution of a list, the best board or the
/// checkpoint so far, and "no solution" while leads and the fullest board are still looked for. It ends a
/// list by breaking.
///
/// ```
/// use std::ops::ControlFlow::Continue;
///
/// use rotamatch_core::Control;
/// use rotamatch_io::tiles::{self, Finding, Mode, Options, Question};
///
/// let document = tiles::read("1 1 2 2\n".repeat(4).as_bytes(), &Options::default())?;
/// let mut question = Question::default();
/// question.mode = Mode::Count(None);
/// let report = tiles::ask(&document, &question, &Control::new(), |_| Continue(()))?;
/// assert_eq!(report.stopped_before, None);
/// assert!(matches!(report.finding, Finding::Count(census) if census.count.distinct == 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    let mut report = search(document, question, control, &mut early)?;
    report.threads = control.threads();
    report.stats = question.stats.then(|| Stats::of(control));
    if report.is_solvable == Some(false) {
        report.invites_repairs = puzzle.pieces().len() <= MOST_REPAIRED_PIECES
            && !matches!(question.mode, Mode::Repairs | Mode::Best(_));
        if !document.assumptions().is_empty() {
            let _ = early(&report);
            report.leads = Some(solvable_readings(document));
        }
    }
    if let Finding::Solution { placements } | Finding::ListEnd { first: placements, .. } =
        &report.finding
    {
        let is_as_listed = placements.iter().all(|laid| laid.turn == 0 && laid.piece == laid.cell);
        report.fits_unturned = !is_as_listed && may_be_unturned(document) && fits_unturned(puzzle);
    }
    if question.explain
        && question.is_whole()
        && matches!(report.finding, Finding::NoSolution | Finding::Nothing)
    {
        let _ = early(&report);
        report.fullest = Some(fullest(puzzle, &report, control));
    }
    Ok(report)
}

/// As [`ask`], for one puzzle of many: it looks for no leads and no fullest board, and the report has all
/// the solutions of a list.
///
/// # Errors
/// If families are wanted, and cannot be counted.
pub fn ask_briefly<'a>(
    document: &'a Document,
    question: &'a Question,
    control: &Control,
) -> Result<Report<'a>, CensusError> {
    let mut listed = Vec::new();
    let mut keep = |entry: &Report| {
        if let Finding::ListEntry { placements, .. } = &entry.finding {
            listed.push(placements.clone());
        }
        ControlFlow::Continue(())
    };
    let report = search(document, question, control, &mut keep)?;
    Ok(Report { listed, ..report })
}

/// The report of the search itself, before anything that is only asked after it.
fn search<'a>(
    document: &'a Document,
    question: &'a Question,
    control: &Control,
    early: &mut (impl FnMut(&Report) -> ControlFlow<()> + Send),
) -> Result<Report<'a>, CensusError> {
    let puzzle = document.puzzle();
    let scope = question.scope();
    let report = |finding: Finding<'a>| {
        let mut report = Report::new(Some(document), question, finding);
        if report.has_found_none() {
            report.obstacles = solver::obstacles(puzzle);
        }
        report
    };
    if let (Mode::Count(_), Some(start)) = (&question.mode, &question.checkpoint) {
        let reached = |reached: &Checkpoint| {
            let so_far = report(Finding::Count(reached.census.clone()));
            let _ = early(&Report { checkpoint: Some(reached.clone()), ..so_far });
        };
        let (census, last) = solver::resume(puzzle, scope, start.clone(), control, reached)?;
        return Ok(Report { checkpoint: Some(last), ..report(Finding::Count(census)) });
    }
    Ok(report(match &question.mode {
        Mode::Solve | Mode::List(_) => {
            list(puzzle, question, control, |found| early(&report(found)))
        }
        Mode::Count(_) => {
            Finding::Count(solver::census(puzzle, scope, question.families, control)?)
        }
        Mode::Estimate => {
            solver::estimate(puzzle, scope, control).map_or(Finding::Nothing, Finding::Estimate)
        }
        Mode::Best(attempt) => {
            let improved = |best: &Best| _ = early(&report(Finding::Best(best.clone())));
            Finding::Best(solver::best(puzzle, attempt, control, improved))
        }
        Mode::Repairs => repairs(document, control),
        Mode::Rate => solver::rate(puzzle, control).map_or(Finding::Nothing, Finding::Difficulty),
        Mode::Verify(layouts) => Finding::Verified(layouts),
    }))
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
            show(Finding::ListEntry { number, placements: solution.to_vec() })
        } else {
            ControlFlow::Break(())
        }
    };
    let count = solver::for_each_solution(puzzle, question.scope(), control, visit);
    match first {
        Some(first) if is_list => Finding::ListEnd { count, first },
        Some(placements) => Finding::Solution { placements },
        None if !count.complete => Finding::Nothing,
        None if question.is_whole() => Finding::NoSolution,
        None => Finding::NoneInShard,
    }
}

fn repairs(document: &Document, control: &Control) -> Finding<'static> {
    match solver::solve(document.puzzle(), control) {
        Outcome::Solved(_) => Finding::NothingToRepair,
        Outcome::NoSolution => {
            let repairs = solver::repairs(document.puzzle(), control);
            Finding::Repairs {
                complete: repairs.complete,
                changes: ranked(document, repairs.found),
            }
        }
        Outcome::Unknown => Finding::Nothing,
    }
}

fn fullest(puzzle: &Puzzle, report: &Report, control: &Control) -> Partial {
    if report.stopped_before.is_some() {
        let late = Control::new().with_step_limit(LATE_FULLEST_STEPS);
        return solver::fullest(puzzle, &Outcome::Unknown, &late);
    }
    let mut control = control.part();
    if !report.question.has_time_limit {
        control = control.with_step_limit(FULLEST_STEPS);
    }
    solver::fullest(puzzle, &Outcome::NoSolution, &control)
}
