//! What stands above the pieces: titles, the names of columns, and lines of numbers.

use std::collections::HashMap;

use super::columns::Columns;
use crate::text::token::looks_numeric;
use crate::tiles::assumption::Assumption;
use crate::tiles::read::accounts::Role;
use crate::tiles::read::settings::Settings;
use crate::tiles::read::table::{Row, Table, shape_with};
use crate::tiles::rules::Outline;

/// Only so many headings are weighed against the whole board, which keeps the time linear.
const MOST_WEIGHED: usize = 16;

enum Heading {
    /// Counts or a size, which mean something only once the pieces are known.
    Numbers,
    Title,
    Columns(Columns),
}

struct Rows<'a> {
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
    let all = Rows { settings, usual: table.usual_length(), last_rows: last_rows.collect(), rows };
    let headings: Vec<Heading> =
        (0..rows.len().saturating_sub(1)).map_while(|at| all.heading(at)).collect();

    let (mut numbers, mut sizes, mut columns) = (Vec::new(), Vec::new(), None);
    for (row, heading) in
        Vec::from_iter(table.rows.drain(..headings.len())).into_iter().zip(headings)
    {
        match heading {
            Heading::Numbers => numbers.push(row),
            Heading::Columns(found) if columns.is_none() => {
                table.accounts.assign(&row.span(), Role::Rule);
                table.assumed.push(Assumption::SideNames(row.line));
                columns = Some((found, row.span()));
            }
            _ => {
                table.assumed.push(Assumption::Title(row.line));
                sizes.extend(size_in(&row));
            }
        }
    }
    if let Some((columns, span)) = columns {
        columns.apply(table);
        let listed = columns
            .labels
            .iter()
            .map(|place| columns.labels.iter().filter(|other| *other < place).count());
        table.order = columns.is_ordered.then(|| (listed.collect(), span));
    }
    if numbers.is_empty() && table.usual_length() == 4 && !settings.states_board() {
        numbers.extend(sizes.pop());
    }
    numbers
}

/// The `6x4` in a title, unless a unit of length follows.
fn size_in(title: &Row) -> Option<Row> {
    let at = title.texts().position(|text| matches!(text.parse(), Ok(Outline::Rectangle(..))))?;
    let is_length = title
        .texts()
        .nth(at + 1)
        .is_some_and(|unit| ["mm", "cm", "in", "inch", "px"].contains(&unit));
    (!is_length).then(|| Row::new(title.line, vec![title.cells[at].clone()]))
}

impl Rows<'_> {
    fn heading(&self, at: usize) -> Option<Heading> {
        let row = &self.rows[at];
        let is_piece_long = row.cells.len() == self.usual;
        let is_needed = || self.settings.states_board() && self.fill(at);
        let is_size =
            || matches!(Vec::from_iter(row.texts()).join(" ").parse(), Ok(Outline::Rectangle(..)));
        if row.name.is_none()
            && (!is_piece_long && row.cells.len() <= 3 && row.numbers().is_some()
                || is_size() && !(is_piece_long && is_needed()))
        {
            return Some(Heading::Numbers);
        }
        let own_words = row.texts().filter(|text| self.last_rows[text] == at).count();
        let has_only_own_words = !looks_numeric(&row.cells[0].text)
            && row.texts().all(|text| looks_numeric(text) || self.last_rows[text] == at);
        let is_one_too_many = || !self.fill(at) && self.fill(at + 1);
        if at < MOST_WEIGHED
            && let Some(columns) = Columns::headed_by(row, &self.rows[at + 1..], self.usual)
            && (own_words >= 2 && !is_needed() || is_one_too_many())
        {
            return Some(Heading::Columns(columns));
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
}
