//! Labels: which spellings are one label, and which labels fit each other.

use std::collections::{HashMap, HashSet};

use rotamatch_core::tiles::Label;

use super::halves::{Half, Halves};
use super::rules::Matching;
use crate::diagnostic::Diagnostic;
use crate::text::{LONGEST_VALUE, LetterCase, token};
use crate::words::{printable, quoted};

/// What two halves share: their stem, and which kind of marks they have.
type Stem = (String, usize);

/// What makes spellings one label.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    /// It fits itself, unless a named pair says otherwise.
    Whole(String),
    /// A stem, and whether this is the second of its two halves.
    Half(Stem, bool),
    /// Only this very spelling.
    Exact(String),
    /// Stands in for the mate of this label, which a named pair has taken.
    Orphan(Label),
    /// The mate of all decoys. No piece can show it, and its name is empty.
    Nothing,
}

pub(in crate::tiles) struct Labels {
    matching: Matching,
    halves: Option<Halves>,
    letter_case: LetterCase,
    /// Spellings that are kept apart from those that fold to the same.
    exact: HashSet<String>,
    numbers: HashMap<Key, Label>,
    keys: Vec<Key>,
    pub(in crate::tiles) names: Vec<String>,
}

/// A label without its sign, and whether that was a minus.
pub(in crate::tiles) fn unsigned(text: &str) -> (&str, bool) {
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

/// A spreadsheet or a printer may also pad the border's 0 like the other numbers.
pub(in crate::tiles) fn without_padding(text: &str) -> &str {
    Some(without_decimals(text))
        .filter(|text| text.is_empty() || text.contains(|c| c != '0'))
        .unwrap_or("0")
}

fn is_upper(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
}

/// `text` in capitals, but for a letter such as `ß` whose capital is that of other letters.
fn capitals(text: &str) -> String {
    let capital = |letter: &str| {
        let upper = letter.to_uppercase();
        let key = |text| LetterCase::Ignored.key(text);
        if key(letter) == LetterCase::Ignored.key(&upper) { upper } else { letter.to_owned() }
    };
    text.split_inclusive(|_| true).map(capital).collect()
}

impl Labels {
    /// `halves` has the marks for [`Matching::Halves`].
    pub(in crate::tiles) fn new(matching: Matching, halves: Option<Halves>) -> Self {
        let exact = HashSet::new();
        let numbers = HashMap::new();
        Self {
            matching,
            halves,
            letter_case: LetterCase::default(),
            exact,
            numbers,
            keys: Vec::new(),
            names: Vec::new(),
        }
    }

    pub(in crate::tiles) fn with_letter_case(self, letter_case: LetterCase) -> Self {
        Self { letter_case, ..self }
    }

    /// Keeps apart the spellings that `pairs` tell apart: `Co` and `CO` with different partners,
    /// and with `also_within` even `X` and `x` in one pair. Returns whether there are such in one pair.
    pub(in crate::tiles) fn keep_apart(&mut self, pairs: &[[&str; 2]], also_within: bool) -> bool {
        let mut named: HashMap<Key, Vec<(&str, Key)>> = HashMap::new();
        for (own, other) in pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            named.entry(self.key(own)).or_default().push((own, self.key(other)));
        }
        let mut is_within = false;
        for (key, uses) in named {
            let (spelling, partner) = &uses[0];
            let within = also_within && *partner == key;
            if uses.iter().any(|other| other.0 != *spelling)
                && (within || uses.iter().any(|other| other.1 != *partner))
            {
                self.exact.extend(uses.iter().map(|other| other.0.to_owned()));
                is_within |= within;
            }
        }
        is_within
    }

    /// Where letter case counts, so does the spelling of a number in quotes: `"2.0"` is not `2`.
    pub(in crate::tiles) fn keep_padding<'a>(&mut self, in_quotes: impl Iterator<Item = &'a str>) {
        if self.letter_case == LetterCase::Significant && self.matching == Matching::Same {
            self.keep_exact(in_quotes.filter(|&text| without_padding(text) != text));
        }
    }

    /// Makes each of `spellings` a label of its own.
    pub(in crate::tiles) fn keep_exact<'a>(
        &mut self,
        spellings: impl IntoIterator<Item = &'a str>,
    ) {
        self.exact.extend(spellings.into_iter().map(str::to_owned));
    }

    fn key(&self, text: &str) -> Key {
        if self.exact.contains(text) {
            return Key::Exact(text.to_owned());
        }
        if self.matching == Matching::Answers {
            return Key::Whole(self.letter_case.key(text).into_owned());
        }
        let text = without_padding(text);
        let folded = |text| self.letter_case.key(text).into_owned();
        match (self.matching, unsigned(text)) {
            (Matching::Sign, (stem, _)) if token::whole_number(stem) == Some(0) => {
                Key::Whole(folded(stem))
            }
            (Matching::Sign, (stem, is_negative)) => Key::Half((folded(stem), 0), is_negative),
            (Matching::Case, _) if is_upper(&capitals(text)) => {
                Key::Half((LetterCase::Ignored.key(text).into_owned(), 0), !is_upper(text))
            }
            _ => {
                let text = folded(text);
                let half = self.halves.as_ref().and_then(|halves| halves.split(&text));
                half.map(|half| Key::Half((half.stem.to_owned(), half.kind), half.is_second))
                    .unwrap_or(Key::Whole(text))
            }
        }
    }

    pub(in crate::tiles) fn find(&self, text: &str) -> Option<Label> {
        self.numbers.get(&self.key(text)).copied()
    }

    /// The label's number. A new label is named as it is typed if it `is_quoted`.
    pub(in crate::tiles) fn number(&mut self, text: &str, is_quoted: bool) -> Label {
        let is_verbatim =
            is_quoted || self.exact.contains(text) || self.matching == Matching::Answers;
        self.insert(self.key(text), if is_verbatim { text } else { without_decimals(text) })
    }

    /// The label for a `border` rule; nothing frees the rim, and so does `none` unless a piece has
    /// that label.
    pub(in crate::tiles) fn border(&mut self, name: &str) -> Option<Label> {
        if name.is_empty() {
            None
        } else if name.eq_ignore_ascii_case("none") {
            self.find(name)
        } else {
            Some(self.number(name, false))
        }
    }

    fn insert(&mut self, key: Key, name: &str) -> Label {
        *self.numbers.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.names.push(name.to_owned());
            self.names.len() as Label - 1
        })
    }

    /// The pairs that the rule makes of the labels outside the `named` pairs. A mate that no piece
    /// shows gets a number and a name too. Under [`Matching::Answers`], each of those labels but the `border`
    /// is a *decoy*, which fits nothing.
    pub(in crate::tiles) fn pairs_by_rule(
        &mut self,
        named: &[(Label, Label)],
        border: Option<Label>,
    ) -> Vec<(Label, Label)> {
        let named: HashSet<Label> = named.iter().flat_map(|&(a, b)| [a, b]).collect();
        let mut pairs = Vec::new();
        for label in (0..self.names.len() as Label).filter(|label| !named.contains(label)) {
            if self.matching == Matching::Answers && Some(label) != border {
                pairs.push((label, self.insert(Key::Nothing, "")));
            }
            let Key::Half(stem, second) = self.keys[label as usize].clone() else { continue };
            let name = &self.names[label as usize];
            let mate_name = match (self.matching, &self.halves) {
                (_, Some(halves)) => {
                    halves.mate_name(name, Half { stem: &stem.0, kind: stem.1, is_second: second })
                }
                (Matching::Sign, _) => {
                    format!("{}{}", if second { "" } else { "-" }, unsigned(name).0)
                }
                _ if second => capitals(name),
                _ => name.to_lowercase(),
            };
            let mut mate = self.insert(Key::Half(stem, !second), &mate_name);
            if named.contains(&mate) {
                mate = self.insert(Key::Orphan(label), &mate_name);
            }
            if mate > label {
                pairs.push(if second { (mate, label) } else { (label, mate) });
            }
        }
        pairs
    }
}

/// Whether a label can stand in a file, in quotes if need be, and is safe to print.
pub(in crate::tiles) fn is_writable(name: &str) -> bool {
    (1..=LONGEST_VALUE).contains(&name.len())
        && name.trim() == name
        && printable(name) == name
        && !name.contains(char::REPLACEMENT_CHARACTER)
}

pub(in crate::tiles) fn unwritable(label: &str) -> Diagnostic {
    let cause = match label.len() {
        0..=LONGEST_VALUE => "it is empty, or has a character that does not print".to_owned(),
        _ => format!("it has more than {LONGEST_VALUE} bytes"),
    };
    Diagnostic::new(format!("{} cannot be a label: {cause}", quoted(label)))
}
