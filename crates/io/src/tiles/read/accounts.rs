//! Nothing is dropped in silence: every value in the file must be given a role.
//!
//! A form enters each value that it finds, and the stages say what they took it for. They cannot
//! lose one, for what they forget stays here, to be judged as [left over](super::leftover).

use super::source::Word;
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Label,
    Name,
    Rule,
    Syntax,
    Comment,
}

/// What a value belongs to, and is judged with if it is left over.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    /// The line of this number, as prose.
    Line(u64),
    /// A key or a call of this name; a list that has neither has an empty one.
    Key(String),
    /// A column with this head, which may be empty.
    Column(String),
}

pub(super) struct Entry {
    pub(super) word: Word,
    pub(super) owner: Owner,
    role: Option<Role>,
}

/// Its entries are in the order of the file.
#[derive(Default)]
pub(super) struct Accounts(Vec<Entry>);

impl Accounts {
    pub(super) fn new(values: impl IntoIterator<Item = (Word, Owner)>) -> Self {
        let mut accounts = Self::default();
        accounts.enter(values);
        accounts
    }

    pub(super) fn enter(&mut self, values: impl IntoIterator<Item = (Word, Owner)>) {
        self.0.extend(values.into_iter().map(|(word, owner)| Entry { word, owner, role: None }));
        self.0.sort_by_key(|entry| entry.word.span.start);
    }

    /// The entries that start in `span`.
    fn within(&mut self, span: &Span) -> &mut [Entry] {
        let [first, end] = [span.start, span.end]
            .map(|at| self.0.partition_point(|entry| entry.word.span.start < at));
        &mut self.0[first..end]
    }

    pub(super) fn assign(&mut self, span: &Span, role: Role) {
        self.within(span).iter_mut().for_each(|entry| _ = entry.role.get_or_insert(role));
    }

    /// Says that the value at `span` was found under a column's `head`, and not used.
    pub(super) fn file_under(&mut self, span: &Span, head: &str) {
        self.within(span).iter_mut().for_each(|entry| entry.owner = Owner::Column(head.to_owned()));
    }

    pub(super) fn without_role(self) -> Vec<Entry> {
        self.0.into_iter().filter(|entry| entry.role.is_none()).collect()
    }
}
