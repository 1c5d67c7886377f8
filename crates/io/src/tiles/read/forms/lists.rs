//! The innermost lists in a program's data, each as a row of labels with its name.

use super::syntax::{Group, Item};
use crate::text::Span;
use crate::tiles::halves::is_known_mark;
use crate::tiles::read::source::Word;
use crate::tiles::read::table::{arranged, shape_with};
use crate::tiles::read::topic::{Topic, is_aside, names_piece};
use crate::tiles::rules::directions;
use crate::words::parts_of;

/// A group that holds only labels.
pub(super) struct List {
    pub(super) name: Option<Word>,
    pub(super) cells: Vec<Word>,
    /// Its depth and its callee, which the pieces of one file share.
    pub(super) setting: (usize, String),
    /// Where the group starts that holds it and its like.
    pub(super) parent: Option<usize>,
    /// What the keys round it call it.
    pub(super) topic: Option<Topic>,
    /// If keys such as `top` put its cells in order: where each was listed, and the first key.
    pub(super) order: Option<(Vec<usize>, Span)>,
    /// Whether it also has keys for a front and a back.
    pub(super) is_cube: bool,
}

/// A word, or a label in fields: `("cat", HEAD)`, `Head(Cat)`, `{kind: cat, half: top}`. A list of
/// three or more is a piece, unless it is known to stand for one side.
fn label(item: &Item, is_side: bool) -> Option<Word> {
    let Some(group) = item.group() else { return item.word().cloned() };
    (group.is_closed && !group.items.is_empty() && (is_side || group.items.len() <= 2))
        .then_some(())?;
    let fields = group.items.iter().map(|item| item.word().cloned());
    let mut words: Vec<Word> =
        group.callee.iter().cloned().map(Some).chain(fields).collect::<Option<_>>()?;
    let span = words[0].span.start..group.span.end;
    // A mark is found only at an end of a label.
    words.sort_by_key(|word| group.items.len() > 2 && is_known_mark(&word.text));
    Some(Word { span, ..Word::joined(&words) })
}

/// The labels of a list that is known to be a frame.
pub(super) fn frame(group: &Group) -> Option<Vec<Word>> {
    let free = |word: Word| match word.text.as_str() {
        "" | "." => Word::bare(".", word.span),
        "null" | "None" | "nil" | "undefined" if !word.is_quoted => Word::bare(".", word.span),
        _ => word,
    };
    // A list of lists has one for each side of the board, unless those are labels in two parts.
    let is_side = |item: &Item| {
        item.group().is_some_and(|side| {
            side.items.len() > 2 && side.items.iter().all(|item| item.key.is_none())
        })
    };
    let words = match group.items.iter().all(is_side) {
        true => group
            .items
            .iter()
            .map(|side| frame(side.group()?))
            .collect::<Option<Vec<_>>>()?
            .concat(),
        // Keys, such as `top` and `left`, say nothing of the direction along a side.
        false if group.items.iter().any(|item| item.key.is_some()) => return None,
        false => labels(&Vec::from_iter(&group.items), true)?,
    };
    Some(words.into_iter().map(free).collect())
        .filter(|words: &Vec<Word>| group.is_closed && !words.is_empty())
}

/// Commas part the labels if there are any; otherwise blanks do.
fn labels(items: &[&Item], are_sides: bool) -> Option<Vec<Word>> {
    let has_commas = items.iter().any(|item| item.follows_comma);
    let runs = items.chunk_by(|_, next| has_commas && !next.follows_comma && next.key.is_none());
    let run_label = |run: &[&Item]| {
        // In `Edge { .. }` the word only names a type.
        let words = match run {
            [.., last] if last.group().is_some() => vec![label(last, are_sides)?],
            _ => run.iter().map(|item| label(item, are_sides)).collect::<Option<_>>()?,
        };
        let mut word = Word::joined(&words);
        // A colon without blanks is part of the label.
        if let Some(key) = run[0].key.as_ref().filter(|key| !key.is_quoted && !word.is_quoted)
            && key.span.end + 1 == word.span.start
            && (is_known_mark(&word.text) || is_known_mark(&key.text))
        {
            word = Word::bare(format!("{}:{}", key.text, word.text), key.span.start..word.span.end);
        }
        Some(word)
    };
    runs.map(run_label).collect()
}

