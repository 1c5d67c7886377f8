//! A stack and a count, as text and as JSON.

use std::io::{self, Write};

use rotamatch_core::cubes::{Colour, Face};
use rotamatch_core::tower::{Count, Outcome, SIDES};
use serde::Serialize;
use serde_json::value::RawValue;
use unicode_width::UnicodeWidthStr;

use super::document::Document;
use super::explain::reasons;
use super::stack::{names, side_names, turned};
use crate::cubes::in_words;
use crate::draw::{Ink, palette};
use crate::json::{self, write_json_line};
use crate::lists::Ignored;
use crate::words::printable;

/// The answer in a word or two.
pub fn headline(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "Solved",
        Outcome::NoSolution => "No solution",
        Outcome::Unknown => "Unknown",
    }
}

/// The four sides of the stack and how to turn each cube, or why there is none.
///
/// # Errors
/// If `out` fails.
pub fn write_answer(
    out: &mut impl Write,
    document: &Document,
    outcome: &Outcome,
    ink: Ink,
) -> io::Result<()> {
    let case = document.case();
    let Outcome::Solved(rotations) = outcome else {
        writeln!(out, "{}", headline(outcome))?;
        return reasons(case).iter().try_for_each(|reason| writeln!(out, "  {reason}"));
    };
    let fills = palette::for_names(names(case), &[]);
    let names: Vec<_> = names(case).map(printable).collect();
    let room = names.iter().map(|name| name.width()).fold("front".len(), usize::max);
    let margin = format!("cube {}", case.cubes.len()).len();
    let cell = |colour: Colour| {
        let name = &names[colour as usize];
        ink.on(fills[colour as usize], name) + &" ".repeat(room - name.width())
    };
    let mut row = |head: &str, cells: [String; 4]| {
        writeln!(out, "{}", format!("{head:<margin$}  {}", cells.join("  ")).trim_end())
    };
    row("", side_names().map(|name| format!("{name:<room$}")))?;
    for (number, cube) in (1..).zip(turned(case, rotations)) {
        row(&format!("cube {number}"), SIDES.map(|side| cell(cube[side as usize])))?;
    }
    writeln!(out)?;
    for (cube, &rotation) in rotations.iter().enumerate() {
        let name = document.cube_name(cube).map(|name| format!(" ({})", printable(name)));
        writeln!(out, "Cube {}{}: {}", cube + 1, name.unwrap_or_default(), in_words(rotation))?;
    }
    Ok(())
}

/// What an answer's JSON says of how the file was read.
#[derive(Serialize)]
struct Reading {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumptions: Vec<String>,
    rules: Rules,
}

#[derive(Serialize)]
struct Rules {
    faces: String,
    ignored: Vec<String>,
}

impl Reading {
    fn of(document: &Document) -> Self {
        let ignored = document.ignored().iter().map(Ignored::to_plain).collect();
        let rules = Rules { faces: document.faces.to_string(), ignored };
        Self { assumptions: document.assumptions(), rules }
    }
}

#[derive(Serialize)]
struct Pose<'a> {
    rotation: [u8; 6],
    sides: [&'a str; 4],
}

#[derive(Serialize)]
struct Answer<'a> {
    status: &'static str,
    poses: Vec<Pose<'a>>,
    reasons: Vec<String>,
    #[serde(flatten)]
    reading: Option<Reading>,
}

/// The answer as one line of JSON. Without a `document`, the search was stopped before that was read.
///
/// # Errors
/// If `out` fails.
pub fn write_json(
    out: &mut impl Write,
    document: Option<&Document>,
    outcome: &Outcome,
) -> io::Result<()> {
    let case = document.map(Document::case);
    let (status, rotations) = match outcome {
        Outcome::Solved(rotations) => ("solved", &rotations[..]),
        Outcome::NoSolution => ("none", &[][..]),
        Outcome::Unknown => ("unknown", &[][..]),
    };
    let poses = case.iter().flat_map(|case| {
        turned(case, rotations).into_iter().zip(rotations).map(|(cube, rotation)| Pose {
            rotation: Face::ALL.map(|face| rotation.destination(face) as u8),
            sides: SIDES.map(|side| case.names.get(cube[side as usize])),
        })
    });
    write_json_line(
        out,
        &Answer {
            status,
            poses: poses.collect(),
            reasons: case.map_or(Vec::new(), reasons),
            reading: document.map(Reading::of),
        },
    )
}

#[derive(Serialize)]
struct Figures {
    pictures: Box<RawValue>,
    distinct: Box<RawValue>,
    complete: bool,
    #[serde(flatten)]
    reading: Option<Reading>,
}

/// A count, as text or as one line of JSON.
///
/// # Errors
/// If `out` fails.
pub fn write_count(
    out: &mut impl Write,
    document: Option<&Document>,
    count: &Count,
    is_json: bool,
) -> io::Result<()> {
    let Count { pictures, distinct, complete, .. } = count;
    if is_json {
        return write_json_line(
            out,
            &Figures {
                pictures: json::digits(pictures),
                distinct: json::digits(distinct),
                complete: *complete,
                reading: document.map(Reading::of),
            },
        );
    }
    let mark = if *complete { "" } else { " or more (incomplete)" };
    writeln!(out, "pictures: {pictures}{mark}\ndistinct: {distinct}{mark}")
}
