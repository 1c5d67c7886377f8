//! The one lexer under every reader: nom parsers for separators, values and comments.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_till1, take_until, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy, space0, usize as number};
use nom::combinator::{all_consuming, eof, opt, peek, recognize, rest};
use nom::error::{Error, ErrorKind};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

/// The longest name or label, in bytes.
pub(crate) const LONGEST_VALUE: usize = 256;

pub(crate) const BRACKETS: [char; 6] = ['(', '[', '{', '}', ']', ')'];

/// Whether `c` stands between values on a line.
pub(crate) fn is_separator(c: char) -> bool {
    c != '\n'
        && (c.is_whitespace()
            || matches!(c, ',' | ';' | '\x1a' | '\u{200b}' | '\u{feff}' | '\u{ff0c}'))
}

/// Whether `c` stands between cells, which may have blanks in them.
pub(crate) fn divides_cells(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '\u{ff0c}')
}

fn ends_value(c: char) -> bool {
    c == '\n' || is_separator(c)
}

pub(super) fn separators(input: &str) -> IResult<&str, &str> {
    take_while(is_separator).parse(input)
}

/// A cell in double quotes, quotes included. A quote inside it is doubled.
pub(crate) fn quoted_cell(input: &str) -> IResult<&str, &str> {
    let inside = many0_count(alt((is_not("\"\n"), tag("\"\""))));
    let end = peek(alt((recognize(satisfy(ends_value)), eof)));
    terminated(recognize(delimited(char('"'), inside, char('"'))), end).parse(input)
}

/// The usual value, quickly: letters and digits between blanks or commas. Yields its length.
#[inline]
pub(super) fn plain_value(input: &[u8]) -> IResult<&[u8], usize> {
    let start = input.iter().take_while(|&&byte| byte != b'\n' && is_plain_gap(byte)).count();
    let length = input[start..].iter().take_while(|&&byte| byte.is_ascii_alphanumeric()).count();
    match &input[start + length..] {
        rest @ [gap, ..] if (1..=LONGEST_VALUE).contains(&length) && is_plain_gap(*gap) => {
            Ok((rest, length))
        }
        _ => declined(input),
    }
}

/// The next value as it is written, after any separators and empty cells.
pub(crate) fn value(mut input: &str) -> IResult<&str, &str> {
    loop {
        let (rest, written) =
            preceded(separators, alt((quoted_cell, take_till1(ends_value)))).parse(input)?;
        if !unquoted(written).is_empty() {
            return Ok((rest, written));
        }
        input = rest;
    }
}

/// What a written value stands for.
pub(crate) fn unquoted(written: &str) -> Cow<'_, str> {
    if !written.starts_with('"') || quoted_cell(written).is_err() {
        return Cow::Borrowed(written);
    }
    let inside = written[1..written.len() - 1].trim();
    if inside.contains('"') {
        Cow::Owned(inside.replace("\"\"", "\""))
    } else {
        Cow::Borrowed(inside)
    }
}

/// The number of digits in a colour such as `#ff0000`.
pub(crate) fn hex_colour_digits(value: &str) -> Option<usize> {
    let digits = value.strip_prefix('#')?;
    let is_colour = matches!(digits.len(), 3 | 4 | 6 | 8)
        && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_colour.then_some(digits.len())
}

/// Whether `text` starts a comment, which runs to the end of its line. `#f00` is a colour instead.
/// A fence is left over from text that was pasted out of Markdown.
pub(crate) fn starts_comment(text: &str) -> bool {
    let Some(after_hash) = text.strip_prefix('#') else { return text.starts_with("```") };
    let word_end = after_hash.find(|c| ends_value(c) || BRACKETS.contains(&c) || c == '|');
    let word = &text[..1 + word_end.unwrap_or(after_hash.len())];
    hex_colour_digits(word.strip_suffix('.').unwrap_or(word)).is_none()
}

