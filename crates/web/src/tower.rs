//! Instant Insanity.

use rotamatch_core::Control;
use rotamatch_core::cubes::{Face, Rotation};
use rotamatch_core::tower::{self as solver, Outcome::Solved};
use rotamatch_io::tower::{self as format, Designed, Document};
use rotamatch_io::{Panel, counted, listed};
use serde::Deserialize;

use crate::cubes::{MOST_SHOWN, turn};
use crate::event::{Outcome, post, watched, written};
use crate::message::{Answer, Event, Fault, Input, Tower};

pub(crate) fn open(input: &Input) -> Outcome<Document> {
    Ok(format::open(input.text.as_bytes(), None)?)
}

fn control(doing: &'static str) -> Control {
    watched(move |_, elapsed| (format!("{doing}, {} s", elapsed.as_secs()), None))
}

pub(crate) fn solve(input: &Input) -> Outcome {
    let document = open(input)?;
    let case = document.case();
    let outcome = solver::solve(case.cubes(), &control("searching"));
    let rotations = if let Solved(rotations) = &outcome { &rotations[..] } else { &[] };
    let mut notes = format::reasons(case);
    notes.extend(document.assumptions().iter().map(|phrase| format!("assuming {phrase}")));
    if !document.ignored().is_empty() {
        notes.push(format!("not read: {}", listed(document.ignored())));
    }
    post(&Event::Answer(Answer {
        headline: format::headline(&outcome).to_owned(),
        solved: Some(!rotations.is_empty()),
        notes,
        svg: Some(format::panel(case, &outcome, true, &input.palette).into_svg()),
        json: written(|out| format::write_json(out, Some(&document), &outcome)),
        tower: Some(Tower {
            turns: rotations.iter().take(MOST_SHOWN).copied().map(turn).collect(),
            lesson: format::lesson(case, &outcome),
            graphs: format::graphs(case, &outcome, &input.palette)
                .into_iter()
                .map(Panel::into_svg)
                .collect(),
        }),
        ..Answer::default()
    }));
    Ok(())
}

pub(crate) fn count(input: &Input) -> Outcome {
    let count = solver::count(open(input)?.cubes(), &control("counting"));
    let headline = format!(
        "{}, in {}",
        counted(count.distinct, "distinct solution"),
        counted(count.pictures, "picture")
    );
    post(&Event::Answer(Answer { headline, ..Answer::default() }));
    Ok(())
}

pub(crate) fn design(cubes: u8, seed: u32) -> Outcome {
    let designed = Designed::new(cubes.into(), seed.into(), &control("designing"));
    post(&Event::Design(designed.ok_or(Fault::new("no set was designed"))?.file));
    Ok(())
}

/// The rotations in an answer's JSON.
pub(crate) fn rotations(json: &str) -> Outcome<Vec<Rotation>> {
    #[derive(Deserialize)]
    struct Pose {
        rotation: [usize; 6],
    }
    #[derive(Deserialize)]
    struct Stack {
        poses: Vec<Pose>,
    }
    let find = |pose: &Pose| {
        Rotation::all().find(|rotation| {
            Face::ALL.map(|face| rotation.destination(face) as usize) == pose.rotation
        })
    };
    Ok(serde_json::from_str::<Stack>(json)
        .map_err(Fault::new)?
        .poses
        .iter()
        .filter_map(find)
        .collect())
}
