//! Cells between commas, semicolons or tabs, with blanks inside them: `red head, blue tail, ...`.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::satisfy;
use nom::combinator::recognize;
use nom::multi::separated_list0;
use nom::{IResult, Offset, Parser};

use super::caption;
use crate::diagnostic::Diagnostic;
use crate::lists::assumption::{Assumption, Form};
use crate::lists::listing::Listing;
use crate::lists::schema::Schema;
use crate::lists::source::{Source, Word};
use crate::lists::table::{Row, Table, commonest};
use crate::text::{Span, token};

/// The stretches between the characters that `divides` picks. Quotes keep a stretch together.
fn stretches(input: &str, divides: fn(char) -> bool) -> IResult<&str, Vec<&str>> {
    let blanks = || take_while(move |c| token::is_separator(c) && !divides(c));
    let in_quotes = recognize((blanks(), token::quoted_cell, take_till(divides)));
    separated_list0(satisfy(divides), alt((in_quotes, take_till(divides)))).parse(input)
}

/// The cells at `span` that are not empty.
pub(super) fn cut(source: &Source, span: Span, divides: fn(char) -> bool) -> Vec<Word> {
    let cell = |stretch: &str| {
        let start = source.text.offset(stretch);
        let words = source.words(start..start + stretch.len());
        (!words.is_empty()).then(|| Word::joined(&words))
    };
    let stretches = stretches(&source.text[span], divides).map(|parsed| parsed.1);
    stretches.unwrap_or_default().into_iter().filter_map(cell).collect()
}

pub(super) fn read(listing: &Listing, schema: &dyn Schema) -> Result<Option<Table>, Diagnostic> {
    let mut contents = listing.lines.iter().map(|line| listing.content(line));
    if listing.plain_pieces.is_some() || !contents.any(|text| text.contains(token::divides_cells)) {
        return Ok(None);
    }
    let rows = caption::rows(listing, schema, |span| {
        let cells = cut(listing.source, span, token::divides_cells);
        match &cells[..] {
            // A title or a size may do without dividers.
            [only] => listing.source.words(only.span.clone()),
            _ => cells,
        }
    });
    let Some(usual) = commonest(rows.iter().map(|row| row.cells.len())) else { return Ok(None) };
    // One blank in place of a comma is a typo, and leaves its row shorter than the usual ones.
    let is_piece_with_blanks = |row: &Row| {
        let has_blank = |cell: &Word| !cell.is_quoted && cell.text.contains(' ');
        row.cells.len() == usual.item && row.cells.iter().any(has_blank)
    };
    let is_most = 2 * usual.count > rows.len().saturating_sub(3);
    if usual.item < 3 || !is_most || !rows.iter().any(is_piece_with_blanks) {
        return Ok(None);
    }
    Ok(Some(Table { assumed: vec![Assumption::Form(Form::Cells)], ..Table::of(rows) }))
}
