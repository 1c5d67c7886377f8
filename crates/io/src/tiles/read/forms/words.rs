//! The plain form: a piece to a line, its labels between blanks, commas or semicolons.

use super::caption;
use super::page::Page;
use crate::diagnostic::Diagnostic;
use crate::tiles::read::source::Word;
use crate::tiles::read::table::Table;

/// How programming languages start a remark. Each may also be a label.
fn starts_remark(word: &Word) -> bool {
    let text = word.text.as_str();
    !word.is_quoted
        && (text.starts_with("//") || text.starts_with("/*") || ["--", "%"].contains(&text))
}

pub(super) fn read(page: &Page) -> Result<Table, Diagnostic> {
    let has_remarks = page.plain_pieces.is_none();
    let rows = caption::rows(page, |span| {
        let mut words = page.source.words(span);
        words.truncate(
            words.iter().position(|word| has_remarks && starts_remark(word)).unwrap_or(usize::MAX),
        );
        words
    })?;
    Ok(Table::of(rows))
}
