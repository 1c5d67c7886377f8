//! The plain form: a piece to a line, its labels between blanks, commas or semicolons.

use super::caption;
use super::page::{Claim, Page};
use crate::diagnostic::Diagnostic;
use crate::tiles::read::source::{Line, Word};
use crate::tiles::read::table::{Row, Table, shape_with};

/// How programming languages start a remark. Each may also be a label.
fn starts_remark(word: &Word) -> bool {
    let text = word.text.as_str();
    !word.is_quoted
        && (text.starts_with("//") || text.starts_with("/*") || ["--", "%"].contains(&text))
}

pub(super) fn read(page: &Page) -> Result<Table, Diagnostic> {
    let (has_remarks, mut remarks) = (page.plain_pieces.is_none(), Vec::new());
    let rows = caption::rows(page, |span| {
        let mut words = page.source.words(span.clone());
        if let Some(at) = words.iter().position(|word| has_remarks && starts_remark(word)) {
            remarks.push(words[at].span.start..span.end);
            words.truncate(at);
        }
        words
    })?;
    Ok(Table { remarks, ..Table::of(rows) })
}

/// A file that states every rule, and has a line for each cell of its board, needs no guess at all.
pub(super) fn stated(page: &Page) -> Claim {
    page.settings.states_all().then_some(())?;
    let row = |line: &Line| {
        let ends_name = |word: &Word| !word.is_quoted && word.text.ends_with(':');
        let (name, cells) =
            line.words.split_at(line.words.iter().position(ends_name).map_or(0, |at| at + 1));
        let name = (!name.is_empty()).then(|| Word::joined(name)).map(|name| Word {
            text: name.text[..name.text.len() - 1].trim_end().to_owned(),
            ..name
        });
        shape_with(cells.len()).map(|_| Row { line: line.number, name, cells: cells.to_vec() })
    };
    let rows: Vec<Row> = page.lines.iter().map(row).collect::<Option<_>>()?;
    let is_in_brackets = |cell: &Word| !cell.is_quoted && cell.text.contains(['(', '[', '{', '|']);
    let is_plain = page.settings.is_filled_by(rows.iter().map(|row| &row.cells[..]))
        && !rows.iter().flat_map(|row| &row.cells).any(is_in_brackets);
    is_plain.then(|| Ok(Table { is_final: true, ..Table::of(rows) }))
}
