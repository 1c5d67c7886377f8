//! The keys beside the pieces of a paste that state rules, a size or hints.

use rotamatch_core::tiles::Pose;

use super::settings::{Given, Settings};
use crate::diagnostic::Diagnostic;
use crate::lists::forms::innermost::all_labels;
use crate::lists::syntax::{Group, Item};
use crate::lists::{Table, Word};
use crate::tiles::document::rules::{OPTION_KEYS, Options, Outline};
use crate::words::parts_of;

/// Gives the `settings` what the keys state. The keys that it cannot use stay unread.
pub(super) fn take(table: &mut Table, settings: &mut Settings) -> Result<(), Diagnostic> {
    let Some(paste) = &table.paste else { return Ok(()) };
    let fields = paste.fields(&table.span());
    let mut stated = Options::default();
    let mut used = Vec::new();
    for &field in &fields {
        if take_rule(field, &mut stated, settings).is_some() {
            used.push(field.span().clone());
        }
    }
    settings.options = settings.options.clone().or(stated);
    for word in settings.pairs.iter().flatten().chain(&settings.frame) {
        settings.source.check(word)?;
    }

    let pieces = table.rows.len();
    if table.usual_length() == 4 {
        if let Some([width, height]) = size(&fields, pieces) {
            let board = width.number().zip(height.number());
            settings.header.options.board =
                board.map(|(across, down)| Outline::Rectangle(across, down));
            settings.header.size_span = Some(width.span.clone());
            used.extend([width.span.clone(), height.span.clone()]);
        }
        let width = match settings.options.board.or(settings.header.options.board) {
            Some(Outline::Rectangle(width, _)) => Some(width),
            _ => Some(pieces.isqrt()).filter(|side| side * side == pieces),
        };
        let lists = fields
            .iter()
            .filter(|field| key_of(field) == "hints")
            .filter_map(|field| field.group());
        for object in lists.flat_map(|list| &list.items).filter_map(Item::group) {
            if let Some(given) = width.and_then(|width| hint(object, width)) {
                settings.header.hints.push(given);
                used.extend(
                    HINT_KEYS
                        .iter()
                        .filter_map(|key| value_of(object, key))
                        .map(|word| word.span.clone()),
                );
            }
        }
    }
    for span in used {
        table.consume(span);
    }
    Ok(())
}

/// A key as a rule line spells it.
fn key_of(item: &Item) -> String {
    parts_of(item.key()).join("-")
}

/// Takes `"no-turn": true`, `border = 0` or `"pairs": [["a", "b"]]`. `None` if the field is no rule.
fn take_rule(field: &Item, stated: &mut Options, settings: &mut Settings) -> Option<()> {
    let key = key_of(field);
    match key.as_str() {
        "frame" if settings.frame.is_empty() => {
            let labels = all_labels(field.group()?, settings)?;
            settings.frame = labels.into_iter().map(free_if_empty).collect();
        }
        "pairs" | "pair" => {
            let pairs: Option<Vec<[Word; 2]>> = field.group()?.items.iter().map(pair).collect();
            settings.pairs.extend(pairs?);
        }
        key if OPTION_KEYS.contains(&key) && !stated.has(key) => {
            let value = match field.word() {
                None if key == "sides" => field.words()?.text,
                None => return None,
                Some(word) => word.text.clone(),
            };
            match value.as_str() {
                "true" | "false" if key == "border" => return None,
                "null" if key == "border" => stated.set(key, "").ok()?,
                value => stated.set(key, value).ok()?,
            }
        }
        _ => return None,
    }
    Some(())
}

fn free_if_empty(word: Word) -> Word {
    let is_null = ["null", "None", "nil", "undefined"].contains(&word.text.as_str());
    if word.text == "." || is_null && !word.is_quoted { Word::bare(".", word.span) } else { word }
}

fn pair(item: &Item) -> Option<[Word; 2]> {
    let [first, second] = &item.group()?.items[..] else { return None };
    Some([first.word()?.clone(), second.word()?.clone()])
}

/// The two fields that give the width and the height of a board of this number of squares.
fn size<'a>(fields: &[&'a Item], squares: usize) -> Option<[&'a Word; 2]> {
    let field =
        |keys: &[&str]| fields.iter().find(|item| keys.contains(&key_of(item).as_str()))?.word();
    let width = field(&["width", "columns", "cols", "w", "m"])?;
    let height = field(&["height", "rows", "h", "n"])?;
    (width.number()?.checked_mul(height.number()?) == Some(squares)).then_some([width, height])
}

const HINT_KEYS: [&str; 3] = ["pos", "piece", "rot"];

fn value_of<'a>(object: &'a Group, key: &str) -> Option<&'a Word> {
    object.items.iter().find(|item| item.key() == key)?.word()
}

/// A hint of eternity2.dev counts its cell row by row and its turns clockwise, all from 0.
fn hint(object: &Group, width: usize) -> Option<Given> {
    let [cell, piece, turn] = HINT_KEYS.map(|key| value_of(object, key));
    let cell_number = cell?.number()?;
    Some(Given {
        piece: piece?.number()?,
        row: cell_number.checked_div(width)?,
        col: cell_number % width,
        pose: Some(Pose::turned(turn?.number()?)),
        piece_span: piece?.span.clone(),
        cell_span: cell?.span.clone(),
    })
}
