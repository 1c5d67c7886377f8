//! What a title or a comment says about the order of a piece's sides.
//!
//! A line that is nothing but a list of the sides gives their order. Any other line that names them
//! all may give an order, or may say something else, such as which are opposite. Such a line is never
//! obeyed: the reader asks.

use crate::words::parts_of;

/// Only the start of a line is looked at, which bounds the time.
const MOST_BYTES: usize = 1000;

/// The words that a key before a list of sides may be made of, as in `Order of the faces:`.
const KEY_NOUNS: [&str; 8] =
    ["order", "side", "face", "edge", "format", "column", "colour", "color"];
const KEY_FILLERS: [&str; 3] = ["of", "the", "in"];

/// What may stand between the names of a list. The blank comes last, as a name may have one in it.
const DIVIDERS: [char; 7] = [',', ';', '/', '|', '\t', ' ', '-'];

/// How the sides of a puzzle's pieces are named.
pub(crate) struct SideNames {
    /// If some of these names are those of all sides: their places, in the puzzle's own order.
    pub(crate) places: fn(&[&str]) -> Option<Vec<usize>>,
    /// The side that a word names in full. An initial names one only in a list.
    pub(crate) side: fn(&str) -> Option<usize>,
    /// Whether the sides go round the piece, so that "anticlockwise" may be an order.
    pub(crate) go_round: bool,
}

pub(crate) enum Statement {
    /// The line is a bare list. For each side, this is its place in the list.
    Order(Vec<usize>),
    Possible(PossibleOrder),
}

/// An order that prose may mean.
pub(crate) struct PossibleOrder {
    /// For each side, its place. There are none if the line is a list with a typo.
    pub(crate) places: Option<Vec<usize>>,
    /// The sides as the line names them, if it does.
    pub(crate) names: Vec<String>,
}

impl SideNames {
    /// The order of `names`, if they are all `sides` sides and nothing else.
    fn order_of(&self, names: &[&str], sides: usize) -> Option<Vec<usize>> {
        if names.len() != sides {
            return None;
        }
        (self.places)(names).filter(|places| places.len() == sides)
    }

    /// The order of `list`, which is names with one kind of divider between them, or initials.
    pub(crate) fn order_of_list(&self, list: &str, sides: usize) -> Option<Vec<usize>> {
        self.order_of_names(list, sides).or_else(|| self.order_of_initials(list, sides))
    }

    fn order_of_names(&self, list: &str, sides: usize) -> Option<Vec<usize>> {
        DIVIDERS.iter().find_map(|&divider| self.order_of(&names_in(list, divider)?, sides))
    }

    fn order_of_initials(&self, word: &str, sides: usize) -> Option<Vec<usize>> {
        let initials: Vec<&str> = trimmed(word).split_inclusive(|_| true).take(sides + 1).collect();
        self.order_of(&initials, sides)
    }

    /// What `line` says about the order of a piece with this number of `sides`. Prose that names
    /// them in the puzzle's own order says nothing new.
    pub(crate) fn read(&self, line: &str, sides: usize) -> Option<Statement> {
        let line = &line[..line.floor_char_boundary(MOST_BYTES)];
        let list = after_key(line);
        let order = match list {
            Some(list) => self.order_of_list(list, sides),
            None => self.order_of_names(line, sides),
        };
        if let Some(places) = order {
            return Some(Statement::Order(places));
        }
        let is_other =
            |order: &PossibleOrder| !order.places.as_ref().is_some_and(|p| p.is_sorted());
        let mut possible = self.mentioned_orders(line, sides);
        possible.extend(self.anticlockwise(line, sides));
        if list.is_some_and(|list| self.is_list_with_typo(list, sides)) {
            possible.push(PossibleOrder { places: None, names: Vec::new() });
        }
        possible.into_iter().find(is_other).map(Statement::Possible)
    }

