//! The innermost lists of a paste, each as a row of labels with its name.

use crate::lists::keys::{calls_pieces, names_piece, names_rule, series};
use crate::lists::schema::Schema;
use crate::lists::source::Word;
use crate::lists::syntax::{Group, Item};
use crate::lists::table::{Order, arranged};
use crate::words::parts_of;

/// A group that holds only labels.
pub(super) struct List<'a> {
    pub(super) item: &'a Item,
    pub(super) name: Option<&'a Word>,
    pub(super) cells: Vec<Word>,
    pub(super) depth: usize,
    /// Where the group starts that holds this list and its like.
    pub(super) parent: Option<usize>,
    pub(super) called: Called,
    /// The order of the sides, if keys such as `top` give it. The cells are in the puzzle's own.
    pub(super) order: Option<Order>,
}

/// What the keys round a list call it. The last is the likeliest to be the pieces.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Called {
    Rule,
    #[default]
    Nothing,
    Pieces,
}

/// What a list takes from the groups round it.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    depth: usize,
    name: Option<&'a Word>,
    parent: Option<usize>,
    called: Called,
}

/// Whether an item is known to stand for one side, or may be a whole piece.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    OneSide,
    Unknown,
}

/// A word, or a label in fields: `("cat", HEAD)`, `Head(Cat)`, `{kind: cat, half: top}`. A list of
/// three or more is a piece, unless it is known to stand for one side.
fn label(item: &Item, meaning: Meaning, schema: &dyn Schema) -> Option<Word> {
    let Some(group) = item.group() else { return item.word().cloned() };
    let is_long = group.items.len() > if schema.has_halves() { 2 } else { 1 };
    if !group.is_closed || group.items.is_empty() || is_long && meaning == Meaning::Unknown {
        return None;
    }
    let mut words: Vec<Word> = group.callee.iter().cloned().collect();
    for field in &group.items {
        words.push(field.word()?.clone());
    }
    let span = words[0].span.start..group.span.end;
    if is_long {
        // A mark is found only at an end of a label.
        words.sort_by_key(|word| schema.is_mark(&word.text));
    }
    Some(Word { span, ..Word::joined(&words) })
}

/// Commas part the labels if there are any. Otherwise blanks do.
fn labels(items: &[&Item], meaning: Meaning, schema: &dyn Schema) -> Option<Vec<Word>> {
    let has_commas = items.iter().any(|item| item.follows_comma);
    let goes_on = |_: &&Item, next: &&Item| has_commas && !next.follows_comma && next.key.is_none();
    let mut labels = Vec::new();
    for run in items.chunk_by(goes_on) {
        // In `Edge { .. }` the word only names a type.
        let parts = match run {
            [.., last] if last.group().is_some() => std::slice::from_ref(last),
            _ => run,
        };
        // Where a label has no parts, a pair is two labels.
        if let [only] = parts
            && let Some(pair) =
                only.group().filter(|group| group.items.len() == 2 && group.items[0].key.is_none())
            && !schema.has_halves()
        {
            labels.extend([pair.items[0].word()?.clone(), pair.items[1].word()?.clone()]);
            continue;
        }
        let words = parts.iter().map(|item| label(item, meaning, schema));
        let word = Word::joined(&words.collect::<Option<Vec<Word>>>()?);
        labels.push(with_key_as_part(word, run[0], schema));
    }
    Some(labels)
}

/// In `cat:head`, a colon without blanks is part of the label.
fn with_key_as_part(word: Word, item: &Item, schema: &dyn Schema) -> Word {
    let Some(key) = &item.key else { return word };
    let touches = !key.is_quoted && !word.is_quoted && key.span.end + 1 == word.span.start;
    let has_mark = [key, &word].iter().any(|part| schema.is_mark(&part.text));
    if !touches || !has_mark {
        return word;
    }
    Word::bare(format!("{}:{}", key.text, word.text), key.span.start..word.span.end)
}

/// The labels of a list that is known to hold nothing else. It may have a list for each side of a board.
pub(crate) fn all_labels(group: &Group, schema: &dyn Schema) -> Option<Vec<Word>> {
    let has_keys = |group: &Group| group.items.iter().any(|item| item.key.is_some());
    // Keys such as `top` and `left` say nothing of the direction along a side.
    if !group.is_closed || group.items.is_empty() || has_keys(group) {
        return None;
    }
    // A list of two is a label in two parts.
    let is_side =
        |item: &Item| item.group().is_some_and(|side| side.items.len() > 2 && !has_keys(side));
    if group.items.iter().all(is_side) {
        let sides = group.items.iter().map(|side| all_labels(side.group()?, schema));
        return sides.collect::<Option<Vec<_>>>().map(|sides| sides.concat());
    }
    let items: Vec<&Item> = group.items.iter().collect();
    labels(&items, Meaning::OneSide, schema)
}

