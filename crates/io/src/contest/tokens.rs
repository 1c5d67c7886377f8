//! A program's output as tokens.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use super::verdict::Grade;
use crate::words::quoted;

/// No token of a right answer is longer, and no run of its white space.
const LONGEST_TOKEN: usize = 64;

/// White space as C has it, with the vertical tab.
pub(super) fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'\x0b'
}

/// What is wrong with one case's answer.
pub(crate) struct Fault(pub(crate) Grade, pub(crate) String);

/// An output split on white space.
pub(crate) struct Tokens<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    /// The bytes of the case in hand, with long runs of white space cut short.
    written: Vec<u8>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        Self { source: BufReader::with_capacity(64 << 10, source), written: Vec::new() }
    }

    /// Takes a run of white space, or of other bytes. A token that is too long is left unfinished.
    fn take_run(&mut self, of_spaces: bool) -> Result<&[u8], Fault> {
        let start = self.written.len();
        loop {
            let bytes = (self.source.fill_buf())
                .map_err(|error| Fault(Grade::Presentation, format!("cannot read it: {error}")))?;
            let length = bytes.iter().take_while(|&&byte| is_space(byte) == of_spaces).count();
            let room = start + LONGEST_TOKEN - self.written.len();
            let is_over = length < bytes.len() || bytes.is_empty() || !of_spaces && length > room;
            self.written.extend(&bytes[..length.min(room)]);
            self.source.consume(length);
            if is_over {
                return Ok(&self.written[start..]);
            }
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Cow<'_, str>>, Fault> {
        self.take_run(true)?;
        Ok(Some(self.take_run(false)?)
            .filter(|token| !token.is_empty())
            .map(String::from_utf8_lossy))
    }

    /// Ends a case, and gives its bytes with the white space that follows them.
    pub(super) fn take_written(&mut self) -> Result<Vec<u8>, Fault> {
        self.take_run(true)?;
        Ok(std::mem::take(&mut self.written))
    }

    /// What `parse` makes of the next token, which is to be `expected`.
    pub(crate) fn take<T>(
        &mut self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let token = self.next()?;
        let token = token.as_deref();
        token.and_then(parse).ok_or_else(|| {
            let found = match token {
                None => "the end of the output".to_owned(),
                Some(token) if token.starts_with('\u{feff}') => "a byte-order mark".to_owned(),
                Some(token) if token.contains('\0') => {
                    format!("{}, which may be UTF-16", quoted(token))
                }
                Some(token) => quoted(token),
            };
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
