//! The text layer under every parser: a window on the input, and a cursor that yields values.
//!
//! The window holds whole lines, or whole values of a line too long to wait for. A parser takes
//! tokens until it is [`Token::Drained`] and keeps its own state across [`Text::refill`], so that
//! memory is constant and no finished case waits behind a read that blocks.

mod chunks;
mod names;
mod spelling;
pub(crate) mod token;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub use chunks::read_text;
pub(crate) use chunks::refuse_picture;
use chunks::{Chunks, Next};
pub(crate) use names::{LetterCase, ambiguous, is_near};
pub use spelling::{Encoding, Spelled, Spelling};
pub(crate) use token::LONGEST_VALUE;

use crate::diagnostic::{Cure, Diagnostic, Place};

/// A line longer than this is handed on in parts.
const LONG_LINE: usize = 16 << 10;

/// Byte offsets in the window, good until the next refill.
pub(crate) type Span = Range<usize>;

pub(crate) enum Token {
    Value(Span),
    /// With the offset just after the line's last value.
    LineEnd(usize),
    /// A line ends in a comment, with the offset just after its last value and the comment's place.
    Comment(usize, Span),
    Drained,
}

pub(crate) struct Text<'a> {
    chunks: Chunks<'a>,
    /// Cases may hold on to it, for the names in it.
    window: Arc<String>,
    /// Decoded text that follows the window.
    ahead: String,
    cursor: usize,
    /// Lines before the window, and characters before it on its first line.
    origin: (u64, u64),
    /// Bytes before the window.
    offset: usize,
    /// The number of a case, and where in the whole text its values were taken.
    pub(crate) traced: (u64, Vec<Span>),
    skipping_line: bool,
    /// What follows `ahead`.
    next: Next,
    /// Whether the window's last line end was added here, as the input stopped without one.
    is_unterminated: bool,
}

impl<'a> Text<'a> {
    pub(crate) fn new(source: Spelled<'a>) -> Self {
        Self {
            chunks: Chunks::new(source),
            window: Arc::default(),
            ahead: String::new(),
            cursor: 0,
            origin: (0, 0),
            offset: 0,
            traced: (0, Vec::new()),
            skipping_line: false,
            next: Next::More,
            is_unterminated: false,
        }
    }

    /// Moves a drained window on. At the end of the input it stays, and the answer is false.
    pub(crate) fn refill(&mut self) -> Result<bool, Diagnostic> {
        let mut searched = 0;
        let cut = loop {
            let unsearched = &self.ahead.as_bytes()[searched..];
            if let Some(line_end) = memchr::memrchr(b'\n', unsearched) {
                break searched + line_end + 1;
            }
            if self.ahead.len() > LONG_LINE {
                break cut_between_values(&self.ahead);
            }
            searched = self.ahead.len();
            match self.next {
                Next::More => self.next = self.chunks.append_to(&mut self.ahead)?,
                Next::NoText(message) => {
                    self.slide(searched);
                    return Err(chunks::no_text(&self.place(searched..searched), message));
                }
                Next::End
                    if self.ahead.is_empty()
                        && (self.window.is_empty() || self.window.ends_with('\n')) =>
                {
                    return Ok(false);
                }
                Next::End => {
                    self.ahead.push('\n');
                    self.is_unterminated = true;
                }
            }
        };
        self.slide(cut);
        if self.skipping_line {
            self.skip_line();
        }
        Ok(true)
    }

    fn slide(&mut self, cut: usize) {
        self.origin = self.position(self.window.len());
        self.offset += self.window.len();
        // The old window's memory is used again, unless a case still holds it.
        let mut ahead = Arc::get_mut(&mut self.window).map(std::mem::take).unwrap_or_default();
        ahead.clear();
        ahead.push_str(&self.ahead[cut..]);
        self.ahead.truncate(cut);
        self.window = Arc::new(std::mem::replace(&mut self.ahead, ahead));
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
            let comment = span.start..self.line_span(span.start).end;
            self.skip_line();
            return Ok(Token::Comment(start, comment));
        }
        if written.starts_with('"') && self.is_quoted_line(&span) {
            let window = Arc::make_mut(&mut self.window);
            window.replace_range(span.start..=span.start, " ");
            window.replace_range(end - 1..end, " ");
            return self.next_token();
        }
        check_value(&value, || self.place(span.clone()))?;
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

    pub(crate) fn window(&self) -> &Arc<String> {
        &self.window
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

    /// Says that the value at `span` belongs to the case of this `number`.
    pub(crate) fn trace(&mut self, number: u64, span: &Span) {
        if number == self.traced.0 {
            self.traced.1.push(self.offset + span.start..self.offset + span.end);
        }
    }

    /// What the value at `span` stands for.
    pub(crate) fn value(&self, span: &Span) -> Cow<'_, str> {
        token::unquoted(&self.window[span.clone()])
    }

    /// The text at `span` as it is written.
    pub(crate) fn written(&self, span: &Span) -> &str {
        &self.window[span.clone()]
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

    /// The input's last value, if the window ends with it and not even a line end followed.
    pub(crate) fn unterminated_value(&self) -> Option<Span> {
        let line = self.window.strip_suffix('\n').filter(|_| self.is_unterminated)?;
        let last = line.rsplit(token::is_separator).next().filter(|last| !last.is_empty())?;
        Some(line.len() - last.len()..line.len())
    }
}

/// Fails unless `value` can be a name or a label.
pub(crate) fn check_value(value: &str, place: impl Fn() -> Place) -> Result<(), Diagnostic> {
    if value.len() > LONGEST_VALUE {
        let fault = place().fault("this value is too long");
        return Err(fault.expected(format!("at most {LONGEST_VALUE} bytes")));
    }
    // A decoder puts this in place of bytes that it cannot read, and so makes different names one.
    if !value.is_ascii() && value.contains(char::REPLACEMENT_CHARACTER) {
        return Err(place().fault("a character here is damaged").cure(Cure::Encoding));
    }
    Ok(())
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
