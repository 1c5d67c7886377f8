//! Reading a file byte for byte, as a validator must: one blank between values, LF after each line.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use nom::bytes::complete::take_while1;
use nom::{IResult, Parser};

use crate::diagnostic::{Diagnostic, Place};
use crate::text::refuse_picture;
use crate::words::counted;

/// Longer than any valid line of either problem.
const LONGEST_LINE: u64 = 512;

pub(super) fn validate(
    source: impl Read,
    cases: fn(&mut Lines) -> Result<u64, Diagnostic>,
    allows_crlf: bool,
) -> Result<u64, Diagnostic> {
    let mut lines = Lines {
        source: &mut BufReader::new(source),
        line: String::new(),
        number: 0,
        has_crlf: allows_crlf,
    };
    let cases = cases(&mut lines)?;
    if lines.advance()? {
        return Err(lines
            .fault(0..lines.line.len(), "the file goes on after its last case")
            .expected("the end of the file"));
    }
    Ok(cases)
}

pub(crate) struct Lines<'a> {
    source: &'a mut dyn BufRead,
    /// With its line end. Each byte stands as the character of its number.
    line: String,
    number: u64,
    /// Until the first line is read, whether it may.
    has_crlf: bool,
}

/// Bytes as characters, with blanks and all that is not printable ASCII spelled out.
pub(super) fn visible(text: &str) -> String {
    text.chars()
        .map(|c| if c == ' ' { "·".to_owned() } else { (c as u8).escape_ascii().to_string() })
        .collect()
}

fn value(input: &str) -> IResult<&str, &str> {
    take_while1(|c: char| c.is_ascii_graphic()).parse(input)
}

impl Lines<'_> {
    fn advance(&mut self) -> Result<bool, Diagnostic> {
        let mut bytes = Vec::new();
        self.source.take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        if self.number == 0 {
            refuse_picture(&bytes)?;
        }
        self.line = bytes.into_iter().map(char::from).collect();
        self.number += 1;
        if self.has_crlf {
            match self.line.strip_suffix("\r\n") {
                Some(line) => self.line = format!("{line}\n"),
                None if self.number == 1 => self.has_crlf = false,
                None if self.line.ends_with('\n') => {
                    let end = self.line.len();
                    return Err(
                        self.fault(end - 1..end, "LF alone, but the first line ends with CR LF")
                    );
                }
                None => {}
            }
        }
        Ok(!self.line.is_empty())
    }

    /// A fault at `span` of the current line.
    pub(crate) fn fault(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        let parts = [&self.line[..span.start], &self.line[span.clone()], &self.line[span.end..]];
        Place::new(self.number, parts[0].chars().count() as u64 + 1, parts, visible).fault(message)
    }

    pub(crate) fn text(&self, span: &Range<usize>) -> &str {
        &self.line[span.clone()]
    }

    /// Reads a line of exactly `count` values, each of them a `what`.
    pub(crate) fn values(
        &mut self,
        count: usize,
        what: &str,
    ) -> Result<Vec<Range<usize>>, Diagnostic> {
        if !self.advance()? {
            return Err(self
                .fault(0..0, "the file ends too soon")
                .expected(format!("a line of {}", counted(count, what))));
        }
        let mut spans = Vec::new();
        let mut at = 0;
        while spans.len() < count {
            let (_, word) = value(&self.line[at..])
                .map_err(|_| self.stray(at, spans.len(), count).expected(format!("a {what}")))?;
            spans.push(at..at + word.len());
            at += word.len();
            let (gap, name) =
                if spans.len() == count { ('\n', "a line end, \\n") } else { (' ', "one blank") };
            if !self.line[at..].starts_with(gap) {
                return Err(self.stray(at, spans.len(), count).expected(name));
            }
            at += 1;
        }
        Ok(spans)
    }

    /// Names what stands at `at`, after `have` of the line's `want` values.
    fn stray(&self, at: usize, have: usize, want: usize) -> Diagnostic {
        let rest = &self.line[at..];
        let message = match rest.chars().next() {
            None if self.line.chars().count() as u64 == LONGEST_LINE => {
                "the line is too long".to_owned()
            }
            None if have == want => "the last line has no line end".to_owned(),
            Some('\n') if at == 0 => "a blank line".to_owned(),
            None | Some('\n') => format!("the line has {have} of its {want} values"),
            Some(' ') if have == want && value(&rest[1..]).is_ok() => {
                format!("the line has more than {}", counted(want, "value"))
            }
            Some(' ') => "a blank too many".to_owned(),
            Some('\t') => "a tab".to_owned(),
            Some('\r') => "a carriage return: lines end with LF alone".to_owned(),
            Some(_) if rest.starts_with("\u{ef}\u{bb}\u{bf}") => "a byte-order mark".to_owned(),
            Some(_) => "a byte that is not printable ASCII".to_owned(),
        };
        self.fault(at..at + rest.chars().next().map_or(0, char::len_utf8), message)
    }

    /// The number at `span`, which is plainly written and in `range`.
    pub(crate) fn number(
        &self,
        span: &Range<usize>,
        range: std::ops::RangeInclusive<u64>,
    ) -> Result<u64, Diagnostic> {
        let text = self.text(span);
        let expected = format!("a number from {} to {}", range.start(), range.end());
        let message = match text.parse() {
            _ if !text.bytes().all(|byte| byte.is_ascii_digit()) => "this is not a plain number",
            _ if text.len() > 1 && text.starts_with('0') => "a leading zero",
            Ok(number) if range.contains(&number) => return Ok(number),
            _ => "the number is out of range",
        };
        Err(self.fault(span.clone(), message).expected(expected))
    }

    /// A line that holds only a count.
    pub(crate) fn count(&mut self, most: u64) -> Result<u64, Diagnostic> {
        let spans = self.values(1, "count")?;
        self.number(&spans[0], 0..=most)
    }
}
