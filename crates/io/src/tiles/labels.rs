//! Labels: which spellings are one label, and which labels fit each other.

use std::collections::HashMap;

use rotamatch_core::tiles::Label;

use super::lines::Word;
use super::options::Matching;
use crate::diagnostic::Diagnostic;
use crate::text::{folded, token};
use crate::words::quoted;

/// A label's stem, and which of the two halves of a pair it is.
type Key = (String, bool);

pub(super) struct Labels {
    /// Without a rule, labels are equal only if they are spelled alike.
    matching: Option<Matching>,
    numbers: HashMap<Key, Label>,
    keys: Vec<Key>,
    pub(super) names: Vec<String>,
}

/// A label without its sign, and whether that was a minus.
fn unsigned(text: &str) -> (&str, bool) {
    match text.strip_prefix(['-', '−', '–']).filter(|stem| !stem.is_empty()) {
        Some(stem) => (stem, token::whole_number(stem) != Some(0)),
        None => (text.strip_prefix('+').filter(|stem| !stem.is_empty()).unwrap_or(text), false),
    }
}

/// A spreadsheet may save `3` as `3.0`.
fn without_decimals(text: &str) -> &str {
    let is_whole = token::whole_number(unsigned(text).0).is_some();
    text.split_once('.').filter(|_| is_whole).map_or(text, |(whole, _)| whole)
}

/// The rule for a file that gives none; `None` if its named pairs settle all clashes of case.
pub(super) fn infer_matching(
    words: &[&Word],
    pairs: &[[Word; 2]],
) -> Result<Option<Matching>, Diagnostic> {
    let is_paired = |word: &Word| pairs.iter().flatten().any(|named| named.text == word.text);
    let (mut first_seen, mut clashes) = (HashMap::<String, &Word>::new(), false);
    for word in words {
        let first = first_seen.entry(folded(&word.text)).or_insert(word);
        // Accents encoded in two ways are one spelling.
        if first.text != word.text && capitals(&first.text) != capitals(&word.text) {
            if !is_paired(first) || !is_paired(word) {
                let fault = word.place.fault(format!(
                    "both {} and {} appear",
                    quoted(&first.text),
                    quoted(&word.text)
                ));
                return Err(fault.help("say `--match case` if they fit each other, or `--match same` if they are one label"));
            }
            clashes = true;
        }
    }
    let is_signed = |word: &&Word| match unsigned(&word.text) {
        (stem, true) if !is_paired(word) => {
            token::looks_numeric(stem)
                || ["", "+"]
                    .iter()
                    .any(|sign| first_seen.contains_key(&folded(&format!("{sign}{stem}"))))
        }
        _ => false,
    };
    Ok(if clashes {
        None
    } else if words.iter().any(is_signed) {
        Some(Matching::Sign)
    } else {
        Some(Matching::Same)
    })
}

/// For each letter, whether it is a capital.
fn capitals(text: &str) -> Vec<bool> {
    text.chars().filter(|c| c.is_uppercase() || c.is_lowercase()).map(char::is_uppercase).collect()
}

fn is_upper(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
}

impl Labels {
    pub(super) fn new(matching: Option<Matching>) -> Self {
        Self { matching, numbers: HashMap::new(), keys: Vec::new(), names: Vec::new() }
    }

    fn key(&self, text: &str) -> Key {
        let text = without_decimals(text);
        match self.matching {
            None => (text.to_owned(), false),
            Some(Matching::Same) => (folded(text), false),
            Some(Matching::Sign) => (folded(unsigned(text).0), unsigned(text).1),
            Some(Matching::Case) => (folded(text), is_upper(text)),
        }
    }

    pub(super) fn find(&self, text: &str) -> Option<Label> {
        self.numbers.get(&self.key(text)).copied()
    }

    pub(super) fn number(&mut self, text: &str) -> Label {
        self.insert(self.key(text), without_decimals(text).to_owned())
    }

    fn insert(&mut self, key: Key, name: String) -> Label {
        *self.numbers.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.names.push(name);
            self.names.len() as Label - 1
        })
    }

    /// The pairs that the rule makes of the labels outside the `named` pairs. A mate that no piece
    /// shows gets a number and a name too.
    pub(super) fn pairs_by_rule(&mut self, named: &[(Label, Label)]) -> Vec<(Label, Label)> {
        let is_named = |label| named.iter().any(|&(a, b)| a == label || b == label);
        let mut pairs = Vec::new();
        for label in (0..self.names.len() as Label).filter(|&label| !is_named(label)) {
            let ((stem, second), name) =
                (self.keys[label as usize].clone(), &self.names[label as usize]);
            let mate_name = match self.matching {
                Some(Matching::Sign) if second => unsigned(name).0.to_owned(),
                Some(Matching::Sign) if token::whole_number(&stem) != Some(0) => {
                    format!("-{}", unsigned(name).0)
                }
                Some(Matching::Case) if second => name.to_lowercase(),
                Some(Matching::Case) if is_upper(&name.to_uppercase()) => name.to_uppercase(),
                _ => continue,
            };
            let mut mate = self.insert((stem.clone(), !second), mate_name.clone());
            if is_named(mate) {
                // Its mate is spoken for, so nothing fits it.
                mate = self.insert((format!("{stem}\0"), !second), mate_name);
            }
            let pair = if second == (self.matching == Some(Matching::Sign)) {
                (mate, label)
            } else {
                (label, mate)
            };
            if !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
        pairs
    }
}
