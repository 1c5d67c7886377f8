//! A name at the start of a line: `3:`, `Card 3:`, or a list's `3.` or `3)`.

use std::collections::HashSet;

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy, space0};
use nom::combinator::{eof, not, opt, peek, recognize};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::lists::listing::Listing;
use crate::lists::schema::Schema;
use crate::lists::source::{Line, Word};
use crate::lists::table::Row;
use crate::text::{Span, token};

/// A line's name, and where the rest of the line is.
struct Caption {
    name: Word,
    rest: Span,
}

fn name(input: &str) -> IResult<&str, &str> {
    let words = alt((delimited(char('"'), is_not("\""), char('"')), is_not(":：,;\t\"")));
    let gap = || peek(alt((recognize(satisfy(token::is_separator)), eof)));
    // In `1. 2. 3. 4.` the stops are decimal points.
    let stop = (one_of(".)"), gap(), not((space0, digit1, char('.'), gap())));
    let number = delimited(opt(char('(')), digit1, stop);
    let before_colon = terminated(words, (space0, one_of(":："), gap()));
    preceded(take_while(token::is_separator), alt((number, before_colon))).parse(input)
}

fn caption(listing: &Listing, line: &Line) -> Option<Caption> {
    let (rest, name) = name(listing.content(line)).ok()?;
    let rest = line.content.end - rest.len()..line.content.end;
    let name = Word::bare(name.trim(), line.words[0].span.start.min(rest.start)..rest.start);
    (!name.text.is_empty()).then_some(Caption { name, rest })
}

/// Colons make names only if about half the lines have one. Elsewhere a label may end in a colon.
fn are_names(captions: &[Option<Caption>], listing: &Listing, schema: &dyn Schema) -> bool {
    let lines = listing.lines.len();
    let names: HashSet<&str> = captions.iter().flatten().map(|found| &*found.name.text).collect();
    let are_usual = names.len() > lines.saturating_sub(3) / 2;
    let are_several = names.len() > 1 || schema.states_size() || lines == 1;
    let Some(plain_pieces) = listing.plain_pieces else { return are_usual && are_several };
    let ends_in_colon =
        |found: &Caption| listing.source.text[found.rest.clone()].trim_end().ends_with(':');
    are_usual
        && are_several
        && names.len() >= plain_pieces
        && !captions.iter().flatten().any(ends_in_colon)
}

/// A row for each line, of the cells that `cut` finds after the line's name.
pub(super) fn rows(
    listing: &Listing,
    schema: &dyn Schema,
    cut: impl Fn(Span) -> Vec<Word>,
) -> Vec<Row> {
    let captions: Vec<_> = listing.lines.iter().map(|line| caption(listing, line)).collect();
    let are_named = are_names(&captions, listing, schema);
    let mut rows = Vec::new();
    // A name on a line of its own belongs to the next line.
    let mut name = None;
    for (line, caption) in listing.lines.iter().zip(captions) {
        let mut rest = line.content.clone();
        if let Some(caption) = caption.filter(|_| are_named) {
            name = Some(caption.name);
            rest = caption.rest;
        }
        let cells = cut(rest);
        if !cells.is_empty() {
            rows.push(Row { line: line.number, name: name.take(), cells });
        }
    }
    rows
}
