//! Finds what no stage used in the tree of a paste.
//!
//! A *holder* is an item that holds a piece. Its key, its callee and the declaration before it are
//! syntax. Everything else is left over, and what it is depends on where it stands:
//!
//! ```text
//! title = "Cats"                  a field
//! const cards = Game(3, 3,        a declaration, and values before the pieces
//!   Card(a, b, c, d, image = x),  a column
//!   spare,                        a value among the pieces
//! ) * 2                           an operation
//! ```

use std::collections::{BTreeMap, HashSet};

use super::leftover::{Leftover, Subject, Used};
use crate::lists::source::{Source, Word};
use crate::lists::syntax::{Group, Item, Paste};
use crate::lists::table::Table;
use crate::text::token::is_amount;

struct Walk<'a> {
    source: &'a Source,
    used: &'a Used,
    /// Where each piece starts, in order.
    starts: Vec<usize>,
    labels: HashSet<&'a str>,
    /// The names by which a program can refer to the list of pieces.
    list_names: HashSet<&'a str>,
    columns: BTreeMap<String, Vec<Word>>,
    found: Vec<Leftover>,
}

pub(super) fn find(paste: &Paste, table: &Table, used: &Used, source: &Source) -> Vec<Leftover> {
    let mut starts: Vec<usize> = table.rows.iter().map(|row| row.span().start).collect();
    starts.sort_unstable();
    let mut walk = Walk {
        source,
        used,
        starts,
        labels: table.cells().map(|cell| cell.text.as_str()).collect(),
        list_names: HashSet::new(),
        columns: BTreeMap::new(),
        found: Vec::new(),
    };
    for line in paste.items.chunk_by(|a, b| source.are_on_one_line(a.span().end, b.start())) {
        if line.iter().any(|item| walk.pieces_in(item) > 0) {
            walk.beside_pieces(line, None);
        } else {
            walk.line_without_pieces(line);
        }
    }
    walk.find_operations_by_name(&paste.items);
    for (key, values) in walk.columns {
        walk.found.push(Leftover::new(Subject::Column(key), values));
    }
    walk.found
}

/// The identifier that `text` starts with, after any `*` or `&` of a declaration.
fn identifier(text: &str) -> &str {
    let text = text.trim_start_matches(['*', '&']);
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_$@".contains(c));
    &text[..end.unwrap_or(text.len())]
}

/// The word that an item starts with, unless that is a string.
fn first_word(item: &Item) -> Option<&Word> {
    item.key.as_ref().or(item.callee()).or(item.word()).filter(|word| !word.is_quoted)
}

fn is_method(text: &str) -> bool {
    text.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic))
}

/// Whether the item is like the `[9]` of `cards[9][4]`.
fn is_subscript(item: &Item) -> bool {
    item.group().is_some_and(|group| group.bracket == '[' && group.items.len() <= 1)
}

impl<'a> Walk<'a> {
    fn pieces_in(&self, item: &Item) -> usize {
        let before = |offset: usize| self.starts.partition_point(|&start| start < offset);
        before(item.span().end) - before(item.start())
    }

    /// Whether the item is all that stands for one of several pieces.
    fn is_one_of_several(&self, item: &Item) -> bool {
        self.pieces_in(item) == 1 && self.starts.len() > 1
    }

    fn unused(&self, word: Option<&Word>) -> Option<Word> {
        word.filter(|word| !self.used.touches(&word.span)).cloned()
    }

    /// The unused words in `item` at any depth, with those of its callees but without its keys.
    fn words_in(&self, item: &Item) -> Vec<Word> {
        let mut words: Vec<Word> = self.unused(item.word().or(item.callee())).into_iter().collect();
        for inner in item.group().iter().flat_map(|group| &group.items) {
            words.extend(self.words_in(inner));
        }
        words
    }

    /// A line is prose, but for its assignments, calls and lists.
    fn line_without_pieces(&mut self, line: &'a [Item]) {
        let mut words = Vec::new();
        for (at, item) in line.iter().enumerate() {
            let goes_on = line.get(at + 1).is_some_and(|next| next.key.is_none());
            let is_aside = |group: &Group| group.bracket == '(' && group.callee.is_none() && at > 0;
            let is_prose = match (&item.key, item.group()) {
                (_, Some(group)) => item.key.is_none() && is_aside(group),
                (Some(key), None) => goes_on && self.source.text[key.span.end..].starts_with(':'),
                (None, None) => true,
            };
            if is_prose {
                words.extend(self.unused(item.key.as_ref()));
                words.extend(self.words_in(item));
            } else {
                self.field(item, &[]);
            }
        }
        // A method or a factor may go on from the line before.
        let operator = first_word(&line[0]).filter(|word| word.span.start > self.starts[0]);
        let is_factor = |word: &Word| {
            word.text.starts_with('*')
                && words.iter().any(|word| is_amount(word.text.trim_start_matches('*')))
        };
        if let Some(operator) = operator.filter(|word| is_method(&word.text) || is_factor(word)) {
            self.found.push(Leftover::new(Subject::Operation, vec![operator.clone()]));
        } else if words.iter().any(|word| word.text.contains(char::is_alphanumeric)) {
            self.found.push(Leftover::new(Subject::Line, words));
        }
    }

