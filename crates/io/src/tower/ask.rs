//! A set and a question go in, and a report comes out.

use std::time::Duration;

use rotamatch_core::Control;
use rotamatch_core::cubes::Rotation;
use rotamatch_core::tower::{self as solver, Count, Outcome};

use super::document::Document;
use crate::report::ProgressLine;

/// A question, for [`ask`]. By default: is there a stack?
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// What is wanted.
    pub mode: Mode,
    /// Whether the graph method is to be shown too.
    pub explain: bool,
}

/// What is wanted of a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One stack.
    #[default]
    Solve,
    /// The number of stacks.
    Count,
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
    /// It is proven that there is no stack.
    NoSolution,
    /// The number of stacks.
    Count(Count),
}

/// The answer to a [`Question`].
#[derive(Clone, Debug)]
pub struct Report<'a> {
    /// What is known.
    pub finding: Finding,
    /// If the search was stopped: what that came before, in words. The finding holds as far as it goes.
    pub stopped_before: Option<&'static str>,
    /// `None` if a stop came before the set was read.
    pub(super) document: Option<&'a Document>,
    pub(super) question: &'a Question,
}

/// Answers `question`, as far as `control` lets it.
pub fn ask<'a>(document: &'a Document, question: &'a Question, control: &Control) -> Report<'a> {
    let finding = match question.mode {
        Mode::Count => Finding::Count(solver::count(document.cubes(), control)),
        Mode::Solve => match solver::solve(document.cubes(), control) {
            Outcome::Solved(rotations) => Finding::Stack { rotations },
            Outcome::NoSolution => Finding::NoSolution,
            Outcome::Unknown => Finding::Nothing,
        },
    };
    Report::new(Some(document), question, finding)
}

/// A line on the search under `control`.
pub fn describe_progress(control: &Control, _elapsed: Duration) -> ProgressLine {
    format!("searching, {} million steps", control.steps() / 1_000_000).into()
}

impl<'a> Report<'a> {
    fn new(document: Option<&'a Document>, question: &'a Question, finding: Finding) -> Self {
        let stopped_before = match &finding {
            Finding::Nothing => Some("a stack was found or ruled out"),
            Finding::Count(count) if !count.complete => Some("the count was complete"),
            _ => None,
        };
        Self { finding, stopped_before, document, question }
    }

    /// The report when a stop came before the set was read. A program still gets its JSON.
    pub fn unread(question: &'a Question) -> Self {
        let finding = match question.mode {
            Mode::Solve => Finding::Nothing,
            Mode::Count => Finding::Count(Count::default()),
        };
        Self::new(None, question, finding)
    }
}

impl Finding {
    /// How to turn each cube, if this is a stack.
    pub fn rotations(&self) -> Option<&[Rotation]> {
        match self {
            Self::Stack { rotations } => Some(rotations),
            _ => None,
        }
    }
}
