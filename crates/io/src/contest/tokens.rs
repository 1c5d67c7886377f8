//! A program's output as tokens.

use std::io::Read;

use super::verdict::Grade;
use crate::text::Decoder;
use crate::words::quoted;

/// No token of a right answer is longer.
const LONGEST_TOKEN: usize = 64;

/// White space as C has it, with the vertical tab.
pub(super) fn is_space(c: char) -> bool {
    c.is_ascii_whitespace() || c == '\x0b'
}

/// What is wrong with one case's answer.
pub(crate) struct Fault(pub(crate) Grade, pub(crate) String);

/// An output split on white space.
pub(crate) struct Tokens<'a> {
    decoder: Decoder<'a>,
    text: String,
    at: usize,
    ended: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: impl Read + Send + 'a) -> Self {
        Self { decoder: Decoder::new(Box::new(source)), text: String::new(), at: 0, ended: false }
    }

    pub(super) fn next(&mut self) -> Result<Option<&str>, Fault> {
        loop {
            self.at = self.text.len() - self.text[self.at..].trim_start_matches(is_space).len();
            let rest = &self.text[self.at..];
            let is_whole = self.ended || rest.len() > LONGEST_TOKEN;
            if let Some(length) = rest.find(is_space).or(is_whole.then_some(rest.len())) {
                self.at += length;
                return Ok(
                    Some(&self.text[self.at - length..self.at]).filter(|token| !token.is_empty())
                );
            }
            self.text.drain(..std::mem::take(&mut self.at));
            let more = self.decoder.append_to(&mut self.text);
            self.ended = !more
                .map_err(|error| Fault(Grade::Presentation, format!("cannot read it: {error}")))?;
        }
    }

    /// What `parse` makes of the next token, which is to be `expected`.
    pub(crate) fn take<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let token = self.next()?;
        token.and_then(parse).ok_or_else(|| {
            let found = token.map_or("the end of the output".to_owned(), quoted);
            Fault(Grade::Presentation, format!("expected {expected}, but found {found}"))
        })
    }

    /// The next token must be `word`, in any letter case.
    pub(crate) fn word(&mut self, word: &str) -> Result<(), Fault> {
        self.take(&quoted(word), |token| token.eq_ignore_ascii_case(word).then_some(()))
    }
}

/// A number as a judge would print it: `01` and `+1` are not 1.
pub(crate) fn plain_number(token: &str) -> Option<i64> {
    token.parse().ok().filter(|number: &i64| number.to_string() == token)
}
