//! The reader of puzzle files, in stages:
//!
//! | Stage | Makes |
//! |---|---|
//! | [`source`], [`settings`] | Lines of words; the `key: value` lines are taken out |
//! | [`forms`] | A [`table`] of rows, from plain words, cells, a grid or a program's lists |
//! | [`rows`] | Pieces; titles, headers and names are taken out |
//! | [`accounts`] | Proof that nothing was dropped, or what is [left over](leftover) |
//! | [`reading`] | A puzzle, with a guess for each rule that nothing states |
//!
//! Every choice rests on the file's structure, never on what happens to solve. Time and memory are
//! about linear in the length of the file.

mod accounts;
mod forms;
mod frame;
pub(super) mod leads;
mod leftover;
mod reading;
mod rows;
mod settings;
mod source;
mod stages;
mod table;
mod topic;

use self::source::Source;
use self::stages::Leftovers;
use super::document::Document;
use super::rules::Options;
use super::write::file;
use crate::diagnostic::Diagnostic;
use crate::text::Spelled;

/// The puzzle in `source`, with `overrides` in place of its own rules.
///
/// # Errors
/// If the file is no puzzle, could be more than one, or has data that is no part of this one.
pub fn read<'a>(
    source: impl Into<Spelled<'a>>,
    overrides: &Options,
) -> Result<Document, Diagnostic> {
    load(source.into(), overrides, Leftovers::Refuse).map(|(document, _)| document)
}

/// The puzzle as it is read, and as a plain file that states every rule. Data for which [`read()`]
/// would refuse the file stands in comments; the number is that of those.
///
/// # Errors
/// If the file is no puzzle, or could be more than one.
pub fn clean<'a>(
    source: impl Into<Spelled<'a>>,
    overrides: &Options,
) -> Result<(Document, String, usize), Diagnostic> {
    let (document, comments) = load(source.into(), overrides, Leftovers::AsComments)?;
    let mut text = Vec::new();
    file::write(&mut text, &document, &comments, true)?;
    Ok((document, String::from_utf8_lossy(&text).into_owned(), comments.len()))
}

fn load(
    source: Spelled,
    overrides: &Options,
    leftovers: Leftovers,
) -> Result<(Document, Vec<String>), Diagnostic> {
    let overrides = Options { case_sensitive: source.spelling.case_sensitive, ..overrides.clone() };
    stages::run(&Source::load(source)?, &overrides, leftovers)
}
