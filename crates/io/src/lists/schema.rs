//! What the stages need to know of the puzzle whose pieces they look for.

use super::prose::{PossibleOrder, SideNames};
use super::source::Word;
use crate::diagnostic::Diagnostic;
use crate::text::is_near;

/// A puzzle, with the rules that its file and its flags have stated.
pub(crate) trait Schema {
    /// The numbers of labels that a piece can have.
    fn piece_lengths(&self) -> &'static [usize];

    /// What a piece with this number of labels is called. It need not be one of this puzzle.
    fn noun(&self, labels: usize) -> Option<&'static str>;

    /// A piece as a line of the plain form, for a message.
    fn example(&self) -> &'static str;

    /// The fault of a file whose pieces all have a wrong number of labels.
    fn wrong_length(&self, fault: Diagnostic, labels: usize) -> Diagnostic;

    /// Whether these rows, taken for pieces, make a whole puzzle.
    fn is_full_set(&self, rows: &[&[Word]]) -> bool;

    /// The `board` that this number of pieces obviously fills, if the puzzle has boards.
    fn obvious_board(&self, _labels: usize, _pieces: usize) -> Option<String> {
        None
    }

    /// Whether a label may be a half, and so have two parts.
    fn has_halves(&self) -> bool {
        false
    }

    /// Whether `word` marks a half of a label, as `head` does.
    fn is_mark(&self, _word: &str) -> bool {
        false
    }

    /// Whether rule lines name labels, which shows that the file's words are labels as they stand.
    fn names_labels(&self) -> bool {
        false
    }

    fn side_names(&self) -> &'static SideNames;

    /// Where a rule puts each side among a piece's labels, if it gives an order for this number of them.
    fn stated_order(&self, labels: usize) -> Option<Vec<usize>>;

    /// Adds the lines that would settle the order to the fault of prose that may give one.
    fn offer_orders(&self, fault: Diagnostic, possible: &PossibleOrder) -> Diagnostic;

    /// The puzzle's rules, and any others that a file might mean to give.
    fn rules(&self) -> &'static [RuleName];

    /// Whether a line, a key or a flag has settled the rule with this key.
    fn states(&self, key: &str) -> bool;

    /// Whether the file's own lines leave no rule open.
    fn states_all(&self) -> bool;

    /// Whether `value` is one that the rule with this key takes, labels aside.
    fn accepts(&self, key: &str, value: &str) -> bool;

    /// Whether `numbers` give only the size that the puzzle has anyway.
    fn is_own_size(&self, numbers: &[usize], labels: usize, pieces: usize) -> bool;

    /// Whether a rule line has this very list of labels.
    fn states_list(&self, _labels: &[&str]) -> bool {
        false
    }

    fn is_piece_length(&self, labels: usize) -> bool {
        self.piece_lengths().contains(&labels)
    }

    fn rule_of_kind(&self, kind: RuleKind) -> Option<&'static RuleName> {
        self.rules().iter().find(|rule| rule.kind == kind)
    }

    /// Whether a rule says how many pieces there are.
    fn states_size(&self) -> bool {
        self.rule_of_kind(RuleKind::Size).is_some_and(|rule| self.states(rule.key))
    }
}

/// A rule, and the words by which a file may mean it without stating it.
pub(crate) struct RuleName {
    pub(crate) key: &'static str,
    pub(crate) kind: RuleKind,
    /// The words, between blanks. One that ends in `*` may go on, and any may take an `s`.
    pub(crate) words: &'static str,
    /// Values for the help to offer. Those in capitals are placeholders.
    pub(crate) offers: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RuleKind {
    /// The rule is on or off.
    Switch,
    /// The rule has one value.
    Choice,
    /// The rule gives the order of a piece's sides.
    Order,
    /// The rule gives the number of pieces.
    Size,
    /// The rule lists labels that belong to no piece.
    LabelList,
    /// The rule may have many lines, each of which adds to it.
    Repeated,
    /// A file would have a piece come several times, which no rule can say.
    Copies,
    /// The puzzle has no such rule.
    Unknown,
}

pub(crate) const COPIES: RuleName = RuleName {
    key: "",
    kind: RuleKind::Copies,
    words: "copy copies count quantity qty amount times repeat* multiplicity",
    offers: &[],
};

impl RuleName {
    /// Whether `word`, in lower case, is one of this rule's.
    pub(super) fn has_word(&self, word: &str) -> bool {
        self.words.split(' ').any(|own| match own.strip_suffix('*') {
            Some(start) => word.starts_with(start),
            None => word == own || word.strip_suffix('s') == Some(own),
        })
    }

    /// Whether a key made of these `parts` names this rule. The words for sizes and counts are too
    /// common to mean the rule in a longer key, such as `imageWidth`.
    pub(super) fn is_named_in(&self, parts: &[String]) -> bool {
        match self.kind {
            RuleKind::Size | RuleKind::Copies | RuleKind::Order => self.is_all_of(parts),
            _ => parts.iter().any(|part| self.has_word(part)),
        }
    }

    pub(super) fn is_all_of(&self, parts: &[String]) -> bool {
        !parts.is_empty() && parts.iter().all(|part| self.has_word(part))
    }

    /// Whether `word` is this rule's key with one typo.
    pub(super) fn is_misspelled_as(&self, word: &str) -> bool {
        let starts_alike = word.chars().next() == self.key.chars().next();
        word.len() > 3 && starts_alike && is_near(self.key, word)
    }
}
