//! What the pieces show, by which left-over values are judged.

use std::collections::HashSet;

use crate::lists::schema::Schema;
use crate::lists::source::Word;
use crate::lists::table::Table;
use crate::text::{LetterCase, token};

/// A larger number is no count, turn or place of a piece. It may be a year.
const LARGEST_AMOUNT: u64 = 1024;

pub(super) struct Facts<'a> {
    pub(super) schema: &'a dyn Schema,
    pub(super) pieces: usize,
    pub(super) sides: usize,
    /// Each label as a list of the words that may stand for it: itself, and its parts.
    labels: HashSet<Vec<String>>,
    label_words: HashSet<String>,
}

fn folded(text: &str) -> String {
    LetterCase::Ignored.key(text).into_owned()
}

impl<'a> Facts<'a> {
    pub(super) fn new(table: &Table, schema: &'a dyn Schema) -> Self {
        let words_for = |label: &str| {
            let parts = label.split(token::is_separator);
            parts.chain([label, label.trim_start_matches('-')]).map(folded).collect()
        };
        let labels: HashSet<Vec<String>> =
            table.cells().map(|cell| words_for(&cell.text)).collect();
        let label_words = labels.iter().flatten().cloned().collect();
        Self { schema, pieces: table.rows.len(), sides: table.usual_length(), labels, label_words }
    }

    /// The words of `text` without the brackets and quotes round them, unless a label has those.
    pub(super) fn words_in<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let mut words = Vec::new();
        for word in text.split(token::is_separator) {
            if self.is_label(word) {
                words.push(word);
            } else {
                words.extend(
                    word.split(|c| token::BRACKETS.contains(&c) || c == '"')
                        .map(|part| part.trim_matches('\'')),
                );
            }
        }
        words.retain(|word| self.is_label(word) || word.contains(char::is_alphanumeric));
        words
    }

    /// Whether `text` is a label, or a part of one.
    pub(super) fn is_label(&self, text: &str) -> bool {
        self.label_words.contains(&folded(text))
    }

    /// Whether `text` is a label, or a number that could count or place pieces.
    pub(super) fn is_label_or_amount(&self, text: &str) -> bool {
        let number = token::whole_number(text.trim_start_matches(['-', 'x', '×']));
        self.is_label(text) || number.is_some_and(|number| number <= LARGEST_AMOUNT)
    }

    /// Whether `text` is all the labels of a piece, packed.
    pub(super) fn is_packed_piece(&self, text: &str) -> bool {
        let mut letters = text.split_inclusive(|_| true);
        text.chars().count() == self.sides && letters.all(|letter| self.is_label(letter))
    }

    /// Whether `values` name each label once. A legend need not name the rim's 0.
    pub(super) fn is_legend(&self, values: &[&str]) -> bool {
        let named: HashSet<String> = values.iter().map(|text| folded(text)).collect();
        let is_named =
            |words: &Vec<String>| words.iter().any(|word| word == "0" || named.contains(word));
        named.len() == values.len() && self.labels.iter().all(is_named)
    }

    /// Whether `values` count the pieces off, from 0 or from 1.
    pub(super) fn is_numbering(&self, values: &[Word]) -> bool {
        let counts_from = |first: usize| {
            values.iter().map(Word::number).eq((first..first + self.pieces).map(Some))
        };
        self.pieces > 1 && (counts_from(0) || counts_from(1))
    }

    /// Whether `values` give only the size that the puzzle has anyway.
    pub(super) fn is_own_size(&self, values: &[&str]) -> bool {
        let numbers: Option<Vec<usize>> = match token::size(&values.join(" ")) {
            Ok(("", size)) => Some(size.into()),
            _ => values.iter().map(|text| text.parse().ok()).collect(),
        };
        numbers.is_some_and(|numbers| {
            numbers == [self.pieces] || self.schema.is_own_size(&numbers, self.sides, self.pieces)
        })
    }

    /// Whether `values` are just the number of sides.
    pub(super) fn is_number_of_sides(&self, values: &[&str]) -> bool {
        values == [self.sides.to_string()]
    }
}