/// What a list takes from the groups round it.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    depth: usize,
    name: Option<&'a Word>,
    parent: Option<usize>,
    topic: Option<Topic>,
}

pub(super) fn find(items: &[Item]) -> Vec<List> {
    let mut lists = Vec::new();
    visit(items, Context::default(), &mut lists);
    lists
}

fn visit<'a>(items: &'a [Item], outer: Context<'a>, lists: &mut Vec<List>) {
    let own_name = items.iter().find(|item| names_piece(item.key())).and_then(Item::word);
    // `Card("a", [..])` and `{"id": 1, "edges": [..]}` hold one piece, and name it.
    let is_wrapper = outer.depth > 0 && (groups_in(items) == 1 || own_name.is_some());
    let name = own_name
        .or(outer.name)
        .or_else(|| items.iter().filter(|item| item.key.is_none()).find_map(Item::word));
    for (item, group) in items.iter().filter_map(|item| Some((item, item.group()?))) {
        let key = item
            .key
            .as_ref()
            .or(group.callee.as_ref().filter(|_| outer.topic.is_none()))
            .map_or("", |key| &key.text);
        let topic = match Topic::of(key) {
            _ if Topic::Pieces.is_in(key) && item.key.is_some() && !Topic::Remark.is_in(key) => {
                Some(Topic::Pieces)
            }
            Some(topic @ (Topic::Remark | Topic::Rule | Topic::Palette))
                if outer.topic != Some(Topic::Pieces) || topic != Topic::Palette =>
            {
                Some(topic)
            }
            _ => outer.topic,
        };
        let context = Context {
            depth: outer.depth + 1,
            name: name.filter(|_| is_wrapper).or(item.key.as_ref()),
            topic,
            ..outer
        };
        match as_list(item, group, context) {
            Some(list) => lists.push(list),
            // The key of a list of several pieces is no piece's name.
            None if groups_in(&group.items) > 1 => visit(
                &group.items,
                Context { name: None, parent: Some(group.span.start), ..context },
                lists,
            ),
            None => visit(&group.items, context, lists),
        }
    }
}

fn groups_in(items: &[Item]) -> usize {
    items.iter().filter_map(Item::group).count()
}

fn as_list(item: &Item, group: &Group, context: Context) -> Option<List> {
    let keys: Vec<&str> = group.items.iter().map(Item::key).collect();
    let name = group.items.iter().find(|item| names_piece(item.key())).and_then(Item::word);
    let places = directions::places(&keys);
    let cells = match &places {
        Some(places) => arranged(&Vec::from_iter(&group.items), places)
            .into_iter()
            .map(|item| label(item, true))
            .collect(),
        None => {
            let is_label = |item: &&Item| {
                let is_other = names_piece(item.key()) || is_aside(item.key());
                !(is_other && item.word().is_some())
                    && (item.word().is_some() || item.group().is_some())
            };
            // Objects under `edges` are sides, whereas bare lists there may be pieces of the rim.
            let are_sides = parts_of(item.key())
                .last()
                .is_some_and(|word| ["edges", "sides"].contains(&word.as_str()))
                && shape_with(group.items.len()).is_some()
                && group.items.iter().all(|side| {
                    side.group()
                        .is_some_and(|side| side.items.iter().all(|field| field.key.is_some()))
                });
            labels(&Vec::from_iter(group.items.iter().filter(is_label)), are_sides)
        }
    };
    let order = places.as_ref().map(|places| {
        let listed =
            places.iter().map(|place| places.iter().filter(|other| *other < place).count());
        (
            listed.collect(),
            group.items[places[0]].key.as_ref().map_or(group.span.clone(), |key| key.span.clone()),
        )
    });
    Some(List {
        name: name.or(context.name).cloned(),
        cells: cells.filter(|cells: &Vec<Word>| group.is_closed && !cells.is_empty())?,
        setting: (
            context.depth,
            group.callee.as_ref().map_or(String::new(), |callee| callee.text.clone()),
        ),
        parent: context.parent,
        topic: context.topic,
        is_cube: order.is_some()
            && ["front", "back"]
                .iter()
                .all(|face| keys.iter().any(|key| parts_of(key).contains(&(*face).to_owned()))),
        order,
    })
}
