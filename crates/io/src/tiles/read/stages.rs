//! The stages in a row: the form of the file, rows of labels, the accounts, a reading of the rules.

use super::forms::{self, Page};
use super::settings::Settings;
use super::source::Source;
use super::{leftover, reading, rows};
use crate::diagnostic::Diagnostic;
use crate::tiles::document::Document;
use crate::tiles::rules::Options;

/// What becomes of data that could change the puzzle, but was not used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leftovers {
    Refuse,
    AsComments,
}

/// The puzzle, and a comment for each thing that was left over.
pub(super) fn run(
    source: &Source,
    overrides: &Options,
    leftovers: Leftovers,
) -> Result<(Document, Vec<String>), Diagnostic> {
    let mut lines = source.lines()?;
    let mut settings = Settings::take(source, &mut lines, overrides)?;
    let mut table = forms::table(&Page::new(source, &settings, &lines))?;
    settings.options = settings.options.or(std::mem::take(&mut table.stated));
    let shape = rows::pieces(&mut table, source, &settings)?;
    match (settings.frame(&table.rows), table.frame.first()) {
        (stated, Some(listed)) if !stated.is_empty() => {
            return Err(source.fault(&listed.span, "`frame` is given twice"));
        }
        (stated, _) => table.frame.extend(stated),
    }
    let (pieces, left) = table.close_accounts(source, &settings.options);
    if let Some(first) = left.first().filter(|_| leftovers == Leftovers::Refuse) {
        return Err(leftover::refusal(first, source).having_read(pieces.as_read()));
    }
    let comments = left.iter().map(leftover::comment).collect();
    Ok((reading::read(pieces, source, &settings, shape)?, comments))
}
