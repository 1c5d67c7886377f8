//! The first stage: the form of the file, which says where its rows and cells are.
//!
//! A form is a function that declines a file, refuses it, or cuts it into a [`Table`]. To add one,
//! write that function in a file of its own and list it in [`FORMS`].

mod caption;
mod cells;
mod editor;
mod foreign;
mod grid;
mod lists;
mod page;
mod program;
mod syntax;
mod words;

use page::Claim;
pub(super) use page::Page;

use super::table::Table;
use crate::diagnostic::Diagnostic;

/// The first to claim a file has it, so the most distinctive come first.
const FORMS: [fn(&Page) -> Claim; 7] = [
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
    FORMS.iter().find_map(|form| form(page)).unwrap_or_else(|| words::read(page))
}
