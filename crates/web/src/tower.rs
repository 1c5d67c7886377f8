//! Instant Insanity.

use rotamatch_core::Control;
use rotamatch_core::cubes::{Face, Rotation};
use rotamatch_io::tower::{self as format, Designed, Document, Mode, Question};
use rotamatch_io::{Format, Panel, listed};
use serde::Deserialize;

use crate::cubes::{MOST_SHOWN, turn};
use crate::event::{Outcome, post, watched, written};
use crate::message::{Answer, Event, Fault, Input, Tower};

pub(crate) fn open(input: &Input) -> Outcome<Document> {
    Ok(format::open(input.text.as_bytes(), None)?)
}

fn control(doing: &'static str) -> Control {
    watched(move |_, elapsed| format!("{doing}, {} s", elapsed.as_secs()).into())
}

pub(crate) fn solve(input: &Input) -> Outcome {
    let document = open(input)?;
    let case = document.case();
    let mut question = Question::default();
    question.explain = true;
    let report = format::ask(&document, &question, &control("searching"));
    let mut answer = Answer::from(report.summary());
    answer.notes.extend(document.assumptions().iter().map(|phrase| format!("assuming {phrase}")));
    if !document.ignored().is_empty() {
        answer.notes.push(format!("not read: {}", listed(document.ignored())));
    }
    answer.svg = report.panel_with(&input.palette).map(Panel::into_svg);
    answer.json = written(|out| report.write(out, Format::Json));
    let rotations = report.finding.rotations().unwrap_or_default();
    let graphs = format::graphs(case, &report.finding, &input.palette);
    answer.tower = Some(Tower {
        turns: rotations.iter().take(MOST_SHOWN).copied().map(turn).collect(),
        lesson: format::lesson(case, &report.finding),
        graphs: graphs.into_iter().map(Panel::into_svg).collect(),
    });
    post(&Event::Answer(answer));
    Ok(())
}

pub(crate) fn count(input: &Input) -> Outcome {
    let mut question = Question::default();
    question.mode = Mode::Count;
    let summary = format::ask(&open(input)?, &question, &control("counting")).summary();
    post(&Event::Answer(summary.into()));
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
