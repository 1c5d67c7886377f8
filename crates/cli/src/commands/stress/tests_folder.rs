//! Running a program on a coach's own files.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rotamatch_io::contest::{Grade, Strictness};
use serde_json::{Value, json};
use walkdir::{DirEntry, WalkDir};

use super::program::End;
use super::trial::{Judge, Trial};
use crate::runtime::input;
use crate::runtime::output::{self, name_of};

/// The folders of a Kattis package whose files are wrong on purpose.
const INVALID: [&str; 3] = ["invalid_input", "invalid_answer", "invalid_output"];

/// The inputs in `folder` and below it, by name.
pub(super) fn inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let is_invalid = |entry: &DirEntry| {
        entry.depth() > 0 && INVALID.iter().any(|name| entry.file_name() == *name)
    };
    let entries: Vec<_> = entries
        .filter_entry(|entry| !is_invalid(entry))
        .collect::<Result<_, _>>()
        .with_context(|| format!("cannot read {}", name_of(folder)))?;
    let mut paths: Vec<_> = entries.into_iter().map(|entry| entry.into_path()).collect();
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|ending| ending == "in"));
    ensure!(!paths.is_empty(), "{} has no file that ends in `.in`", name_of(folder));
    Ok(paths)
}

/// A test's input, once it is known to be readable, and any answer file beside it to be right.
fn read(judge: &Judge, path: &Path) -> Result<Vec<u8>> {
    let input = fs::read(path).with_context(|| format!("cannot read {}", name_of(path)))?;
    let check = |answer| {
        let verdict = Strictness::default().check(judge.problem, input[..].into(), answer, None);
        verdict.map_err(|fault| input::blame(&name_of(path), &fault))
    };
    check(std::io::empty().into())?;
    for answer in ["ans", "out"].map(|ending| path.with_extension(ending)) {
        // A package may leave its answer files empty.
        if answer.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            let verdict = check(
                File::open(&answer)
                    .with_context(|| format!("cannot read {}", name_of(&answer)))?
                    .into(),
            )?;
            ensure!(
                verdict.grade == Grade::Accepted,
                "the answer file {} is wrong: {}",
                name_of(&answer),
                verdict.reason
            );
        }
    }
    Ok(input)
}

/// The verdict on each file, which is also printed as it comes unless `is_quiet`, and the first failure.
pub(super) fn run(
    judge: &Judge,
    paths: &[PathBuf],
    is_quiet: bool,
) -> Result<(Vec<Value>, Option<Trial>)> {
    paths.iter().try_for_each(|path| read(judge, path).map(drop))?;
    let mut verdicts = Vec::new();
    let mut failure = None;
    for path in paths {
        let trial = judge.try_on(&fs::read(path)?)?;
        if trial.run.end == End::Interrupted {
            break;
        }
        let verdict = trial.heading();
        let seconds = trial.run.took.as_secs_f64();
        if !is_quiet {
            writeln!(output::Stdout, "{verdict:<20}{seconds:>7.3} s  {}", name_of(path))?;
        }
        verdicts.push(
            json!({ "file": path.to_string_lossy(), "verdict": verdict, "seconds": seconds }),
        );
        failure = failure.or(Some(trial).filter(|trial| !trial.passed()));
    }
    Ok((verdicts, failure))
}
