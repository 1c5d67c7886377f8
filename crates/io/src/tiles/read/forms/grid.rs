//! A table ruled with bars, as Markdown, wikis and databases print one.

use super::cells;
use super::page::{Claim, Page};
use crate::tiles::assumption::{Assumption, Form};
use crate::tiles::read::source::{Line, Word};
use crate::tiles::read::table::{Row, Table};

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║')
}

pub(super) fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '=' | '+' | ':' | '_' | '\u{2500}'..='\u{257f}') || is_bar(c)
}

/// Whether the line is a horizontal rule, and not a row of labels such as `+` and `-`.
fn is_rule(text: &str) -> bool {
    text.chars().all(|c| is_stroke(c) || c.is_whitespace())
        && ["--", "==", "─", "━", "═", ":-", "-:"].iter().any(|stroke| text.contains(stroke))
}

pub(super) fn read(page: &Page) -> Claim {
    let text = |line: &Line| &page.source.text[line.whole.clone()];
    let is_barred = |line: &Line| text(line).matches(is_bar).nth(1).is_some();
    let barred = page.lines.iter().filter(|line| is_barred(line) || is_rule(text(line))).count();
    let is_walled =
        |line: &Line| text(line).trim().starts_with(is_bar) && text(line).trim().ends_with(is_bar);
    let walled = page.lines.iter().filter(|line| is_walled(line)).count();
    let is_grid = page.lines.iter().any(is_barred)
        && 2 * barred > page.lines.len()
        && page.plain_pieces.is_none_or(|pieces| walled >= pieces && !page.settings.states_frame());
    is_grid.then_some(())?;

    let row = |line: &Line| {
        let mut cells = match is_barred(line) {
            true => cells::cut(page.source, line.whole.clone(), is_bar),
            false => line.words.clone(),
        };
        cells.iter_mut().for_each(without_emphasis);
        (!cells.is_empty()).then(|| Row::new(line.number, cells))
    };
    let rows = page.lines.iter().filter(|line| !is_rule(text(line))).filter_map(row).collect();
    let table = Table { assumed: vec![Assumption::Form(Form::Grid)], ..Table::of(rows) };
    Some(page.refuse_unknown_keys(page.lines).map(|()| table))
}

fn without_emphasis(cell: &mut Word) {
    for mark in ["**", "`"] {
        if let Some(inner) = cell.text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark))
            && !inner.is_empty()
        {
            cell.text = inner.to_owned();
        }
    }
}