    fn is_list_with_typo(&self, list: &str, sides: usize) -> bool {
        let words = self.words_in(list);
        let named = words.iter().filter(|word| (self.side)(word).is_some()).count();
        words.len() == sides && named == sides - 1
    }

    /// A hyphen joins the parts of a name, as in `top-left`, and otherwise divides words.
    fn words_in<'l>(&self, line: &'l str) -> Vec<&'l str> {
        let mut words = Vec::new();
        for word in line.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_') {
            if (self.side)(word).is_some() {
                words.push(word);
            } else {
                words.extend(word.split('-').filter(|part| !part.is_empty()));
            }
        }
        words
    }

    /// The orders of all sides named in a row, or as packed initials in capitals; or else the order
    /// in which the line first names each.
    fn mentioned_orders(&self, line: &str, sides: usize) -> Vec<PossibleOrder> {
        let possible = |names: &[&str]| {
            let places = Some(self.order_of(names, sides)?);
            Some(PossibleOrder { places, names: names.iter().map(|&name| name.into()).collect() })
        };
        let words = self.words_in(line);
        let mut first_mentions: Vec<&str> = Vec::new();
        for &word in words.iter().filter(|word| (self.side)(word).is_some()) {
            if first_mentions.iter().all(|earlier| (self.side)(earlier) != (self.side)(word)) {
                first_mentions.push(word);
            }
        }
        let is_side = |at: Option<usize>| {
            at.and_then(|at| words.get(at)).is_some_and(|word| (self.side)(word).is_some())
        };
        let mut orders = Vec::new();
        for (at, run) in words.windows(sides).enumerate() {
            // Three of a square's sides are not those of a triangle.
            if !is_side(at.checked_sub(1)) && !is_side(Some(at + sides)) {
                orders.extend(possible(run));
            }
        }
        for word in words.iter().filter(|word| word.chars().all(|c| c.is_ascii_uppercase())) {
            let initials: Vec<&str> = word.split_inclusive(|_| true).collect();
            orders.extend(possible(&initials));
        }
        if orders.is_empty() {
            orders.extend(possible(&first_mentions));
        }
        orders
    }

    fn anticlockwise(&self, line: &str, sides: usize) -> Option<PossibleOrder> {
        let letters = line.to_lowercase().replace(['-', '_', ' '], "");
        let says_so = letters.contains("anticlockwise") || letters.contains("counterclockwise");
        if !self.go_round || !says_so {
            return None;
        }
        let places = (0..sides).map(|side| (sides - side) % sides).collect();
        Some(PossibleOrder { places: Some(places), names: Vec::new() })
    }
}

/// `text` without the marks of a comment, brackets, quotes and stops at its ends.
fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_alphanumeric())
}

/// What follows a key such as `order:`, if `line` starts with one.
fn after_key(line: &str) -> Option<&str> {
    let (key, list) = line.split_once([':', '=']).or_else(|| trimmed(line).split_once(' '))?;
    let mut parts = parts_of(key);
    parts.retain(|part| !KEY_FILLERS.contains(&part.as_str()));
    let is_noun = |part: &String| KEY_NOUNS.contains(&part.strip_suffix('s').unwrap_or(part));
    (!parts.is_empty() && parts.iter().all(is_noun)).then_some(list)
}

/// The names between each `divider`, with an "and" allowed before the last. `None` if there are other
/// dividers too: `top/bottom, left/right` lists pairs, and not an order.
fn names_in(list: &str, divider: char) -> Option<Vec<&str>> {
    let list = trimmed(list);
    let conjunction = [" and ", " then "].iter().find_map(|word| list.rsplit_once(word));
    let (others, last) = conjunction.unwrap_or((list, ""));
    let names = others.split(divider).chain([last]).map(trimmed);
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    let is_one_name = |name: &&str| !name.contains([',', ';', '/', '|', '\t']);
    names.iter().all(is_one_name).then_some(names)
}
