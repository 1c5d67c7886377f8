//! Cells between commas, semicolons or tabs, with blanks inside them: `red head, blue tail, ...`.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::satisfy;
use nom::combinator::recognize;
use nom::multi::separated_list0;
use nom::{IResult, Offset, Parser};

use super::caption;
use super::page::{Claim, Page};
use crate::text::{Span, token};
use crate::tiles::assumption::{Assumption, Form};
use crate::tiles::read::source::{Source, Word};
use crate::tiles::read::table::{Table, commonest};

fn divides(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '\u{ff0c}')
}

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

pub(super) fn read(page: &Page) -> Claim {
    let has_dividers = page.lines.iter().any(|line| page.content(line).contains(divides));
    (page.plain_pieces.is_none() && has_dividers).then_some(())?;
    let mut remarks = Vec::new();
    let rows = caption::rows(page, |span| {
        let remark = page.source.text[span.clone()].find(" //").unwrap_or(span.len());
        remarks.extend(Some(span.start + remark..span.end).filter(|remark| !remark.is_empty()));
        match cut(page.source, span.start..span.start + remark, divides) {
            // A title or a size may do without dividers.
            cells if cells.len() == 1 => page.source.words(cells[0].span.clone()),
            cells => cells,
        }
    });
    let rows = rows.ok()?;
    let (usual, count) = commonest(rows.iter().map(|row| row.cells.len()))?;
    let pieces = rows.iter().filter(|row| row.cells.len() == usual);
    let with_blanks = pieces
        .filter(|row| row.cells.iter().any(|cell| !cell.is_quoted && cell.text.contains(' ')));
    // One blank in place of a comma is a typo, and would leave its row short.
    (usual >= 3 && 2 * count > rows.len().saturating_sub(3) && with_blanks.count() > 0).then(|| {
        Ok(Table { assumed: vec![Assumption::Form(Form::Cells)], remarks, ..Table::of(rows) })
    })
}
