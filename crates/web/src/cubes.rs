//! Colored Cubes.

use std::collections::BTreeSet;

use rotamatch_core::Control;
use rotamatch_core::cubes::{self as solver, Face, Rotation};
use rotamatch_io::cubes::{self as format, Case};
use rotamatch_io::{Swatch, counted};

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

pub(crate) fn model(file: File<Case>, input: &Input) -> CaseModel {
    let cubes = file.case().cubes();
    let swatches = format::swatches(file.case(), &input.palette);
    let shown = &cubes[..cubes.len().min(MOST_SHOWN)];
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
    let mut rotations = Vec::from_iter(Rotation::all());
    rotations.sort_by_key(|rotation| {
        let [top, front] =
            [Face::Top, Face::Front].map(|place| rotation.inverse().destination(place));
        (top != Face::Top, top as usize, front as usize)
    });
    rotations.into_iter().map(turn).collect()
}

pub(crate) fn solve(input: &Input) -> Outcome {
    let file = open(input)?;
    let mut steps = FIRST_STEPS;
    loop {
        let plan = solver::solve(file.case().cubes(), &Control::new().with_step_limit(steps));
        post(&Event::Answer(answer(file.case(), &plan, &input.palette)));
        if plan.is_optimal() {
            return Ok(());
        }
        steps = steps.saturating_mul(4);
    }
}

pub(crate) fn output(text: &str) -> Outcome {
    File::read(format::read(text.as_bytes()), 0)?.post_output(
        |case| case.cubes().len() > FEW_CUBES,
        |out, case| format::write_answer(out, solver::fewest_repaints(case.cubes())),
    )
}

fn answer(case: &Case, plan: &solver::Plan, palette: &[Swatch]) -> Answer {
    let headline = match plan.repaints() {
        _ if !plan.is_optimal() => written(|out| format::write_plan(out, plan)),
        0 => "the cubes are alike already".to_owned(),
        repaints => format!("repaint {}", counted(repaints, "face")),
    };
    let swatches = format::swatches(case, palette);
    Answer {
        headline,
        solved: plan.is_optimal().then_some(true),
        svg: Some(format::panel(case, plan, palette).into_svg()),
        json: written(|out| format::write_json(out, case, plan)),
        plan: Some(Plan {
            target: plan.target().map(|colour| swatches[colour as usize].clone()).into(),
            turns: plan.rotations().iter().take(MOST_SHOWN).copied().map(turn).collect(),
        }),
        ..Answer::default()
    }
}
