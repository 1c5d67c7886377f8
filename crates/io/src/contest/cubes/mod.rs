//! Colored Cubes as the contest tools see it.

mod data;
mod kinds;
mod mistakes;
mod probes;
mod simpler;
mod table;

use std::io::{self, Write};

use rotamatch_core::{Control, cubes};

use self::data::{Data, LONGEST_NAME, MOST_CUBES};
pub(super) use self::kinds::all_different;
pub use self::table::Table;
use super::statement::{Kind, Requirement, Statement};
use super::strict;
use super::tokens::{Fault, Tokens, plain_number};
use super::verdict::Grade;
use crate::cubes::{self as format, Case};
use crate::diagnostic::Diagnostic;
use crate::draw::Ink;
use crate::judge::Cases;
use crate::text::Spelled;
use crate::words::counted;

pub(crate) struct Cubes;

impl Statement for Cubes {
    type Case = Case;
    type Data = Data;
    type Truth = usize;

    const KINDS: &[Kind<Data>] = kinds::KINDS;

    const REQUIREMENTS: &[Requirement] = &[
        Requirement::new("rotations", Some(2), 24, "the 24 rotations"),
        Requirement::new("mirror", Some(2), 1, "the mirror images"),
        Requirement::new("one-cube", Some(1), 1, "the single cubes"),
        Requirement::new("fresh-names", Some(3), 3, "the names that are new in each case"),
        Requirement::new("long-names", Some(2), 2, "the long names"),
        Requirement::new("near-names", Some(2), 4, "the names that nearly agree"),
        Requirement::new("prefixes", Some(2), 2, "the names that start other names"),
        Requirement::new("hidden-target", Some(3), 1, "the targets that are none of the cubes"),
        Requirement::new("greedy-trap", Some(3), 2, "the traps for aligning cubes one by one"),
        Requirement::new("all-different", Some(4), 1, "the cases of 24 colours"),
        Requirement::new("greedy-trap", Some(4), 1, "the traps of four cubes"),
        Requirement::new("rotations", Some(4), 8, "the rotations among four cubes"),
    ];

    // Where no colour repeats, every pose ties, so a search can prune nothing.
    const LARGE_FILES: &[(&str, &[&str])] =
        &[("largest", &["near-names"]), ("slowest", &["all-different"]), ("mixed", &[])];

    fn read(source: Spelled<'_>) -> Cases<'_, Case> {
        format::read(source)
    }

    fn data(case: &Case) -> Data {
        case.cubes().iter().map(|cube| cube.map(|colour| case.names().get(colour).into())).collect()
    }

    fn solve(case: &Case) -> usize {
        cubes::fewest_repaints(case.cubes())
    }

    fn head_and_tail(_: usize) -> [String; 2] {
        [String::new(), "0\n".to_owned()]
    }

    fn write_case(out: &mut dyn Write, cubes: &Data) -> io::Result<()> {
        writeln!(out, "{}", cubes.len())?;
        cubes.iter().try_for_each(|cube| writeln!(out, "{}", cube.join(" ")))
    }

    fn write_answer(out: &mut Vec<u8>, _: &Case, &fewest: &usize) -> io::Result<()> {
        format::write_answer(out, fewest)
    }

    fn write_explanation(out: &mut Vec<u8>, case: &Case, ink: Ink) -> io::Result<()> {
        format::write_explanation(out, case, &cubes::solve(case.cubes(), &Control::new()), ink)
    }

    fn validate(lines: &mut strict::Lines) -> Result<u64, Diagnostic> {
        let mut cases = 0;
        while validate_case(lines).map_err(|fault| fault.in_case(cases + 1))? {
            cases += 1;
        }
        Ok(cases)
    }

    fn judge(_: &Case, &fewest: &usize, output: &mut Tokens) -> Result<(), Fault> {
        let claim = output.take("a number of repaints", plain_number)?;
        let repaints = counted(fewest, "repaint");
        let verb = if fewest == 1 { "is" } else { "are" };
        match claim.cmp(&(fewest as i64)) {
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => {
                Err(format!("the output says {claim}, but {repaints} {verb} enough"))
            }
            std::cmp::Ordering::Less => {
                Err(format!("the output says {claim}, but {repaints} {verb} needed"))
            }
        }
        .map_err(|reason| Fault(Grade::WrongAnswer, reason))
    }

    fn simpler(cases: &[Data]) -> impl Iterator<Item = Vec<Data>> {
        simpler::files(cases)
    }

    fn smallest() -> Data {
        vec![["a"; 6].map(Into::into)]
    }

    fn right_lines(cases: &[Data]) -> Vec<String> {
        cases
            .iter()
            .map(|case| cubes::fewest_repaints(&data::numbered(case, |a, b| a == b)).to_string())
            .collect()
    }
}

/// Returns false at the closing 0.
fn validate_case(lines: &mut strict::Lines) -> Result<bool, Diagnostic> {
    let count = lines.count(MOST_CUBES as u64)?;
    for _ in 0..count {
        for span in lines.values(6, "colour name")? {
            if let Some(at) = lines.text(&span).find(|c: char| !c.is_ascii_lowercase() && c != '-')
            {
                let fault = lines.fault(
                    span.start + at..span.start + at + 1,
                    "this character is outside the judge's alphabet",
                );
                return Err(fault.expected("a lower-case letter or a hyphen"));
            }
            let name = lines.text(&span);
            let stray = name
                .match_indices('-')
                .map(|(at, _)| at)
                .find(|&at| at == 0 || !name[at + 1..].starts_with(char::is_alphabetic));
            if let Some(at) = stray {
                let fault = lines
                    .fault(span.start + at..span.start + at + 1, "this hyphen joins no two words");
                return Err(fault.expected("letters on both sides of it"));
            }
            if span.len() > LONGEST_NAME {
                return Err(lines
                    .fault(span, "the name is too long")
                    .expected(format!("at most {LONGEST_NAME} characters")));
            }
        }
    }
    Ok(count > 0)
}