pub(super) fn find<'a>(items: &'a [Item], schema: &dyn Schema) -> Vec<List<'a>> {
    let mut lists = Vec::new();
    visit(items, Context::default(), schema, &mut lists);
    lists
}

fn groups_in(items: &[Item]) -> usize {
    items.iter().filter_map(Item::group).count()
}

fn own_name(items: &[Item]) -> Option<&Word> {
    items.iter().filter(|item| names_piece(item.key())).find_map(Item::word)
}

fn visit<'a>(
    items: &'a [Item],
    outer: Context<'a>,
    schema: &dyn Schema,
    lists: &mut Vec<List<'a>>,
) {
    // `Card("a", [..])` and `{"id": 1, "edges": [..]}` hold one piece, and name it.
    let is_wrapper = outer.depth > 0 && (groups_in(items) == 1 || own_name(items).is_some());
    let first_word = || items.iter().filter(|item| item.key.is_none()).find_map(Item::word);
    let name = own_name(items).or(outer.name).or_else(first_word).filter(|_| is_wrapper);
    // Outside all brackets, a key such as `tiles:` goes on for the lists on the lines below it.
    let mut last_called = outer.called;
    for item in items {
        let Some(group) = item.group() else { continue };
        let goes_on = outer.depth == 0 && item.key.is_none() && last_called == Called::Pieces;
        last_called = if goes_on { last_called } else { called(item, outer.called, schema) };
        let mut context = Context {
            depth: outer.depth + 1,
            name: name.or(item.key.as_ref()),
            parent: outer.parent,
            called: last_called,
        };
        if let Some(list) = as_list(item, group, context, schema) {
            lists.push(list);
            continue;
        }
        if groups_in(&group.items) > 1 {
            // The key of a list of several pieces is no piece's name.
            context.name = None;
            context.parent = Some(group.span.start);
        }
        visit(&group.items, context, schema, lists);
    }
}

fn called(item: &Item, outer: Called, schema: &dyn Schema) -> Called {
    let callee = item.callee().filter(|_| outer == Called::Nothing);
    match item.key.as_ref().or(callee) {
        Some(key) if item.key.is_some() && calls_pieces(&key.text) => Called::Pieces,
        Some(key) if names_rule(&key.text, schema) => Called::Rule,
        _ => outer,
    }
}

fn as_list<'a>(
    item: &'a Item,
    group: &'a Group,
    context: Context<'a>,
    schema: &dyn Schema,
) -> Option<List<'a>> {
    let keys: Vec<&str> = group.items.iter().map(Item::key).collect();
    let items: Vec<&Item> = group.items.iter().collect();
    let mut order = None;
    let cells = if let Some(places) = (schema.side_names().places)(&keys) {
        let first_key = items[places[0]].key.as_ref()?;
        order = Some(Order::of_columns(&places, first_key.span.clone()));
        let sides = arranged(&items, &places);
        sides.iter().map(|side| label(side, Meaning::OneSide, schema)).collect::<Option<_>>()?
    } else {
        let meaning =
            if holds_sides(item, group, schema) { Meaning::OneSide } else { Meaning::Unknown };
        labels(&label_items(&items, &keys, schema), meaning, schema)?
    };
    if !group.is_closed || cells.is_empty() {
        return None;
    }
    Some(List {
        item,
        name: own_name(&group.items).or(context.name),
        cells,
        depth: context.depth,
        parent: context.parent,
        called: context.called,
        order,
    })
}

/// Those of a list's `items` that can be labels, where no keys name the sides.
fn label_items<'a>(items: &[&'a Item], keys: &[&str], schema: &dyn Schema) -> Vec<&'a Item> {
    if let Some(places) = series(keys, schema).filter(|_| !keys.contains(&"")) {
        return arranged(items, &places);
    }
    let unkeyed = keys.iter().filter(|key| key.is_empty()).count();
    let is_aside = |item: &Item| {
        // In `Card(a, b, c, d, image = x)`, the labels are the arguments without a name.
        let is_extra = schema.is_piece_length(unkeyed) && item.key.is_some();
        is_extra || names_piece(item.key()) || names_rule(item.key(), schema)
    };
    let is_label =
        |item: &&Item| item.group().is_some() || item.word().is_some() && !is_aside(item);
    items.iter().copied().filter(is_label).collect()
}

/// Objects under `edges` are sides, whereas bare lists there may be the pieces of the rim.
fn holds_sides(item: &Item, group: &Group, schema: &dyn Schema) -> bool {
    let is_object = |side: &Item| {
        side.group().is_some_and(|side| side.items.iter().all(|field| field.key.is_some()))
    };
    parts_of(item.key()).last().is_some_and(|word| word == "edges" || word == "sides")
        && schema.is_piece_length(group.items.len())
        && group.items.iter().all(is_object)
}
