//! The reader of puzzle files. [`lists`](crate::lists) finds the pieces, and this module makes them
//! a puzzle:
//!
//! | File | Reads |
//! |---|---|
//! | [`settings`], [`fields`] | The rules that lines and keys state |
//! | [`header`], [`editor`] | The headers and the boards that hobbyists' programs write |
//! | [`reading`] | The puzzle, with a guess for each rule that nothing states |
//! | [`matching`], [`board`], [`rim`], [`sides`] | Each of those guesses |
//!
//! [`each`] reads a puzzle to a line, and [`layout`] reads a board of a puzzle back in.
//!
//! Every guess rests on the file's structure, and never on what happens to solve.

mod board;
pub(super) mod each;
mod editor;
mod fields;
mod header;
pub(crate) mod layout;
mod marks;
mod matching;
mod pairs;
mod reading;
mod rim;
mod schema;
mod settings;
mod sides;
mod stages;
mod warnings;

use super::document::Document;
use super::document::rules::{Options, Rule};
use crate::diagnostic::Diagnostic;
use crate::lists::{Source, Unread};
use crate::text::Spelled;

/// The puzzle in `source`, with `overrides` in place of its own rules.
///
/// # Errors
/// If the file is no puzzle, could be more than one, or has data that is no part of this one.
pub fn read<'a>(
    source: impl Into<Spelled<'a>>,
    overrides: &Options,
) -> Result<Document, Diagnostic> {
    load(source.into(), overrides, Unread::Refuse)
}

pub(super) fn load(
    source: Spelled,
    overrides: &Options,
    unread: Unread,
) -> Result<Document, Diagnostic> {
    let overrides = Options { case_sensitive: source.spelling.case_sensitive, ..overrides.clone() };
    let source = Source::load(source)?;
    stages::run(&source, &overrides, unread).map_err(|fault| fault.or_several_puzzles(&source.text))
}

/// The file of `document`, read again with these `rules` stated. `None` if it is then no puzzle.
pub(super) fn reread(document: &Document, rules: &[Rule]) -> Option<Document> {
    let mut text = document.origin.text.clone();
    let mut options = document.origin.overrides.clone();
    for rule in rules {
        if let Rule::Pair(..) = rule {
            text += &format!("\n{rule}");
            options.set("match", "same").ok()?;
        } else {
            options.set(rule.key(), &rule.value()).ok()?;
        }
    }
    stages::run(&Source::new(text), &options, Unread::Refuse).ok()
}
