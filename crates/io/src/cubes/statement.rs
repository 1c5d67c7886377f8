//! Colored Cubes as the contest tools see it.

use std::io::{self, Read, Write};
use std::rc::Rc;

use rotamatch_core::{Control, cubes};

use super::{Case, kinds, simpler};
use crate::contest::check::{Fault, Tokens, plain_number};
use crate::contest::{Grade, Kind, Statement, strict};
use crate::words::counted;
use crate::{Cases, Diagnostic, Ink};

/// The judge's limits.
pub(super) const MOST_CUBES: usize = 4;
pub(super) const LONGEST_NAME: usize = 24;

pub(super) type Name = Rc<str>;
pub(super) type Data = Vec<[Name; 6]>;

pub(crate) struct Cubes;

impl Statement for Cubes {
    type Case = Case;
    type Data = Data;
    type Truth = usize;

    const KINDS: &[Kind<Data>] = kinds::KINDS;

    fn read<'a>(source: impl Read + Send + 'a) -> Cases<'a, Case> {
        super::read(source)
    }

    fn data(case: &Case) -> Data {
        case.cubes
            .iter()
            .map(|cube| cube.map(|colour| case.names.get(colour).unwrap_or_default().into()))
            .collect()
    }

    fn solve(case: &Case) -> usize {
        cubes::fewest_repaints(&case.cubes)
    }

    fn frame(_: usize) -> [String; 2] {
        [String::new(), "0\n".to_owned()]
    }

    fn write_case(out: &mut dyn Write, cubes: &Data) -> io::Result<()> {
        writeln!(out, "{}", cubes.len())?;
        cubes.iter().try_for_each(|cube| writeln!(out, "{}", cube.join(" ")))
    }

    fn write_answer(out: &mut Vec<u8>, case: &Case) -> io::Result<()> {
        super::write_answer(out, Self::solve(case))
    }

    fn write_explanation(out: &mut Vec<u8>, case: &Case, ink: Ink) -> io::Result<()> {
        super::write_explanation(out, case, &cubes::solve(&case.cubes, &Control::new()), ink)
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
        let (repaints, verb) = (counted(fewest, "repaint"), if fewest == 1 { "is" } else { "are" });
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
            if span.len() > LONGEST_NAME {
                return Err(lines
                    .fault(span, "the name is too long")
                    .expected(format!("at most {LONGEST_NAME} characters")));
            }
        }
    }
    Ok(count > 0)
}
