//! A set and a question go in, and a report comes out.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use rotamatch_core::Control;
use rotamatch_core::cubes::Rotation;
use rotamatch_core::tower::{self as solver, Count, Outcome, Smallest};

use super::document::Document;
use crate::report::ProgressLine;

/// The steps for the smallest obstacle, where it only explains a verdict and there is no time limit.
const EXPLAINING_STEPS: u64 = 1_000_000_000;

/// A question, for [`ask`]. By default: is there a stack?
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// What is wanted.
    pub mode: Mode,
    /// Whether the graph method is to be shown too, and without a stack the smallest obstacle.
    pub explain: bool,
    /// Whether the caller will stop the search in time. If not, an explanation ends by itself.
    pub has_time_limit: bool,
}

/// What is wanted of a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One stack.
    #[default]
    Solve,
    /// Each distinct stack, up to a limit.
    List(Option<u64>),
    /// The number of stacks.
    Count,
    /// A smallest part of the set that cannot be stacked.
    Obstacle,
}

/// What is known of a set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// A stop came before anything was found.
    Nothing,
    /// A stack.
    Stack {
        /// How to turn each cube.
        rotations: Vec<Rotation>,
    },
    /// One stack of a list.
    ListEntry {
        /// Its place in the list, from 1.
        number: u64,
        /// How to turn each cube.
        rotations: Vec<Rotation>,
    },
    /// The end of a list that has stacks.
    ListEnd {
        /// How many they were.
        listed: u64,
        /// Whether that is all.
        complete: bool,
        /// The first of them.
        first: Vec<Rotation>,
    },
    /// An obstacle was wanted, but the whole set stacks.
    NoObstacle,
    /// It is proven that there is no stack.
    NoSolution,
    /// The number of stacks.
    Count(Count),
}

/// A part of a set that cannot be stacked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// The numbers of its cubes, from 0 and in order.
    pub cubes: Vec<usize>,
    /// Whether it is proven that no smaller part lacks a stack.
    pub optimal: bool,
}

/// The answer to a [`Question`], or a part of it that is known early.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    /// What is known.
    pub finding: Finding,
    /// If the search was stopped: what that came before, in words. The finding holds as far as it goes.
    pub stopped_before: Option<&'static str>,
    /// Without a stack: the smallest obstacle that was found, if that or an explanation was wanted.
    pub obstacle: Option<Part>,
    /// `None` if a stop came before the set was read.
    pub(super) document: Option<&'a Document>,
    pub(super) question: &'a Question,
}

/// Answers `question`, as far as `control` lets it.
///
/// `early` is shown what is known before the end: each stack of a list, and each smaller obstacle. It ends a
/// list by breaking.
pub fn ask<'a>(
    document: &'a Document,
    question: &'a Question,
    control: &Control,
    mut early: impl FnMut(&Report) -> ControlFlow<()>,
) -> Report<'a> {
    let cubes = document.cubes();
    let report = |finding: Finding| Report::new(Some(document), question, finding, None);
    let finding = match question.mode {
        Mode::Obstacle => return obstacle(document, question, control, &mut early),
        Mode::Count => Finding::Count(solver::count(cubes, control)),
        Mode::List(limit) => list(document, limit, control, |entry| early(&report(entry))),
        Mode::Solve => match solver::solve(cubes, control) {
            Outcome::Solved(rotations) => Finding::Stack { rotations },
            Outcome::NoSolution => Finding::NoSolution,
            Outcome::Unknown => Finding::Nothing,
        },
    };
    if !question.explain || !matches!(finding, Finding::NoSolution) {
        return report(finding);
    }
    let steps = EXPLAINING_STEPS + control.steps();
    let mut control = control.part();
    if !question.has_time_limit {
        control = control.with_step_limit(steps);
    }
    let _ = early(&report(Finding::NoSolution));
    Report {
        obstacle: obstacle(document, question, &control, &mut early).obstacle,
        ..report(finding)
    }
}

fn list(
    document: &Document,
    limit: Option<u64>,
    control: &Control,
    mut show: impl FnMut(Finding) -> ControlFlow<()>,
) -> Finding {
    let mut first = None;
    let mut listed = 0;
    let complete = solver::for_each_stack(document.cubes(), control, |rotations| {
        first.get_or_insert_with(|| rotations.to_vec());
        listed += 1;
        show(Finding::ListEntry { number: listed, rotations: rotations.to_vec() })?;
        if limit == Some(listed) { Break(()) } else { Continue(()) }
    });
    match first {
        Some(first) => Finding::ListEnd { listed, complete, first },
        None if complete => Finding::NoSolution,
        None => Finding::Nothing,
    }
}

fn obstacle<'a>(
    document: &'a Document,
    question: &'a Question,
    control: &Control,
    early: &mut impl FnMut(&Report) -> ControlFlow<()>,
) -> Report<'a> {
    let report =
        |finding: Finding, part: Option<Part>| Report::new(Some(document), question, finding, part);
    let improved = |cubes: &[usize]| {
        let _ = early(&report(
            Finding::NoSolution,
            Some(Part { cubes: cubes.to_vec(), optimal: false }),
        ));
    };
    match solver::smallest_obstacle(document.cubes(), control, improved) {
        Smallest::Found { cubes, optimal } => {
            report(Finding::NoSolution, Some(Part { cubes, optimal }))
        }
        Smallest::None => report(Finding::NoObstacle, None),
        Smallest::Unknown => report(Finding::Nothing, None),
    }
}

/// A line on the search under `control`.
pub fn describe_progress(control: &Control, _elapsed: Duration) -> ProgressLine {
    format!("searching, {} million steps", control.steps() / 1_000_000).into()
}

impl<'a> Report<'a> {
    fn new(
        document: Option<&'a Document>,
        question: &'a Question,
        finding: Finding,
        obstacle: Option<Part>,
    ) -> Self {
        let is_unproven =
            question.mode == Mode::Obstacle && obstacle.as_ref().is_some_and(|part| !part.optimal);
        let stopped_before = match &finding {
            Finding::Nothing => Some("a stack was found or ruled out"),
            Finding::Count(count) if !count.complete => Some("the count was complete"),
            Finding::ListEnd { listed, complete: false, .. }
                if question.mode != Mode::List(Some(*listed)) =>
            {
                Some("the list was complete")
            }
            _ if is_unproven => Some("an obstacle was proven smallest"),
            _ => None,
        };
        Self { finding, stopped_before, obstacle, document, question }
    }

    /// The report when a stop came before the set was read. A program still gets its JSON.
    pub fn unread(question: &'a Question) -> Self {
        let finding = match question.mode {
            Mode::Count => Finding::Count(Count::default()),
            _ => Finding::Nothing,
        };
        Self::new(None, question, finding, None)
    }
}

impl Finding {
    /// How to turn each cube, if this is a stack.
    pub fn rotations(&self) -> Option<&[Rotation]> {
        match self {
            Self::Stack { rotations }
            | Self::ListEntry { rotations, .. }
            | Self::ListEnd { first: rotations, .. } => Some(rotations),
            _ => None,
        }
    }
}
