//! The text layer under every parser: a window on the input, and a cursor that yields values.
//!
//! The window holds whole lines, or whole values of a line too long to wait for. A parser takes
//! tokens until it is [`Token::Drained`] and keeps its own state across [`Text::refill`], so that
//! memory is constant and no finished case waits behind a read that blocks.

pub(crate) mod decode;
mod fold;
pub(crate) mod token;

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

pub(crate) use decode::Decoder;
pub(crate) use fold::{folded, is_near};
pub(crate) use token::LONGEST_VALUE;

use crate::diagnostic::{Diagnostic, Place};

pub(crate) const BINARY: &str = "this is binary data, not text";

/// A line longer than this is handed on in parts.
const LONG_LINE: usize = 16 << 10;

/// Byte offsets in the window, good until the next refill.
pub(crate) type Span = Range<usize>;

pub(crate) enum Token {
    Value(Span),
    /// With the offset just after the line's last value.
    LineEnd(usize),
    Drained,
}

pub(crate) struct Text<'a> {
    decoder: Decoder<'a>,
    window: String,
    /// Decoded text that follows the window.
    ahead: String,
    cursor: usize,
    /// Lines before the window, and characters before it on its first line.
    origin: (u64, u64),
    skipping_line: bool,
    ended: bool,
}

