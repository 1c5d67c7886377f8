//! Eternity II Editor's form: a row of a square board to a line, four numbers to a cell, and
//! brackets round the cells that are locked.

use nom::branch::alt;
use nom::character::complete::{char, digit1, space0};
use nom::combinator::all_consuming;
use nom::multi::{count, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Offset, Parser};

use super::page::{Claim, Page};
use crate::tiles::assumption::{Assumption, Form};
use crate::tiles::read::source::Word;
use crate::tiles::read::table::{Given, Row, Table};
use crate::tiles::rules::{Outline, SideOrder};

/// Each cell's labels, and whether it is locked.
fn board_row(input: &str) -> IResult<&str, Vec<(Vec<&str>, bool)>> {
    let labels = || count(preceded(space0, digit1), 4);
    let locked = delimited((space0, char('[')), labels(), (space0, char(']')));
    let cell = alt((locked.map(|labels| (labels, true)), labels().map(|labels| (labels, false))));
    all_consuming(terminated(many1(cell), space0)).parse(input)
}

pub(super) fn read(page: &Page) -> Claim {
    let side = Some(page.lines.len()).filter(|side| (2..=32).contains(side))?;
    let mut table = Table::default();
    for (row, line) in page.lines.iter().enumerate() {
        let (_, cells) =
            board_row(page.content(line)).ok().filter(|(_, cells)| cells.len() == side)?;
        for (col, (labels, is_locked)) in cells.into_iter().enumerate() {
            let word = |text: &str| {
                let start = page.source.text.offset(text);
                Word::bare(text, start..start + text.len())
            };
            let cells: Vec<Word> = labels.into_iter().map(word).collect();
            if is_locked {
                let spans = [cells[0].span.clone(), cells[0].span.clone()];
                table.hints.push(Given {
                    piece: table.rows.len(),
                    row,
                    col,
                    pose: Some((0, false)),
                    spans,
                });
            }
            table.rows.push(Row::new(line.number, cells));
        }
    }
    // With brackets round every piece, this is a program's list and not a locked board.
    (table.hints.len() < table.rows.len()).then_some(())?;
    table.header.board = Some(Outline::Rectangle(side, side));
    table.header.sides = Some(SideOrder::CLOCKWISE);
    table.size_span = Some(page.lines[0].content.clone());
    table.assumed.push(Assumption::Form(Form::Editor));
    Some(Ok(table))
}
