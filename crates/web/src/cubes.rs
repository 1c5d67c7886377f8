//! Colored Cubes.

use rotamatch_core::Control;
use rotamatch_core::cubes::{self as solver, Face, Plan, Rotation};
use rotamatch_io::cubes::{self as format, Case};
use rotamatch_io::{Ink, counted};
use serde_json::json;

use crate::event::{Answer, Outcome, post, written};
use crate::judge::File;

/// The first round's steps. Each round has four times more, and posts its plan for a stop to keep.
const FIRST_STEPS: u64 = 20_000_000;

/// The judge's cases have at most this many cubes, and take no time.
const FEW_CUBES: usize = 4;

pub(crate) fn solve(file: &[u8], open: usize) -> Outcome {
    let file = File::read(format::read(file), open)?;
    let rotations: Vec<_> =
        Rotation::all().map(|turn| Face::ALL.map(|face| turn.destination(face) as u8)).collect();
    let names = |case: &Case| {
        let name = |colour| case.names().get(colour).to_owned();
        Vec::from_iter(case.cubes().iter().map(|cube| cube.map(name)))
    };
    file.post_model(
        names,
        json!({ "swatches": format::swatches(file.case()), "rotations": rotations }),
    );

    let mut steps = FIRST_STEPS;
    let known = loop {
        let plan = solver::solve(file.case().cubes(), &Control::new().with_step_limit(steps));
        post("answer", answer(file.case(), &plan));
        if plan.is_optimal() {
            break plan.repaints();
        }
        steps = steps.saturating_mul(4);
    };
    file.post_output(
        |case| case.cubes().len() > FEW_CUBES,
        |out, case| {
            let is_open = case.number() == file.case().number();
            format::write_answer(
                out,
                if is_open { known } else { solver::fewest_repaints(case.cubes()) },
            )
        },
    );
    Ok(())
}

fn answer(case: &Case, plan: &Plan) -> Answer {
    let headline = match plan.repaints() {
        _ if !plan.is_optimal() => written(|out| format::write_plan(out, plan)),
        0 => "The cubes are alike already".to_owned(),
        repaints => format!("Repaint {}", counted(repaints, "face")),
    };
    Answer {
        headline,
        solved: plan.is_optimal().then_some(true),
        svg: Some(format::panel(case, plan).into_svg()),
        explanation: Some(written(|out| format::write_explanation(out, case, plan, Ink::Plain))),
        json: written(|out| format::write_json(out, case, plan)),
        ..Answer::default()
    }
}