/// Whether `text` starts as a remark in a program does. These marks may also be labels, so they start
/// a comment only in a file that is no puzzle as it stands.
pub(crate) fn starts_remark(text: &str) -> bool {
    let stands_alone = |mark: &&str| {
        text.strip_prefix(mark).is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\n']))
    };
    ["//", "/*", ";;"].iter().any(|mark| text.starts_with(mark))
        || ["--", "%"].iter().any(stands_alone)
}

/// A whole comment or remark. One that starts with `/*` may span lines.
pub(crate) fn comment_or_remark(input: &str) -> IResult<&str, &str> {
    if !starts_comment(input) && !starts_remark(input) {
        return Err(nom::Err::Error(Error::new(input, ErrorKind::Tag)));
    }
    let block = recognize((tag("/*"), alt((recognize((take_until("*/"), tag("*/"))), rest))));
    alt((block, take_till(|c| c == '\n'))).parse(input)
}

/// The values on the first line of `input`, up to its comment.
pub(crate) fn values(mut input: &str) -> impl Iterator<Item = Cow<'_, str>> {
    std::iter::from_fn(move || {
        let written;
        (input, written) = value(input).ok()?;
        Some(unquoted(written)).filter(|value| !starts_comment(value))
    })
    .fuse()
}

/// A whole number, also as a spreadsheet may spell it (`+3`, `3.0`); `u64::MAX` if it is larger.
pub(crate) fn whole_number(value: &str) -> Option<u64> {
    if let [digit @ b'0'..=b'9'] = value.as_bytes() {
        return Some((digit - b'0').into());
    }
    let zeros = preceded(char('.'), take_while(|c| c == '0'));
    let parsed: IResult<&str, &str> =
        all_consuming(delimited(opt(char('+')), digit1, opt(zeros))).parse(value);
    parsed.ok().map(|(_, digits)| digits.parse().unwrap_or(u64::MAX))
}

/// Whether `value` starts as a number does, be it a valid one or not.
pub(crate) fn looks_numeric(value: &str) -> bool {
    let parsed: IResult<&str, &str> = preceded(opt(one_of("+-−")), digit1).parse(value);
    parsed.is_ok()
}

/// Whether `value` is a number, or a factor such as `x2`, and not a word such as `1a`.
pub(crate) fn is_amount(value: &str) -> bool {
    looks_numeric(value.trim_start_matches(['x', '×'])) && !value.ends_with(char::is_alphabetic)
}

/// A width and a height, as in `6x4`.
pub(crate) fn size(input: &str) -> IResult<&str, [usize; 2]> {
    let times = (space0, one_of("xX×"), space0);
    separated_pair(number, times, number).map(<[usize; 2]>::from).parse(input)
}

/// The answer of a hot-path combinator that leaves the input to the general parsers.
#[inline]
pub(crate) fn declined<T>(input: &[u8]) -> IResult<&[u8], T> {
    Err(nom::Err::Error(Error::new(input, ErrorKind::Verify)))
}

/// Whether this byte alone ends a value.
#[inline]
pub(crate) fn is_plain_gap(byte: u8) -> bool {
    const GAPS: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'\t' | 1 << b',' | 1 << b';';
    byte < 64 && GAPS >> byte & 1 == 1
}

/// `value` as a file must spell it, in quotes if a reader could take a part of it for syntax.
pub(crate) fn spelled(value: &str) -> String {
    let needs_quotes = value.starts_with('"')
        || value.starts_with('#') && hex_colour_digits(value).is_none()
        || starts_comment(value)
        || value.ends_with('.')
        || value.contains(':')
        || value.starts_with("00")
        || value.contains('.') && whole_number(value.trim_start_matches(['-', '−', '–'])).is_some()
        || value.contains(|c| is_separator(c) || "()[]{}|".contains(c));
    if needs_quotes { in_quotes(value) } else { value.to_owned() }
}

pub(crate) fn in_quotes(value: &str) -> String {
    format!("\"{}\"", value.replace('"', "\"\""))
}
