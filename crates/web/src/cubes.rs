//! Colored Cubes.

use std::collections::BTreeSet;

use rotamatch_core::Control;
use rotamatch_core::cubes::{Face, Rotation};
use rotamatch_io::cubes::{self as format, Case, Finding, Question, Report};
use rotamatch_io::{Format, Ink, Panel, Swatch};

use crate::event::{Outcome, post, written};
use crate::judge::File;
use crate::message::{Answer, CaseModel, Event, Input, Plan, Turn};

/// The first round's steps. Each round has four times more, and posts its plan for a stop to keep.
const FIRST_STEPS: u64 = 20_000_000;

/// The judge's cases have at most this many cubes, and take no time.
const FEW_CUBES: usize = 4;

/// The page shows at most this many cubes.
pub(crate) const MOST_SHOWN: usize = 48;

pub(crate) fn open(input: &Input) -> Outcome<File<Case>> {
    File::read(format::read(input.text.as_bytes()), input.case)
}

pub(crate) fn model(file: File<Case>, input: &Input, most_shown: usize) -> CaseModel {
    let cubes = file.case().cubes();
    let swatches = format::swatches(file.case(), &input.palette);
    let shown = &cubes[..cubes.len().min(most_shown)];
    let rows = shown
        .iter()
        .map(|cube| cube.map(|colour| swatches[colour as usize].name.clone()).into())
        .collect();
    let colours = BTreeSet::from_iter(shown.as_flattened());
    let pieces = cubes.len();
    let swatches = colours.into_iter().map(|&colour| swatches[colour as usize].clone()).collect();
    file.into_model(rows, pieces, swatches)
}

pub(crate) fn turn(rotation: Rotation) -> Turn {
    Turn {
        places: Face::ALL.map(|face| rotation.destination(face) as usize).into(),
        words: format::in_words(rotation),
    }
}

/// Four with each face on top, from the cube as it lies.
pub(crate) fn rotations() -> Vec<Turn> {
    let mut rotations: Vec<_> = Rotation::all().collect();
    rotations.sort_by_key(|rotation| {
        let [top, front] =
            [Face::Top, Face::Front].map(|place| rotation.inverse().destination(place));
        (top != Face::Top, top as usize, front as usize)
    });
    rotations.into_iter().map(turn).collect()
}

pub(crate) fn solve(input: &Input) -> Outcome {
    let file = open(input)?;
    let question = Question::default();
    let mut steps = FIRST_STEPS;
    loop {
        let report = format::ask(file.case(), &question, &Control::new().with_step_limit(steps));
        post(&Event::Answer(answer(file.case(), &report, &input.palette)));
        if report.stopped_before.is_none() {
            return Ok(());
        }
        steps = steps.saturating_mul(4);
    }
}

pub(crate) fn output(text: &str) -> Outcome {
    let question = Question::default();
    File::read(format::read(text.as_bytes()), 0)?.post_output(
        |case| case.cubes().len() > FEW_CUBES,
        |out, case| {
            format::ask(case, &question, &Control::new()).write(out, Format::Text(Ink::Plain))
        },
    )
}

fn answer(case: &Case, report: &Report, palette: &[Swatch]) -> Answer {
    let mut answer = Answer::from(report.summary());
    answer.svg = report.panel_with(palette).map(Panel::into_svg);
    answer.json = written(|out| report.write(out, Format::Json));
    if let Finding::Plan(plan) = &report.finding {
        let swatches = format::swatches(case, palette);
        answer.plan = Some(Plan {
            target: plan.target().map(|colour| swatches[colour as usize].clone()).into(),
            turns: plan.rotations().iter().take(MOST_SHOWN).copied().map(turn).collect(),
        });
    }
    answer
}
