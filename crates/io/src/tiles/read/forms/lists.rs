//! The innermost lists in a program's data, each as a row of labels with its name.

use super::syntax::{Group, Item, Value};
use crate::tiles::halves::is_known_mark;
use crate::tiles::read::source::Word;
use crate::tiles::rules::SideOrder;

const NAME_KEYS: [&str; 6] = ["id", "name", "number", "label", "piece", "index"];
const PIECES_KEYS: [&str; 4] = ["pieces", "tiles", "cards", "deck"];

/// A group that holds only labels.
pub(super) struct List {
    pub(super) name: Option<Word>,
    pub(super) cells: Vec<Word>,
    /// Its depth and its callee, which the pieces of one file share.
    pub(super) setting: (usize, String),
    /// Whether it stands under a key such as `pieces`.
    pub(super) is_announced: bool,
    /// Whether keys such as `top` put its cells in order.
    pub(super) has_side_keys: bool,
}

pub(super) fn has_key(item: &Item, keys: &[&str]) -> bool {
    item.key
        .as_ref()
        .is_some_and(|key| keys.iter().any(|known| known.eq_ignore_ascii_case(&key.text)))
}

pub(super) fn word_of(item: &Item) -> Option<&Word> {
    match &item.value {
        Value::Word(word) => Some(word).filter(|word| !word.text.is_empty()),
        Value::Group(_) => None,
    }
}

/// A word, or a picture and its half as `("cat", HEAD)` or `Head(Cat)`.
fn label(item: &Item) -> Option<Word> {
    let group = match &item.value {
        Value::Word(word) => return Some(word.clone()),
        Value::Group(group) => group,
    };
    (group.is_closed && (1..=2).contains(&group.items.len())).then_some(())?;
    let half = group.callee.iter().filter(|callee| is_known_mark(&callee.text)).map(Some);
    let words: Option<Vec<&Word>> = half.chain(group.items.iter().map(word_of)).collect();
    Some(Word::joined(&Vec::from_iter(words?.into_iter().cloned())))
}

/// Commas part the labels if there are any; otherwise blanks do.
fn labels(items: &[&Item]) -> Option<Vec<Word>> {
    let has_commas = items.iter().any(|item| item.follows_comma);
    let runs = items.chunk_by(|_, next| has_commas && !next.follows_comma && next.key.is_none());
    let run_label = |run: &[&Item]| {
        // In `Edge { .. }` the word only names a type.
        let words = match run {
            [.., last @ Item { value: Value::Group(_), .. }] => vec![label(last)?],
            _ => run.iter().map(|item| label(item)).collect::<Option<_>>()?,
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
    let labels: Option<Vec<Word>> = runs.map(run_label).collect();
    labels.map(|labels| labels.into_iter().filter(|label| !label.text.is_empty()).collect())
}

/// The labels clockwise, if four keys name the sides.
fn by_side_keys(items: &[&Item]) -> Option<Vec<Word>> {
    let sides = items.iter().filter_map(|&item| Some((item.key.as_ref()?.text.as_str(), item)));
    let (keys, sides): (Vec<&str>, Vec<&Item>) =
        sides.filter(|(key, _)| SideOrder::is_side(key)).unzip();
    let labels = SideOrder::named(&keys)?.clockwise(&sides).into_iter().map(label);
    labels.map(|label| label.filter(|label| !label.text.is_empty())).collect()
}

/// What a list takes from the groups round it.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    depth: usize,
    name: Option<&'a Word>,
    is_announced: bool,
}

pub(super) fn find(items: &[Item]) -> Vec<List> {
    let mut lists = Vec::new();
    visit(items, Context::default(), &mut lists);
    lists
}

fn visit<'a>(items: &'a [Item], outer: Context<'a>, lists: &mut Vec<List>) {
    let groups = items.iter().filter(|item| matches!(item.value, Value::Group(_))).count();
    let own_name = items.iter().find(|item| has_key(item, &NAME_KEYS)).and_then(word_of);
    // `Card("a", [..])` and `{"id": 1, "edges": [..]}` hold one piece, and name it.
    let is_wrapper = outer.depth > 0 && (groups == 1 || own_name.is_some());
    let name = own_name.or(outer.name).or_else(|| items.iter().find_map(word_of));
    for item in items {
        let Value::Group(group) = &item.value else { continue };
        let context = Context {
            depth: outer.depth + 1,
            name: name.filter(|_| is_wrapper).or(item.key.as_ref()),
            is_announced: outer.is_announced || has_key(item, &PIECES_KEYS),
        };
        match as_list(group, context) {
            Some(list) => lists.push(list),
            None if groups_hold_pieces(group) => {
                visit(&group.items, Context { name: None, ..context }, lists)
            }
            None => visit(&group.items, context, lists),
        }
    }
}

/// Whether `group` is a list of several pieces, whose own key is no piece's name.
fn groups_hold_pieces(group: &Group) -> bool {
    group.items.iter().filter(|item| matches!(item.value, Value::Group(_))).nth(1).is_some()
}

fn as_list(group: &Group, context: Context) -> Option<List> {
    let (names, items): (Vec<&Item>, Vec<&Item>) =
        group.items.iter().partition(|item| has_key(item, &NAME_KEYS) && word_of(item).is_some());
    let by_sides = by_side_keys(&items);
    let callee = group.callee.as_ref().map_or(String::new(), |callee| callee.text.clone());
    Some(List {
        name: names.first().and_then(|item| word_of(item)).or(context.name).cloned(),
        has_side_keys: by_sides.is_some(),
        cells: by_sides
            .or_else(|| labels(&items))
            .filter(|cells| group.is_closed && !cells.is_empty())?,
        setting: (context.depth, callee),
        is_announced: context.is_announced,
    })
}
