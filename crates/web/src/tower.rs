//! Instant Insanity.

use std::ops::ControlFlow::Continue;

use rotamatch_core::Control;
use rotamatch_core::cubes::{Face, Rotation};
use rotamatch_io::tower::{self as format, Designed, Document, Finding, Mode, Question, Report};
use rotamatch_io::{Format, Panel, listed};
use serde::Deserialize;

use crate::cubes::turn;
use crate::event::{Outcome, post, watched, written};
use crate::message::{Answer, Event, Fault, Input, Suspect, Task, Tower};
use crate::tiles::MOST_LISTED;

pub(crate) fn open(input: &Input) -> Outcome<Document> {
    Ok(format::open(input.text.as_bytes(), None)?)
}

fn control(doing: &'static str) -> Control {
    watched(move |_, elapsed| format!("{doing}, {} s", elapsed.as_secs()).into())
}

pub(crate) fn ask(input: &Input, task: Task) -> Outcome {
    let document = &open(input)?;
    let mut question = Question::default();
    question.mode = match task {
        Task::Solve => Mode::Solve,
        Task::List => Mode::List(Some(MOST_LISTED)),
        Task::Key => Mode::List(Some(2)),
        Task::Count => Mode::Count,
        Task::Repairs => Mode::Obstacle,
    };
    question.explain = task != Task::Key;
    let show = |report: &Report| match report.finding {
        Finding::ListEnd { complete, .. } => post(&Event::Exhausted(complete)),
        Finding::ListEntry { .. } => post(&Event::Solution(answer(document, report, input))),
        Finding::Count(_) => post(&Event::Answer(report.summary().into())),
        _ => post(&Event::Answer(answer(document, report, input))),
    };
    let report = format::ask(document, &question, &control("searching"), |early| {
        show(early);
        Continue(())
    });
    show(&report);
    Ok(())
}

fn answer(document: &Document, report: &Report, input: &Input) -> Answer {
    let mut answer = Answer::from(report.summary());
    answer.notes.extend(document.assumptions().iter().map(|phrase| format!("assuming {phrase}")));
    if !document.ignored().is_empty() {
        answer.notes.push(format!("not read: {}", listed(document.ignored())));
    }
    answer.svg = report.panel_with(&input.palette).map(Panel::into_svg);
    answer.json = written(|out| report.write(out, Format::Json));
    let blamed = report.obstacle.iter().flat_map(|part| &part.cubes);
    answer.suspects = blamed.map(|&cube| Suspect { piece: Some(cube), side: None }).collect();
    answer.tower = Some(Tower {
        turns: report.finding.rotations().unwrap_or_default().iter().copied().map(turn).collect(),
        lesson: report.lesson(),
        graphs: report.graphs(&input.palette).into_iter().map(Panel::into_svg).collect(),
    });
    answer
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
