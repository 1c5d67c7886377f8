//! A `key: value` line, whatever its key may mean.

use nom::bytes::complete::take_while1;
use nom::character::complete::char;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::source::{Line, Source, Word, is_spreadsheet_error};
use crate::diagnostic::Diagnostic;
use crate::text::token;
use crate::words::quoted;

pub(crate) struct RuleLine {
    pub(crate) number: u64,
    /// The key in lower case, with hyphens for underscores.
    pub(crate) key: Word,
    pub(crate) values: Vec<Word>,
}

fn key(input: &str) -> IResult<&str, &str> {
    let name = take_while1(|c: char| c.is_alphabetic() || c == '-' || c == '_');
    terminated(name, char(':')).parse(input)
}

impl RuleLine {
    pub(super) fn of(source: &Source, line: &Line) -> Option<Self> {
        let (first, mut others) = line.words.split_first()?;
        // This is how a label that looks like a key is written.
        if first.is_quoted && others.len() > 1 && source.has_blank_beside(&first.span) {
            return None;
        }
        let mut start = first.text.clone();
        if let [colon, rest @ ..] = others
            && colon.text == ":"
            && !colon.is_quoted
            && !first.is_quoted
        {
            start.push(':');
            others = rest;
        }
        let (touching, name) = key(&start).ok()?;
        let mut values = Vec::new();
        if !touching.is_empty() {
            values.push(Word::bare(touching, first.span.clone()));
        }
        // A spreadsheet's error value is a word only among pieces. Here it starts a comment.
        let is_value = |word: &&Word| word.is_quoted || !is_spreadsheet_error(&word.text);
        values.extend(others.iter().take_while(is_value).cloned());
        let key = Word::bare(name.to_lowercase().replace('_', "-"), first.span.clone());
        Some(Self { number: line.number, key, values })
    }

    /// The values, with a blank between each two.
    pub(crate) fn value(&self) -> String {
        let texts: Vec<&str> = self.values.iter().map(|word| word.text.as_str()).collect();
        texts.join(" ")
    }

    /// The fault of a line whose values are not the `expected` ones.
    pub(crate) fn misread(&self, source: &Source, expected: &str) -> Diagnostic {
        let key = quoted(&self.key.text);
        let fault = match self.values.first() {
            Some(value) => source.fault(&value.span, format!("this is no value for {key}")),
            None => source.fault(&self.key.span, format!("{key} has no value")),
        };
        fault.expected(expected)
    }

    pub(crate) fn given_twice(&self, source: &Source) -> Diagnostic {
        source.fault(&self.key.span, format!("{} is given twice", quoted(&self.key.text)))
    }
}

/// The value of a rule that is on or off. The error says what it should have been.
pub(crate) fn switch(value: &str) -> Result<bool, &'static str> {
    match value.to_lowercase().as_str() {
        "yes" | "true" | "on" | "1" => Ok(true),
        "no" | "false" | "off" | "0" => Ok(false),
        _ => Err("yes or no"),
    }
}

/// A piece's name as it starts its line. A word before a colon could be taken for a rule's key, so
/// that gets quotes.
pub(crate) fn caption(name: &str) -> String {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
    let is_no_key = name.len() == 1 || name.contains(|c: char| !c.is_alphabetic());
    if name.split(' ').all(is_word) && is_no_key {
        format!("{name}:")
    } else {
        format!("{} :", token::in_quotes(name))
    }
}