    /// Goes through `items`, of which at least one is a holder. They stand in `outer`, or on a line.
    fn beside_pieces(&mut self, items: &'a [Item], outer: Option<&'a Item>) {
        let pieces: usize = items.iter().map(|item| self.pieces_in(item)).sum();
        let is_one_piece = pieces == 1 && self.starts.len() > 1;
        let is_call = outer.is_none_or(|outer| outer.callee().is_some_and(|_| !is_list(outer)));
        let mut strays = Vec::new();
        for statement in items.chunk_by(|_, next| !next.follows_comma) {
            let first_holder = statement.iter().position(|item| self.pieces_in(item) > 0);
            let declared = first_holder.map_or(0, |at| self.declaration(&statement[..=at]));
            for (at, item) in statement.iter().enumerate().skip(declared) {
                if self.pieces_in(item) > 0 {
                    self.holder(item);
                } else if self.is_operation(statement, at) {
                    let start = item.start();
                    let span = start..statement[statement.len() - 1].span().end;
                    let word = Word::bare(&self.source.text[span.clone()], span);
                    self.found.push(Leftover::new(Subject::Operation, vec![word]));
                } else if item.key.is_some() && !is_one_piece {
                    self.field(item, &[]);
                } else if item.key.is_some() {
                    self.column(item, item.key());
                } else if is_call && !is_one_piece && item.group().is_some() {
                    self.field(item, &[]);
                } else {
                    // A word before a holder names its type, as in `Card { .. }` and `(list ..)`.
                    let is_type = first_holder.is_some_and(|holder| at < holder);
                    let is_left = |word: &Word| {
                        let is_syntax = is_type && !word.is_quoted && !is_amount(&word.text);
                        let is_template = !word.is_quoted && word.text.contains(['<', '>']);
                        !is_syntax && !is_template && word.text.contains(char::is_alphanumeric)
                    };
                    strays.extend(self.words_in(item).into_iter().filter(is_left));
                }
            }
        }
        if is_one_piece {
            for (number, word) in (1..).zip(strays) {
                self.columns.entry(format!("+{number}")).or_default().push(word);
            }
            return;
        }
        let (before, among): (Vec<Word>, Vec<Word>) =
            strays.into_iter().partition(|word| word.span.start < self.starts[0]);
        for (subject, words) in [(Subject::BeforePieces, before), (Subject::AmongPieces, among)] {
            // In a call, a name or a string may be any argument. In a list, only a string is no piece.
            let is_harmless = |word: &Word| {
                (is_call || word.is_quoted)
                    && !is_amount(&word.text)
                    && !self.labels.contains(&*word.text)
            };
            let subject =
                if words.iter().all(is_harmless) { Subject::Field(Vec::new()) } else { subject };
            self.found.push(Leftover::new(subject, words));
        }
    }

    /// The number of items that declare the holder at the end of `statement`, as those before the
    /// `=` of `int cards[9][4] = {`. The names among them are noted.
    fn declaration(&mut self, statement: &'a [Item]) -> usize {
        let is_assigned =
            |pair: &[Item]| self.source.text[pair[0].span().end..pair[1].start()].contains('=');
        let mut declared = statement.windows(2).rposition(is_assigned).map_or(0, |at| at + 1);
        // The subscripts of a type come next, as in `= new int[9][4] {`.
        let holder = statement.len() - 1;
        if let Some(last) = statement[..holder].iter().rposition(is_subscript) {
            declared = declared.max(last + 1);
        }
        let names =
            statement[..declared].iter().filter(|item| item.word().is_none() || item.key.is_some());
        self.list_names.extend(names.filter_map(first_word).map(|word| identifier(&word.text)));
        declared
    }

    fn holder(&mut self, item: &'a Item) {
        let key = item.key.as_ref().filter(|key| !key.is_quoted && !self.is_one_of_several(item));
        let receiver = item.callee().filter(|callee| callee.text.contains('.'));
        self.list_names.extend(key.or(receiver).map(|word| identifier(&word.text)));
        // In `4*[..]` the operator touches the bracket.
        if let Some(callee) = item.callee().filter(|callee| callee.text.ends_with('*')) {
            self.found.push(Leftover::new(Subject::Operation, vec![callee.clone()]));
        }
        if let Some(group) = item.group().filter(|group| !self.is_label(group)) {
            self.beside_pieces(&group.items, Some(item));
        }
    }

