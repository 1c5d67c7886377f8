//! The reader of puzzle files, in stages:
//!
//! | Stage | Makes |
//! |---|---|
//! | [`source`], [`settings`] | Lines of words; the `key: value` lines are taken out |
//! | [`forms`] | A [`table`] of rows, from plain words, cells, a grid or a program's lists |
//! | [`rows`] | Pieces; titles, headers and names are taken out |
//! | [`reading`] | A puzzle, with a guess for each rule that nothing states |
//!
//! Time and memory are linear in the length of the file.

mod forms;
mod frame;
mod nearby;
mod reading;
mod rows;
mod settings;
mod source;
mod stages;
mod table;
mod ties;

use std::sync::Arc;

pub(super) use nearby::solvable_readings;

use self::reading::Reading;
use self::source::Source;
use super::document::Document;
use super::rules::Options;
use crate::diagnostic::Diagnostic;
use crate::text::Spelled;

/// The puzzle in `source`, with `overrides` in place of its own rules.
///
/// # Errors
/// If the file is no puzzle, or could be more than one.
pub fn read<'a>(
    source: impl Into<Spelled<'a>>,
    overrides: &Options,
) -> Result<Document, Diagnostic> {
    let (source, mut overrides) = (source.into(), overrides.clone());
    overrides.case_sensitive = source.spelling.case_sensitive;
    let (source, overrides) = (Source::load(source)?, &overrides);
    let Reading { document, mut origin, .. } =
        ties::settle(stages::run(&source, overrides)?, &source, overrides);
    origin.phrases = origin.assumed.iter().map(ToString::to_string).collect();
    (origin.text, origin.overrides) = (source.text, overrides.clone());
    Ok(Document { origin: Arc::new(origin), ..document })
}
