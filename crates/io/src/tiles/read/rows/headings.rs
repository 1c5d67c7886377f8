//! What stands above the pieces: titles, the names of columns, and lines of numbers.

use std::collections::HashMap;

use super::names;
use crate::text::token::looks_numeric;
use crate::tiles::assumption::Assumption;
use crate::tiles::read::settings::Settings;
use crate::tiles::read::table::{Row, Table, shape_with};
use crate::tiles::rules::{Outline, SideOrder};

/// Only so many headings are weighed against the whole board, which keeps the time linear.
const MOST_WEIGHED: usize = 16;

const NAME_HEADS: [&str; 10] =
    ["id", "name", "piece", "card", "tile", "no", "no.", "nr", "number", "index"];

enum Heading {
    /// Counts or a size, which mean something only once the pieces are known.
    Numbers,
    Title,
    /// The order of the sides if it gives one, and the other columns, that of the names first.
    Columns(Option<SideOrder>, Vec<usize>),
}

struct Judge<'a> {
    settings: &'a Settings<'a>,
    usual: usize,
    /// For each label, the last row that shows it.
    last_rows: HashMap<&'a str, usize>,
    rows: &'a [Row],
}

/// Takes the headings out of the table, and returns those that are numbers.
pub(super) fn take(table: &mut Table, settings: &Settings) -> Vec<Row> {
    let rows = &table.rows;
    let last_rows = (0..).zip(rows).flat_map(|(at, row)| row.texts().map(move |text| (text, at)));
    let judge =
        Judge { settings, usual: table.usual_length(), last_rows: last_rows.collect(), rows };
    let headings: Vec<Heading> =
        (0..rows.len().saturating_sub(1)).map_while(|at| judge.heading(at)).collect();

    let usual = judge.usual;
    let (mut numbers, mut other_columns) = (Vec::new(), Vec::new());
    for (row, heading) in table.rows.drain(..headings.len()).zip(headings) {
        match heading {
            Heading::Numbers => numbers.push(row),
            Heading::Title => table.assumed.push(Assumption::Title(row.line)),
            Heading::Columns(order, others) => {
                (table.header.sides, other_columns) = (table.header.sides.or(order), others);
                table.assumed.push(Assumption::SideNames(row.line));
            }
        }
    }
    if let [names, notes @ ..] = &other_columns[..] {
        for row in table.rows.iter_mut().filter(|row| row.cells.len() == usual) {
            notes.iter().rev().for_each(|&column| _ = row.cells.remove(column));
        }
        names::take(table, names - notes.iter().filter(|&note| note < names).count());
    }
    numbers
}

impl Judge<'_> {
    fn heading(&self, at: usize) -> Option<Heading> {
        let row = &self.rows[at];
        let is_piece_long = row.cells.len() == self.usual;
        let is_size =
            || matches!(Vec::from_iter(row.texts()).join(" ").parse(), Ok(Outline::Rectangle(..)));
        if row.name.is_none()
            && (!is_piece_long && row.cells.len() <= 3 && row.numbers().is_some() || is_size())
        {
            return Some(Heading::Numbers);
        }
        let own_words = row.texts().filter(|text| self.last_rows[text] == at).count();
        let has_only_own_words = !looks_numeric(&row.cells[0].text)
            && row.texts().all(|text| looks_numeric(text) || self.last_rows[text] == at);
        let is_one_too_many = || !self.fill(at) && self.fill(at + 1);
        let is_needed = || self.settings.states_board() && self.fill(at);
        if let Some(columns) = self.columns(row)
            && (own_words >= 2 && !is_needed() || is_one_too_many())
        {
            return Some(columns);
        }
        let is_title = if is_piece_long {
            let is_prose = !row.texts().any(looks_numeric);
            let mut below = self.rows[at + 1..].iter().flat_map(Row::texts);
            has_only_own_words
                && at < MOST_WEIGHED
                && (is_one_too_many() || is_prose && !self.fill(at) && below.all(looks_numeric))
        } else {
            has_only_own_words
                || 2 * own_words > row.cells.len() && row.numbers().is_none() && self.fill(at + 1)
        };
        is_title.then_some(Heading::Title)
    }

    /// Whether the rows from `first` on, as far as they are as long as pieces, fill a board.
    fn fill(&self, first: usize) -> bool {
        let names = usize::from(shape_with(self.usual).is_none());
        let rows = self.rows[first..].iter().filter(|row| row.cells.len() == self.usual);
        first <= MOST_WEIGHED && self.settings.is_filled_by(rows.map(|row| &row.cells[names..]))
    }

    /// `N S W E`, `id, top, right, bottom, left` or `edge 1, edge 2, edge 3`.
    fn columns(&self, row: &Row) -> Option<Heading> {
        let texts: Vec<String> = row.texts().map(str::to_lowercase).collect();
        let side_of = |text: &'_ String| {
            text.split([' ', '_']).find(|word| SideOrder::is_side(word)).map(str::to_owned)
        };
        let sides: Vec<String> = texts.iter().filter_map(side_of).collect();
        if let Some(order) = SideOrder::named(&sides) {
            let mut others =
                Vec::from_iter((0..texts.len()).filter(|&at| side_of(&texts[at]).is_none()));
            others.sort_by_key(|&at| !NAME_HEADS.contains(&texts[at].as_str()));
            others.get_mut(1..).unwrap_or_default().sort_unstable();
            match self.usual {
                usual if usual == texts.len() => {
                    return Some(Heading::Columns(Some(order), others));
                }
                // Empty cells are gone: that over the names, or those of a column of notes.
                5 if others.len() <= 2 && others.first().is_none_or(|&names| names == 0) => {
                    return Some(Heading::Columns(Some(order), vec![0]));
                }
                _ if others.len() <= 1 => return Some(Heading::Columns(Some(order), Vec::new())),
                _ => {}
            }
        }
        (texts.len() == self.usual).then_some(())?;
        let names = NAME_HEADS.contains(&texts[0].as_str()).then_some(0);
        let heads = &texts[names.map_or(0, |_| 1)..];
        let is_numbered_side = |text: &String| {
            let stem = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '_');
            stem.len() < text.len() && ["edge", "side"].contains(&stem)
        };
        (shape_with(heads.len()).is_some()
            && (names.is_some() || heads.iter().all(is_numbered_side)))
        .then_some(Heading::Columns(None, Vec::from_iter(names)))
    }
}
