//! A stack and a count, as text and as JSON.

use std::io::{self, Write};

use rotamatch_core::cubes::{Colour, Cube, Face, Rotation};
use rotamatch_core::tower::{Count, SIDES};
use serde::Serialize;
use serde_json::value::RawValue;
use unicode_width::UnicodeWidthStr;

use super::ask::{Finding, Report};
use super::document::Document;
use super::explain::{reasons, write_explanation};
use super::stack::{names, side_names, turned};
use crate::cubes::{Case, in_words};
use crate::draw::{Ink, palette};
use crate::json::{self, write_json_line};
use crate::lists::Ignored;
use crate::report::{Format, Summary};
use crate::text::token;
use crate::words::{counted, printable};

impl Report<'_> {
    /// Writes the answer.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        match (&self.finding, format, self.document) {
            (_, Format::Json, _) => self.write_json(out, self.document.map(Reading::of)),
            (Finding::Count(count), ..) => write_count(out, count),
            (_, _, None) => writeln!(out, "{}", self.headline()),
            (_, _, Some(document)) => {
                if self.question.explain {
                    write_explanation(out, document.case(), &self.finding)?;
                }
                if let Some(rotations) = self.finding.rotations() {
                    return write_stack(out, document, rotations, format.ink());
                }
                writeln!(out, "{}", self.headline())?;
                reasons(document.case()).iter().try_for_each(|reason| writeln!(out, "  {reason}"))
            }
        }
    }

    /// Writes the answer as one line, for a set that is one of many.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_briefly(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        match (&self.finding, format, self.document) {
            (_, Format::Json, document) => {
                let is_plain = |set: &&Document| set.assumed.is_empty() && set.ignored.is_empty();
                self.write_json(out, document.filter(|set| !is_plain(set)).map(Reading::of))
            }
            (Finding::Count(count), ..) => {
                let mark = if count.complete { "" } else { ", or more" };
                writeln!(out, "pictures: {}, distinct: {}{mark}", count.pictures, count.distinct)
            }
            (Finding::Stack { rotations }, _, Some(document)) => {
                writeln!(out, "{}", one_line(document.case(), rotations))
            }
            _ => writeln!(out, "{}", self.headline()),
        }
    }

    fn write_json(&self, out: &mut impl Write, reading: Option<Reading>) -> io::Result<()> {
        match &self.finding {
            Finding::Count(count) => write_count_json(out, count, reading),
            finding => write_stack_json(out, self.document, finding, reading),
        }
    }

    /// The answer in a few words.
    pub(super) fn headline(&self) -> String {
        match &self.finding {
            Finding::Stack { .. } => "Solved".to_owned(),
            Finding::NoSolution => "No solution".to_owned(),
            Finding::Nothing => "Unknown".to_owned(),
            Finding::Count(count) => format!(
                "{}, in {}",
                counted(&count.distinct, "distinct solution"),
                counted(&count.pictures, "picture")
            ),
        }
    }

    /// The report in short sentences.
    pub fn summary(&self) -> Summary {
        let is_solvable = match self.finding {
            Finding::Stack { .. } => Some(true),
            Finding::NoSolution => Some(false),
            _ => None,
        };
        let notes = self.document.map(|document| reasons(document.case())).unwrap_or_default();
        Summary { headline: self.headline(), is_solvable, notes }
    }
}

/// The four sides of each cube, with a semicolon between two cubes.
fn one_line(case: &Case, rotations: &[Rotation]) -> String {
    let name = |colour: Colour| printable(&token::spelled(case.names.get(colour))).into_owned();
    let sides = |cube: &Cube| SIDES.map(|side| name(cube[side as usize])).join(" ");
    let cubes: Vec<String> = turned(case, rotations).iter().map(sides).collect();
    cubes.join("; ")
}

/// The four sides of the stack, and how to turn each cube.
fn write_stack(
    out: &mut impl Write,
    document: &Document,
    rotations: &[Rotation],
    ink: Ink,
) -> io::Result<()> {
    let case = document.case();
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

/// Without a `document`, the search was stopped before that was read.
fn write_stack_json(
    out: &mut impl Write,
    document: Option<&Document>,
    finding: &Finding,
    reading: Option<Reading>,
) -> io::Result<()> {
    let case = document.map(Document::case);
    let status = match finding {
        Finding::Stack { .. } => "solved",
        Finding::NoSolution => "none",
        _ => "unknown",
    };
    let rotations = finding.rotations().unwrap_or_default();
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
            reading,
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

fn write_count_json(
    out: &mut impl Write,
    count: &Count,
    reading: Option<Reading>,
) -> io::Result<()> {
    let figures = Figures {
        pictures: json::digits(&count.pictures),
        distinct: json::digits(&count.distinct),
        complete: count.complete,
        reading,
    };
    write_json_line(out, &figures)
}

fn write_count(out: &mut impl Write, count: &Count) -> io::Result<()> {
    let mark = if count.complete { "" } else { " or more (incomplete)" };
    writeln!(out, "pictures: {}{mark}\ndistinct: {}{mark}", count.pictures, count.distinct)
}
