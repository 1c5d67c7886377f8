//! The form of the file, which says where its rows and cells are.
//!
//! A form is a function that declines a file, refuses it, or cuts it into a [`Table`].

mod caption;
mod cells;
mod foreign;
mod grid;
pub(crate) mod innermost;
mod paste;
mod plain;

use super::listing::Listing;
use super::schema::Schema;
use super::table::Table;
use crate::diagnostic::Diagnostic;

/// A form yields `None` if the file is not in it.
type Form = fn(&Listing, &dyn Schema) -> Result<Option<Table>, Diagnostic>;

/// The first form to claim a file has it, so the most distinctive come first.
const FORMS: [Form; 6] =
    [foreign::markup, paste::read, foreign::pixels, foreign::drawn_cards, grid::read, cells::read];

/// A file that no form claims is words, with a piece to a line.
pub(crate) fn cut(listing: &mut Listing, schema: &dyn Schema) -> Result<Table, Diagnostic> {
    if let Some(table) = plain::as_written_by_us(listing, schema) {
        return Ok(table);
    }
    listing.tidy(schema);
    let claim = FORMS.iter().find_map(|form| form(listing, schema).transpose()).transpose()?;
    let mut table = claim.unwrap_or_else(|| plain::read(listing, schema));
    table.first_rule = listing.first_rule;
    Ok(table)
}