    /// Whether the group is one label in several fields, all of which are used.
    fn is_label(&self, group: &Group) -> bool {
        self.used.touches(&(group.span.end - 1..group.span.end))
    }

    /// Whether the item at this place is an operator, a method or a subscript that touches a list.
    fn is_operation(&self, statement: &[Item], at: usize) -> bool {
        let is_list = |at: Option<usize>| {
            let item = at.and_then(|at| statement.get(at));
            item.is_some_and(|item| item.group().is_some() && self.pieces_in(item) > 0)
        };
        let item = &statement[at];
        let follows_list = is_list(at.checked_sub(1));
        let precedes_list = is_list(Some(at + 1));
        let text = first_word(item).map_or("", |word| word.text.as_str());
        let touches = || statement[at - 1].span().end == item.start();
        if follows_list && precedes_list {
            // `+` only joins two lists of pieces.
            return text == "*";
        }
        follows_list
            && (text.starts_with(['*', '+'])
                || is_method(text)
                || item.group().is_some() && touches())
            || precedes_list && text.ends_with(['*', '+']) && !text.starts_with(char::is_alphabetic)
    }

    /// Finds the uses of the list's name that come after the pieces, such as `cards.pop()`.
    fn find_operations_by_name(&mut self, items: &'a [Item]) {
        for item in items {
            let words = [item.key.as_ref(), item.callee(), item.word()];
            for word in words.into_iter().flatten().filter(|word| !word.is_quoted) {
                let name = identifier(&word.text);
                let is_mention = !name.is_empty()
                    && word.text.starts_with(name)
                    && self.list_names.contains(name);
                if !is_mention
                    || word.span.start < self.starts[self.starts.len() - 1]
                    || self.used.touches(&word.span)
                {
                    continue;
                }
                let end_of_name = word.span.end - word.text.len() + name.len();
                let after = self.source.text[end_of_name..].trim_start_matches(' ');
                if after.starts_with(['[', '*', '+', '-', '=', '<']) || is_method(after) {
                    self.found.push(Leftover::new(Subject::Operation, vec![word.clone()]));
                }
            }
            if let Some(group) = item.group() {
                self.find_operations_by_name(&group.items);
            }
        }
    }

    /// Adds the unused values of one piece's `item` to the columns of their nearest keys.
    fn column(&mut self, item: &Item, key: &str) {
        let key = if item.key.is_some() { item.key() } else { key };
        if let Some(word) = self.unused(item.word()) {
            self.columns.entry(key.to_owned()).or_default().push(word);
        }
        for inner in item.group().iter().flat_map(|group| &group.items) {
            self.column(inner, key);
        }
    }

    /// Makes a leftover of the values of `item`, and one for each key inside it.
    fn field(&mut self, item: &Item, outer_keys: &[String]) {
        let mut keys = outer_keys.to_vec();
        keys.extend(
            item.key.as_ref().or(item.callee()).map(|key| key.text.chars().take(64).collect()),
        );
        let mut leftover = Leftover::new(Subject::Field(keys.clone()), Vec::new());
        leftover.values.extend(self.unused(item.word()));
        if let Some(group) = item.group() {
            self.gather(group, &keys, &mut leftover, Nesting::Outermost);
            if group.items.is_empty() {
                // A call without arguments still has to be named.
                leftover.values.extend(self.unused(item.callee()));
            }
        }
        self.found.push(leftover);
    }

    /// Adds the values of `group` that make a list to `leftover`. Numbers under keys make none, unless
    /// the keys are labels or the object is itself in a list.
    fn gather(
        &mut self,
        group: &Group,
        keys: &[String],
        leftover: &mut Leftover,
        nesting: Nesting,
    ) {
        for item in &group.items {
            let Some(key) = &item.key else {
                leftover.values.extend(self.unused(item.word()));
                if let Some(inner) = item.group() {
                    leftover.is_gathered = true;
                    self.gather(inner, keys, leftover, Nesting::InList);
                }
                continue;
            };
            self.field(item, keys);
            let Some(value) = self.unused(item.word()) else { continue };
            let is_label_key = self.labels.contains(&*key.text);
            if is_label_key {
                leftover.values.push(key.clone());
            }
            if is_label_key || nesting == Nesting::InList || !is_amount(&value.text) {
                leftover.values.push(value);
                leftover.is_gathered = true;
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Nesting {
    Outermost,
    InList,
}

fn is_list(item: &Item) -> bool {
    item.group().is_some_and(|group| group.bracket != '(')
}