impl<'a> Text<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            decoder: Decoder::new(Box::new(source)),
            window: String::new(),
            ahead: String::new(),
            cursor: 0,
            origin: (0, 0),
            skipping_line: false,
            ended: false,
        }
    }

    /// Moves a drained window on. At the end of the input it stays, and the answer is false.
    pub(crate) fn refill(&mut self) -> Result<bool, Diagnostic> {
        let mut searched = 0;
        let cut = loop {
            let unsearched = &self.ahead.as_bytes()[searched..];
            if let Some(nul) = memchr::memchr(0, unsearched) {
                break self.cut_before_nul(searched + nul)?;
            }
            if let Some(line_end) = memchr::memrchr(b'\n', unsearched) {
                break searched + line_end + 1;
            }
            if self.ahead.len() > LONG_LINE {
                break cut_between_values(&self.ahead);
            }
            searched = self.ahead.len();
            if !self.ended {
                self.ended = !self.decoder.append_to(&mut self.ahead)?;
            } else if self.ahead.is_empty()
                && (self.window.is_empty() || self.window.ends_with('\n'))
            {
                return Ok(false);
            } else {
                self.ahead.push('\n');
            }
        };
        self.slide(cut);
        if self.skipping_line {
            self.skip_line();
        }
        Ok(true)
    }

    /// The lines before a NUL are still good; the one that holds it is the fault.
    fn cut_before_nul(&mut self, nul: usize) -> Result<usize, Diagnostic> {
        if let Some(line_end) = self.ahead[..nul].rfind('\n') {
            return Ok(line_end + 1);
        }
        self.slide(nul + 1);
        Err(self.place(nul..nul + 1).fault(BINARY).expected("a text file"))
    }

    fn slide(&mut self, cut: usize) {
        self.origin = self.position(self.window.len());
        std::mem::swap(&mut self.window, &mut self.ahead);
        self.ahead.clear();
        self.ahead.push_str(&self.window[cut..]);
        self.window.truncate(cut);
        self.cursor = 0;
    }

    /// The next value, or the end of the line, comments skipped.
    pub(crate) fn next_token(&mut self) -> Result<Token, Diagnostic> {
        let start = self.cursor;
        if let Ok((rest, length)) = token::plain_value(self.rest().as_bytes()) {
            self.leave(rest.len());
            return Ok(Token::Value(self.cursor - length..self.cursor));
        }
        let Ok((rest, written)) = token::value(self.rest()) else {
            return Ok(if self.pass_line_end() { Token::LineEnd(start) } else { Token::Drained });
        };
        let end = self.window.len() - rest.len();
        let span = end - written.len()..end;
        let value = token::unquoted(written);
        if token::starts_comment(&value) {
            self.skip_line();
            return Ok(Token::LineEnd(start));
        }
        if written.starts_with('"') && self.is_quoted_line(&span) {
            self.window.replace_range(span.start..=span.start, " ");
            self.window.replace_range(end - 1..end, " ");
            return self.next_token();
        }
        if value.len() > LONGEST_VALUE {
            let fault = self.place(span).fault("this value is too long");
            return Err(fault.expected(format!("at most {LONGEST_VALUE} bytes")));
        }
        if !value.is_ascii() && value.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self
                .place(span)
                .fault("a character here is damaged")
                .expected("text in UTF-8 or UTF-16"));
        }
        self.cursor = end;
        Ok(Token::Value(span))
    }

    /// A spreadsheet with a single column quotes each line whole.
    fn is_quoted_line(&self, cell: &Span) -> bool {
        let written = &self.window[cell.clone()];
        let before = self.window[..cell.start].trim_end_matches(token::is_separator);
        written.contains(token::is_separator)
            && (before.ends_with('\n') || before.is_empty() && self.origin.1 == 0)
            && token::quoted_cell(written).is_ok()
            && token::values(&self.window[cell.end..]).next().is_none()
    }

    fn pass_line_end(&mut self) -> bool {
        let line_end = memchr::memchr(b'\n', self.rest().as_bytes());
        self.cursor = line_end.map_or(self.window.len(), |at| self.cursor + at + 1);
        line_end.is_some()
    }

    /// Drops the rest of the line, however long, with its line end.
    pub(crate) fn skip_line(&mut self) {
        self.skipping_line = !self.pass_line_end();
    }

    /// The window after the cursor.
    #[inline]
    pub(crate) fn rest(&self) -> &str {
        &self.window[self.cursor..]
    }

    /// Moves the cursor on until `bytes` bytes of the window are left.
    #[inline]
    pub(crate) fn leave(&mut self, bytes: usize) {
        self.cursor = self.window.len() - bytes;
    }

    /// What the value at `span` stands for.
    pub(crate) fn value(&self, span: &Span) -> Cow<'_, str> {
        token::unquoted(&self.window[span.clone()])
    }

    /// The line that holds `offset`, as far as it is in the window.
    pub(crate) fn line_at(&self, offset: usize) -> &str {
        &self.window[self.line_span(offset)]
    }

    fn line_span(&self, offset: usize) -> Span {
        let (before, after) = self.window.split_at(offset);
        before.rfind('\n').map_or(0, |at| at + 1)..offset + after.find('\n').unwrap_or(after.len())
    }

    /// The lines, and the characters on the last of them, before `offset`.
    fn position(&self, offset: usize) -> (u64, u64) {
        let before = &self.window[..offset];
        let lines = memchr::memchr_iter(b'\n', before.as_bytes()).count() as u64;
        let column = before[self.line_span(offset).start..].chars().count() as u64;
        (self.origin.0 + lines, column + if lines == 0 { self.origin.1 } else { 0 })
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        Place::in_text(&self.window, span, self.origin)
    }

    /// Just after the last value before `offset`.
    pub(crate) fn place_after_value(&self, offset: usize) -> Place {
        let end = self.window[..offset].trim_end_matches(token::is_separator).len();
        self.place(end..end)
    }

    /// Just after the last thing in the input.
    pub(crate) fn end_place(&self) -> Place {
        let end = self.window.trim_end().len();
        self.place(end..end)
    }

    /// A warning if part of the input had to be read in a guessed encoding.
    pub(crate) fn encoding_warning(&self) -> Option<Diagnostic> {
        self.decoder
            .guessed
            .then(|| Diagnostic::new("some bytes are not UTF-8; they were read as Windows-1252"))
    }

    /// Whether the line that holds `offset` looks like no text in any encoding.
    pub(crate) fn looks_binary(&self, offset: usize) -> bool {
        let line = self.line_at(offset);
        !line.is_ascii() && has_odd_bytes(line)
    }
}

/// Whether `text` has control characters that no text file uses.
pub(crate) fn has_odd_bytes(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31))
}

/// Where to cut a long line so that no value of a legal length is split.
fn cut_between_values(line: &str) -> usize {
    let from = line.floor_char_boundary(line.len() - 4 * LONGEST_VALUE);
    let tail = &line[from..];
    let opens_cell = |&(at, _): &(usize, &str)| {
        tail[..at].ends_with(token::is_separator)
            && !tail[at + 1..].starts_with(token::is_separator)
    };
    let last_cell = tail.rmatch_indices('"').find(opens_cell).map(|(at, _)| at);
    from + last_cell.or_else(|| tail.rfind(token::is_separator)).unwrap_or(tail.len())
}
