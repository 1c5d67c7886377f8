//! Tells a title from a piece by its words.
//!
//! A word is *foreign* if no piece below shows it. A title is mostly foreign words, but so is a piece
//! of a puzzle whose labels hardly repeat. Where the words leave that open, the reader asks.

use std::collections::{HashMap, HashSet};

use crate::lists::assumption::Assumption;
use crate::lists::source::Word;
use crate::lists::table::{Row, Table};
use crate::text::{LetterCase, token};

/// The words of all rows that are as long as a piece.
pub(super) struct Vocabulary<'a> {
    rows: &'a [Row],
    usual: usize,
    /// The places of those rows, but for any that has a caption where pieces have none.
    pieces: Vec<usize>,
    are_colons_rare: bool,
    /// Whether the file has its pieces packed, so that a year may be one.
    are_packed: bool,
    /// For each word, the first and the last such row that shows it.
    rows_of: HashMap<String, [usize; 2]>,
}

/// What the words of a row that is as long as a piece say about it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// Every word is a label, or a code like them.
    None,
    /// A word is foreign, as a rare label or a typo would be.
    Slight,
    /// Several words are foreign, where the other rows have hardly any.
    Strong,
    /// Most words are foreign, and do not even look like the labels.
    Certain,
}

/// How a word looks. Labels that are codes, such as `7`, `R` or `c12`, all look alike.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    WithDigit,
    Capital,
    OneCharacter,
    Word,
}

fn look(text: &str) -> Look {
    let stem = text.trim_matches(['-', '+', '\'']);
    if stem.contains(|c: char| c.is_ascii_digit()) {
        Look::WithDigit
    } else if stem.chars().count() > 1 {
        Look::Word
    } else if stem.contains(char::is_uppercase) {
        Look::Capital
    } else {
        Look::OneCharacter
    }
}

fn ends_in_colon(cell: &Word) -> bool {
    !cell.is_quoted && cell.text.ends_with(':')
}

/// What the spellings of a word share, with or without a sign or punctuation.
fn folded(text: &str) -> String {
    let inner = text.trim_matches(|c: char| c.is_ascii_punctuation());
    LetterCase::Ignored.key(if inner.is_empty() { text } else { inner }).into_owned()
}

impl<'a> Vocabulary<'a> {
    pub(super) fn of(table: &'a Table) -> Self {
        let rows = &table.rows[..];
        let usual = table.usual_length();
        let are_packed = table.assumed.contains(&Assumption::Packed);
        let has_colon = |row: &Row| row.cells.iter().any(ends_in_colon);
        let are_colons_rare = 2 * rows.iter().filter(|row| has_colon(row)).count() < rows.len();
        let is_piece = |row: &Row| row.cells.len() == usual && !(are_colons_rare && has_colon(row));
        let pieces: Vec<usize> = (0..rows.len()).filter(|&at| is_piece(&rows[at])).collect();
        let mut rows_of: HashMap<String, [usize; 2]> = HashMap::new();
        for &at in &pieces {
            for text in rows[at].texts() {
                rows_of.entry(folded(text)).or_insert([at; 2])[1] = at;
            }
        }
        Self { rows, usual, pieces, are_colons_rare, are_packed, rows_of }
    }

    /// Whether a piece below the row `at` shows `text`.
    fn is_label(&self, text: &str, at: usize) -> bool {
        self.rows_of.get(&folded(text)).is_some_and(|&[_, last]| last > at)
    }

    pub(super) fn foreign_words(&self, at: usize) -> Vec<&'a str> {
        self.rows[at].texts().filter(|text| !self.is_label(text, at)).collect()
    }

    fn pieces_below(&self, at: usize) -> impl Iterator<Item = &'a Row> {
        self.pieces.iter().filter(move |&&piece| piece > at).map(|&piece| &self.rows[piece])
    }

    /// Whether the row names every label once, perhaps after other words.
    fn is_legend(&self, at: usize) -> bool {
        let named = self.rows[at].texts().filter(|text| self.is_label(text, at));
        let named: Vec<String> = named.map(folded).collect();
        let labels = self.rows_of.values().filter(|&&[_, last]| last > at).count();
        named.len() == labels && named.iter().collect::<HashSet<_>>().len() == labels
    }

    /// Whether the row starts with foreign words and a colon, where the pieces have no names.
    fn has_caption(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let mut foreign = row.cells.iter().take_while(|cell| !self.is_label(&cell.text, at));
        self.are_colons_rare && foreign.any(ends_in_colon)
    }

    /// Whether a row that is not as long as a piece is a piece with a slip, and no title.
    pub(super) fn is_damaged_piece(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let foreign = self.foreign_words(at);
        let starts_with_label = self.is_label(&row.cells[0].text, at);
        let is_bare_legend = foreign.is_empty() && row.cells.len() + 1 < self.usual;
        if self.has_caption(at) || self.is_legend(at) && (is_bare_legend || !starts_with_label) {
            return false;
        }
        // A foreign word may be a number, or labels that lack their blanks.
        let labels_in = |text: &str| {
            let may_be_packed = self.are_packed || !token::is_amount(text);
            let is_packed = may_be_packed
                && text.split_inclusive(|_| true).all(|letter| self.is_label(letter, at));
            if is_packed { text.chars().count() } else { usize::from(token::is_amount(text)) }
        };
        let known = row.cells.len() - foreign.len();
        let labels = known + foreign.iter().map(|text| labels_in(text)).sum::<usize>();
        let prose = foreign.iter().filter(|text| labels_in(text) == 0).count();
        foreign.is_empty()
            || labels > 2 * prose && labels + 1 >= self.usual
            || labels >= self.usual && starts_with_label && known >= self.usual
    }

    /// How far the words of a row that is as long as a piece say that it is a title.
    pub(super) fn evidence(&self, at: usize) -> Evidence {
        let foreign = self.foreign_words(at);
        if foreign.iter().all(|text| token::is_amount(text)) {
            return Evidence::None;
        }
        if self.has_caption(at) {
            return Evidence::Certain;
        }
        let mut looks = Vec::new();
        for text in self.pieces_below(at).flat_map(Row::texts) {
            if !looks.contains(&look(text)) {
                looks.push(look(text));
            }
        }
        let unlike = foreign.iter().filter(|text| !looks.contains(&look(text))).count();
        let are_codes = !looks.contains(&Look::Word);
        if are_codes && 2 * unlike > self.usual {
            // One or two pieces are too few to show what labels look like.
            let are_enough = self.pieces_below(at).count() > 2;
            return if are_enough { Evidence::Certain } else { Evidence::Strong };
        }
        let different: HashSet<String> = foreign.iter().map(|text| folded(text)).collect();
        let is_mostly_foreign = 2 * different.len() >= self.usual;
        let has_odd_words =
            if are_codes { unlike > 0 } else { different.len() > 1 || self.is_legend(at) };
        if are_codes && unlike > 1
            || (is_mostly_foreign || has_odd_words) && self.do_labels_repeat(at)
        {
            return Evidence::Strong;
        }
        if are_codes && unlike == 0 { Evidence::None } else { Evidence::Slight }
    }

    /// Whether most pieces below the row `at` have only labels that another row has too.
    fn do_labels_repeat(&self, at: usize) -> bool {
        let is_shared =
            |text: &str| self.rows_of.get(&folded(text)).is_some_and(|[first, last]| first < last);
        let sharing = self.pieces_below(at).filter(|row| row.texts().all(is_shared)).count();
        2 * sharing > self.pieces_below(at).count()
    }
}
