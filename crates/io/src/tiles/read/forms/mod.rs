//! The first stage: the form of the file, which says where its rows and cells are.
//!
//! A form is a function that declines a file, refuses it, or cuts it into a [`Table`]. To add one,
//! write that function in a file of its own and list it in [`FORMS`].

mod bullets;
mod caption;
mod cells;
mod editor;
mod fields;
mod foreign;
mod grid;
mod lists;
mod page;
mod plain;
mod program;
mod syntax;

use page::Claim;
pub(super) use page::Page;

use super::accounts::{Accounts, Owner};
use super::source::Word;
use super::table::Table;
use crate::diagnostic::Diagnostic;
use crate::tiles::assumption::{Assumption, Form};

/// The first to claim a file has it, so the most distinctive come first.
const FORMS: [fn(&Page) -> Claim; 8] = [
    plain::stated,
    foreign::markup,
    editor::read,
    program::read,
    foreign::pixels,
    foreign::drawn_cards,
    grid::read,
    cells::read,
];

/// A file that no form claims is words, a piece to a line.
pub(super) fn table(page: &Page) -> Result<Table, Diagnostic> {
    let lines = bullets::without(page.lines).filter(|_| !page.settings.states_all());
    let page = &lines.as_ref().map_or(*page, |lines| Page::new(page.source, page.settings, lines));
    let mut table =
        FORMS.iter().find_map(|form| form(page)).unwrap_or_else(|| plain::read(page))?;
    if !table.assumed.contains(&Assumption::Form(Form::Program)) {
        table.accounts = accounts_of_lines(page, &table);
    }
    Ok(table)
}

/// An entry for each cell and name, and for each word of the lines that is in none.
fn accounts_of_lines(page: &Page, table: &Table) -> Accounts {
    let cells = table.rows.iter().flat_map(|row| {
        row.name.iter().chain(&row.cells).map(|word| (word.clone(), Owner::Line(row.line)))
    });
    let mut values = Vec::from_iter(cells);
    let mut covered = Vec::from_iter(
        values.iter().map(|(word, _)| word.span.clone()).chain(table.remarks.iter().cloned()),
    );
    covered.sort_by_key(|span| span.start);
    for line in page.lines {
        let is_uncovered = |word: &&Word| {
            let before = covered.partition_point(|span| span.start < word.span.end);
            before == 0 || covered[before - 1].end <= word.span.start
        };
        values.extend(
            line.words
                .iter()
                .filter(is_uncovered)
                .map(|word| (word.clone(), Owner::Line(line.number))),
        );
    }
    Accounts::new(values)
}
