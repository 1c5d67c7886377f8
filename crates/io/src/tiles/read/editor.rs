//! Eternity II Editor's form: a row of a square board to a line, four numbers to a cell, and
//! brackets round the cells that are locked.

use nom::branch::alt;
use nom::character::complete::{char, digit1, space0};
use nom::combinator::all_consuming;
use nom::multi::{count, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Offset, Parser};
use rotamatch_core::tiles::Pose;

use super::settings::{Given, Header, Settings};
use crate::lists::{Listing, Row, Table, Word};
use crate::tiles::document::assumption::Assumption;
use crate::tiles::document::rules::{Options, Outline, SideOrder};

struct Cell<'a> {
    labels: Vec<&'a str>,
    is_locked: bool,
}

fn board_row(input: &str) -> IResult<&str, Vec<Cell<'_>>> {
    let labels = || count(preceded(space0, digit1), 4);
    let locked = delimited((space0, char('[')), labels(), (space0, char(']')));
    let cell = alt((
        locked.map(|labels| Cell { labels, is_locked: true }),
        labels().map(|labels| Cell { labels, is_locked: false }),
    ));
    all_consuming(terminated(many1(cell), space0)).parse(input)
}

/// `None` if the file is not in this form. Otherwise the `settings` get its board and its hints.
pub(super) fn read(listing: &Listing, settings: &mut Settings) -> Option<Table> {
    let side = listing.lines.len();
    if !(2..=32).contains(&side) {
        return None;
    }
    let word = |text: &str| {
        let start = listing.source.text.offset(text);
        Word::bare(text, start..start + text.len())
    };
    let mut rows = Vec::new();
    let mut hints = Vec::new();
    for (row, line) in listing.lines.iter().enumerate() {
        let (_, cells) = board_row(listing.content(line)).ok()?;
        if cells.len() != side {
            return None;
        }
        for (col, cell) in cells.into_iter().enumerate() {
            let labels: Vec<Word> = cell.labels.into_iter().map(word).collect();
            if cell.is_locked {
                let span = labels[0].span.clone();
                let pose = Some(Pose::default());
                hints.push(Given {
                    piece: rows.len(),
                    row,
                    col,
                    pose,
                    piece_span: span.clone(),
                    cell_span: span,
                });
            }
            rows.push(Row::new(line.number, labels));
        }
    }
    // With brackets round every piece, this is a program's list and not a locked board.
    if hints.len() == rows.len() {
        return None;
    }
    let board = Some(Outline::Rectangle(side, side));
    settings.header = Header {
        options: Options { board, sides: Some(SideOrder::CLOCKWISE), ..Options::default() },
        size_span: Some(listing.lines[0].content.clone()),
        hints,
        assumed: Some(Assumption::EditorBoard),
    };
    let mut table = Table::of(rows);
    table.is_final = true;
    Some(table)
}
