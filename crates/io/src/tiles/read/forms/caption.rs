//! A name at the start of a line: `3:`, `Card 3:`, or a list's `3.` or `3)`.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy, space0};
use nom::combinator::{eof, not, opt, peek, recognize};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::page::Page;
use crate::diagnostic::Diagnostic;
use crate::text::{Span, token};
use crate::tiles::read::source::{Line, Word};
use crate::tiles::read::table::Row;

fn caption(input: &str) -> IResult<&str, &str> {
    let name = alt((delimited(char('"'), is_not("\""), char('"')), is_not(":：,;\t\"")));
    let gap = || peek(alt((recognize(satisfy(token::is_separator)), eof)));
    // In `1. 2. 3. 4.` the stops are decimal points.
    let stop = (one_of(".)"), gap(), not((space0, digit1, char('.'), gap())));
    let number = delimited(opt(char('(')), digit1, stop);
    preceded(
        take_while(token::is_separator),
        alt((number, terminated(name, (space0, one_of(":："), gap())))),
    )
    .parse(input)
}

/// The line's name, and where the rest of it is.
fn split(page: &Page, line: &Line) -> Option<(Word, Span)> {
    let (rest, name) = caption(page.content(line)).ok()?;
    let rest = line.content.end - rest.len()..line.content.end;
    let name = Word::bare(name.trim(), line.words[0].span.start.min(rest.start)..rest.start);
    (!name.text.is_empty()).then_some((name, rest))
}

/// A row for each line, of the cells that `cut` finds after the line's name. Colons make names
/// only if about half the lines have one or more; elsewhere a label may end in one.
pub(super) fn rows(
    page: &Page,
    mut cut: impl FnMut(Span) -> Vec<Word>,
) -> Result<Vec<Row>, Diagnostic> {
    let captions: Vec<_> = page.lines.iter().map(|line| split(page, line)).collect();
    let mut names: Vec<&str> = captions.iter().flatten().map(|(name, _)| &*name.text).collect();
    names.sort_unstable();
    names.dedup();
    let ends_in_colon = |rest: &Span| page.source.text[rest.clone()].trim_end().ends_with(':');
    let are_named = names.len() > page.lines.len().saturating_sub(3) / 2
        && (names.len() > 1 || page.settings.states_board() || page.lines.len() == 1)
        && (page.plain_pieces.is_none()
            || names.len() >= page.plain_pieces.unwrap_or(0)
                && !captions.iter().flatten().any(|(_, rest)| ends_in_colon(rest)));
    if !are_named {
        page.refuse_unknown_keys(page.lines)?;
    }
    let (mut rows, mut waiting) = (Vec::new(), None);
    for (line, caption) in page.lines.iter().zip(captions) {
        let (name, rest) = match caption.filter(|_| are_named) {
            Some((name, rest)) => (Some(name), rest),
            None => (waiting.take(), line.content.clone()),
        };
        match cut(rest) {
            // A name on a line of its own belongs to the next line.
            cells if cells.is_empty() => waiting = name,
            cells => rows.push(Row { line: line.number, name, cells }),
        }
    }
    Ok(rows)
}
