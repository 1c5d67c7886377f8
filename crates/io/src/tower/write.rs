//! A stack and a count, as text and as JSON.

use std::io::{self, Write};

use rotamatch_core::cubes::{Colour, Cube, Face, Rotation};
use rotamatch_core::tower::{Count, SIDES};
use serde::Serialize;
use serde_json::value::RawValue;
use unicode_width::UnicodeWidthStr;

use super::ask::{Finding, Mode, Report};
use super::document::Document;
use super::explain::reasons;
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
            (Finding::ListEnd { .. }, ..) => Ok(()),
            (_, Format::Json, _) => self.write_json(out, self.document.map(Reading::of)),
            (Finding::Count(count), ..) => write_count(out, count),
            (_, _, None) => writeln!(out, "{}", self.headline()),
            (_, _, Some(document)) => {
                if let Finding::ListEntry { number, .. } = self.finding {
                    writeln!(out, "{}Stack {number}", if number == 1 { "" } else { "\n" })?;
                }
                if self.question.explain {
                    self.write_lesson(out)?;
                }
                if let Some(rotations) = self.finding.rotations() {
                    return write_stack(out, document, rotations, format.ink());
                }
                writeln!(out, "{}", self.headline())?;
                self.reasons().iter().try_for_each(|reason| writeln!(out, "  {reason}"))
            }
        }
    }

    /// What is worth knowing beside the answer, but is no part of it.
    pub fn note(&self) -> Option<String> {
        let Finding::ListEnd { listed, complete, .. } = self.finding else { return None };
        Some(format!(
            "{listed} distinct; {}",
            if complete { "that is all" } else { "there may be more" }
        ))
    }

    /// Writes the answer as one line, for a set that is one of many. A list needs the stacks that were `listed`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_briefly(
        &self,
        out: &mut impl Write,
        listed: &[Vec<Rotation>],
        format: Format,
    ) -> io::Result<()> {
        match (&self.finding, format, self.document) {
            (_, Format::Json, document) => {
                let is_plain = |set: &&Document| set.assumed.is_empty() && set.ignored.is_empty();
                let reading = document.filter(|set| !is_plain(set)).map(Reading::of);
                if !matches!(self.question.mode, Mode::List(_)) {
                    return self.write_json(out, reading);
                }
                let solutions = listed.iter().map(|rotations| self.poses(rotations)).collect();
                let complete = matches!(
                    self.finding,
                    Finding::ListEnd { complete: true, .. } | Finding::NoSolution
                );
                write_json_line(out, &List { status: self.status(), solutions, complete, reading })
            }
            (Finding::Count(count), ..) => {
                let mark = if count.complete { "" } else { ", or more" };
                let Count { pictures, distinct, arrangements, .. } = count;
                writeln!(
                    out,
                    "pictures: {pictures}, distinct: {distinct}, arrangements: {arrangements}{mark}"
                )
            }
            (Finding::Stack { rotations }, _, Some(document)) => {
                writeln!(out, "{}", one_line(document.case(), rotations))
            }
            (Finding::ListEnd { .. }, _, Some(document)) => {
                let stacks: Vec<String> =
                    listed.iter().map(|rotations| one_line(document.case(), rotations)).collect();
                writeln!(out, "{}", stacks.join(" | "))
            }
            _ => match self.describe_obstacle() {
                Some(obstacle) => writeln!(out, "{}; {obstacle}", self.headline()),
                None => writeln!(out, "{}", self.headline()),
            },
        }
    }

    fn write_json(&self, out: &mut impl Write, reading: Option<Reading>) -> io::Result<()> {
        if let Finding::Count(count) = &self.finding {
            return write_count_json(out, count, reading);
        }
        let status = self.status();
        let reasons = self.shown().map_or(Vec::new(), |shown| reasons(&shown.case));
        if self.question.mode == Mode::Obstacle {
            let obstacle =
                self.obstacle.as_ref().map(|part| part.cubes.iter().map(|cube| cube + 1).collect());
            let optimal = self.stopped_before.is_none();
            return write_json_line(out, &Obstacle { status, obstacle, optimal, reasons, reading });
        }
        let poses = self.poses(self.finding.rotations().unwrap_or_default());
        write_json_line(out, &Answer { status, poses, reasons, reading })
    }

    fn poses(&self, rotations: &[Rotation]) -> Vec<Pose<'_>> {
        let Some(case) = self.document.map(Document::case) else { return Vec::new() };
        let pose = |(cube, rotation): (Cube, &Rotation)| Pose {
            rotation: Face::ALL.map(|face| rotation.destination(face) as u8),
            sides: SIDES.map(|side| case.names.get(cube[side as usize])),
        };
        turned(case, rotations).into_iter().zip(rotations).map(pose).collect()
    }

    fn is_solvable(&self) -> Option<bool> {
        match self.finding {
            Finding::Nothing | Finding::Count(_) => None,
            Finding::NoSolution => Some(false),
            _ => Some(true),
        }
    }

    fn status(&self) -> &'static str {
        match self.is_solvable() {
            Some(true) => "solved",
            Some(false) => "none",
            None => "unknown",
        }
    }

    /// The answer in a few words.
    pub(super) fn headline(&self) -> String {
        match &self.finding {
            Finding::Stack { .. } | Finding::ListEntry { .. } | Finding::ListEnd { .. } => {
                "Solved".to_owned()
            }
            Finding::NoObstacle => "No obstacle: the whole set stacks".to_owned(),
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
        Summary {
            headline: self.headline(),
            is_solvable: self.is_solvable(),
            notes: self.reasons(),
        }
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

#[derive(Serialize)]
struct List<'a> {
    status: &'static str,
    solutions: Vec<Vec<Pose<'a>>>,
    complete: bool,
    #[serde(flatten)]
    reading: Option<Reading>,
}

#[derive(Serialize)]
struct Obstacle {
    status: &'static str,
    obstacle: Option<Vec<usize>>,
    optimal: bool,
    reasons: Vec<String>,
    #[serde(flatten)]
    reading: Option<Reading>,
}

#[derive(Serialize)]
struct Figures {
    pictures: Box<RawValue>,
    distinct: Box<RawValue>,
    arrangements: Box<RawValue>,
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
        arrangements: json::digits(&count.arrangements),
        complete: count.complete,
        reading,
    };
    write_json_line(out, &figures)
}

fn write_count(out: &mut impl Write, count: &Count) -> io::Result<()> {
    let mark = if count.complete { "" } else { " or more (incomplete)" };
    writeln!(out, "pictures: {}{mark}\ndistinct: {}{mark}", count.pictures, count.distinct)?;
    if count.arrangements != count.pictures {
        writeln!(out, "arrangements: {}{mark}", count.arrangements)?;
    }
    Ok(())
}
