//! What stands beside the pieces in a program's data: rules, a size and hints, and all the rest.

use super::lists;
use super::page::Page;
use super::syntax::{Group, Item};
use crate::tiles::read::accounts::{Accounts, Owner, Role};
use crate::tiles::read::source::Word;
use crate::tiles::read::table::{Given, Table};
use crate::tiles::read::topic::Topic;
use crate::tiles::rules::{OPTION_KEYS, Outline};
use crate::words::parts_of;

/// Enters every value of `items` in the table's accounts, and uses those that give rules.
pub(super) fn take(page: &Page, items: &[Item], table: &mut Table) {
    let mut starts = Vec::from_iter(table.rows.iter().map(|row| row.cells[0].span.start));
    starts.sort_unstable();
    let mut walk =
        Walk { page, starts, values: Vec::new(), fields: Vec::new(), subscripts: Vec::new() };
    walk.visit(items, None, true);
    table.accounts = Accounts::new(walk.values);
    walk.subscripts.iter().for_each(|group| table.accounts.assign(&group.span, Role::Syntax));
    let fields = &walk.fields;
    for field in fields.iter().filter(|field| take_rule(field, table).is_some()).collect::<Vec<_>>()
    {
        table.accounts.assign(field.span(), Role::Rule);
    }
    let width = take_size(fields, table).unwrap_or(table.rows.len().isqrt());
    let hints =
        fields.iter().filter(|field| key_of(field) == "hints").filter_map(|field| field.group());
    for hint in hints.flat_map(|hints| &hints.items).filter_map(Item::group) {
        take_hint(hint, width, table);
    }
}

struct Walk<'p, 'i> {
    page: &'p Page<'p>,
    /// Where the pieces start.
    starts: Vec<usize>,
    values: Vec<(Word, Owner)>,
    /// The items with a key that stand beside the list of pieces, or beside a group round that.
    fields: Vec<&'i Item>,
    /// As in `cards[9][4]` and `deck[0] = …`.
    subscripts: Vec<&'i Group>,
}

impl<'i> Walk<'_, 'i> {
    /// A value belongs to the outermost key that says what it is about, or else to the nearest.
    fn visit(&mut self, items: &'i [Item], key: Option<&'i str>, is_outer: bool) {
        for item in items {
            let own = item.key.as_ref().or(item.group().and_then(|group| group.callee.as_ref()));
            let is_known = key.is_some_and(|key| {
                matches!(Topic::of(key), Some(Topic::Remark | Topic::Rule | Topic::Palette))
            });
            let key = own.map(|own| own.text.as_str()).filter(|_| !is_known).or(key);
            self.fields.extend(Some(item).filter(|_| is_outer && item.key.is_some()));
            if let Some(word) = item.word() {
                let owner = key
                    .map_or(Owner::Line(self.page.line_number(word.span.start)), |key| {
                        Owner::Key(key.to_owned())
                    });
                self.values.push((word.clone(), owner));
            }
            let Some(group) = item.group() else { continue };
            let [first, end] = [group.span.start, group.span.end]
                .map(|at| self.starts.partition_point(|&start| start < at));
            let (before, after) = (
                &self.page.source.text[..group.span.start],
                &self.page.source.text[group.span.end..],
            );
            let touches = group.callee.is_some() || before.ends_with(']') || after.starts_with('[');
            let is_subscript = group.items.len() == 1
                && touches
                && self.page.source.text[group.span.clone()].starts_with('[');
            self.subscripts.extend(Some(group).filter(|_| is_subscript && first == end));
            // A remark in brackets goes on with its line.
            let is_prose = key.is_none()
                && self.page.source.text[group.span.clone()].starts_with('(')
                && first == end;
            let key = if first < end { None } else { key };
            self.visit(
                &group.items,
                key.or(Some("").filter(|_| !is_prose)),
                is_outer && end - first == self.starts.len(),
            );
        }
    }
}

/// A key as a rule line spells it.
fn key_of(item: &Item) -> String {
    parts_of(item.key()).join("-")
}

/// `"no-turn": true`, `border = 0`, or `"pairs": [["a", "b"]]`.
fn take_rule(field: &Item, table: &mut Table) -> Option<()> {
    let key = key_of(field);
    if key == "frame" && table.frame.is_empty() {
        return lists::frame(field.group()?).map(|frame| table.frame = frame);
    }
    if key == "pairs" || key == "pair" {
        let pair = |item: &Item| match &item.group()?.items[..] {
            [a, b] => Some([a.word()?.clone(), b.word()?.clone()]),
            _ => None,
        };
        return field
            .group()?
            .items
            .iter()
            .map(pair)
            .collect::<Option<Vec<_>>>()
            .map(|pairs| table.pairs.extend(pairs));
    }
    let value = match field.group() {
        Some(group) if key == "sides" => {
            Word::joined(
                &group
                    .items
                    .iter()
                    .map(|item| item.word().cloned())
                    .collect::<Option<Vec<_>>>()
                    .filter(|words| !words.is_empty())?,
            )
            .text
        }
        _ => field.word()?.text.clone(),
    };
    let value = match value.as_str() {
        "true" | "false" if key == "border" => None,
        "null" if key == "border" => Some(""),
        value => Some(value),
    };
    let mut stated = table.stated.clone();
    (OPTION_KEYS.contains(&key.as_str()) && stated.set(&key, value?) == Ok(false))
        .then(|| table.stated = stated)
}

/// The width of a board of squares that two fields give.
fn take_size(fields: &[&Item], table: &mut Table) -> Option<usize> {
    let field =
        |keys: &[&str]| fields.iter().find(|item| keys.contains(&key_of(item).as_str()))?.word();
    let (width, height) =
        (field(&["width", "columns", "cols", "w", "m"])?, field(&["height", "rows", "h", "n"])?);
    let (across, down) = (width.number()?, height.number()?);
    (across.checked_mul(down) == Some(table.rows.len()) && table.usual_length() == 4)
        .then_some(())?;
    (table.header.board, table.size_span) =
        (Some(Outline::Rectangle(across, down)), Some(width.span.clone()));
    [width, height].into_iter().for_each(|size| table.accounts.assign(&size.span, Role::Rule));
    Some(across)
}

/// eternity2.dev's `{"pos", "piece", "rot"}`: the cell row by row, all from 0, and turns clockwise.
fn take_hint(hint: &Group, width: usize, table: &mut Table) -> Option<()> {
    let field = |key: &str| hint.items.iter().find(|item| item.key() == key)?.word();
    let (cell, piece, turn) = (field("pos")?, field("piece")?, field("rot")?);
    let width = match table.stated.board {
        Some(Outline::Rectangle(width, _)) => width,
        _ => Some(width)
            .filter(|&width| table.size_span.is_some() || width * width == table.rows.len())?,
    };
    (table.usual_length() == 4 && width > 0).then_some(())?;
    let (row, col, pose) =
        (cell.number()? / width, cell.number()? % width, Some((turn.number()?, false)));
    table.hints.push(Given {
        piece: piece.number()?,
        row,
        col,
        pose,
        spans: [piece.span.clone(), cell.span.clone()],
    });
    [cell, piece, turn].into_iter().for_each(|word| table.accounts.assign(&word.span, Role::Rule));
    Some(())
}
