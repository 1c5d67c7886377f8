//! One loose grammar for the data in any program, JSON included.
//!
//! ```text
//! items = { gap | item }
//! item  = [ word bind ] [ "new" ] ( [ word ] group | word )
//! group = opening bracket, items, closing bracket
//! word  = "string" | 'string' | :symbol | anything up to a gap or a bracket
//! ```
//!
//! A paste may start or stop anywhere, so brackets need not pair up.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_until};
use nom::character::complete::{
    anychar, char, multispace0, none_of, one_of, satisfy, space0, space1,
};
use nom::combinator::{eof, not, opt, peek, recognize, rest, verify};
use nom::error::{Error, ErrorKind};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Offset, Parser};

use crate::text::{Span, token};
use crate::tiles::read::source::Word;

/// No list of pieces lies deeper, and the grammar recurses.
pub(super) const MOST_DEPTH: usize = 32;
const MOST_ITEMS: usize = 1 << 18;

pub(super) struct Item {
    /// What it is assigned to, or its key in an object.
    pub(super) key: Option<Word>,
    pub(super) value: Value,
    pub(super) follows_comma: bool,
}

pub(super) enum Value {
    Word(Word),
    Group(Group),
}

pub(super) struct Group {
    /// The word that touches the opening bracket.
    pub(super) callee: Option<Word>,
    pub(super) items: Vec<Item>,
    pub(super) span: Span,
    /// Whether the bracket that ends it is the right one.
    pub(super) is_closed: bool,
}

/// Where the text passed a limit, and which.
pub(super) enum Excess {
    Depth(usize),
    Items(usize),
}

impl Item {
    pub(super) fn key(&self) -> &str {
        self.key.as_ref().map_or("", |key| &key.text)
    }

    pub(super) fn word(&self) -> Option<&Word> {
        match &self.value {
            Value::Word(word) => Some(word).filter(|word| !word.text.is_empty()),
            Value::Group(_) => None,
        }
    }

    pub(super) fn group(&self) -> Option<&Group> {
        if let Value::Group(group) = &self.value { Some(group) } else { None }
    }

    pub(super) fn span(&self) -> &Span {
        match &self.value {
            Value::Word(word) => &word.span,
            Value::Group(group) => &group.span,
        }
    }
}

fn ends_word(c: char) -> bool {
    c == '\n' || token::is_separator(c) || "()[]{}=|".contains(c)
}

fn comment(input: &str) -> IResult<&str, &str> {
    let is_no_colour = |word: &str| token::hex_colour_digits(word).is_none();
    let hash = verify(recognize((char('#'), take_till(ends_word))), is_no_colour);
    let start = alt((hash, tag("//"), tag("-- "), tag("% "), tag(";;"), tag("```")));
    alt((
        recognize((start, take_till(|c| c == '\n'))),
        recognize((tag("/*"), alt((recognize((take_until("*/"), tag("*/"))), rest)))),
    ))
    .parse(input)
}

fn string(quote: char) -> impl FnMut(&str) -> IResult<&str, &str> {
    move |input| {
        let plain = take_till1(|c| c == quote || c == '\\' || c == '\n');
        let inside = many0_count(alt((plain, recognize((char('\\'), none_of("\n"))))));
        let end = peek(alt((recognize(satisfy(|c| ends_word(c) || ":.".contains(c))), eof)));
        // In `'((dog' cat) …`, the first mark is Lisp's and the second a prime.
        let opens_list = |text: &str| {
            text.starts_with("'(") && text.matches('(').count() > text.matches(')').count()
        };
        let whole =
            verify(recognize((char(quote), inside, char(quote))), |text: &str| !opens_list(text));
        terminated(whole, end).parse(input)
    }
}

fn bind(input: &str) -> IResult<&str, &str> {
    let signs = alt((tag("=>"), tag("="), tag(":="), tag("<- "), tag(": ")));
    terminated(alt((preceded(space0, signs), tag(":"))), multispace0).parse(input)
}

struct Reader<'t> {
    text: &'t str,
    items_left: usize,
}

impl<'t> Reader<'t> {
    fn word(&self, input: &'t str) -> IResult<&'t str, Word> {
        let start = self.text.offset(input);
        if let Ok((rest, written)) = alt((string('"'), string('\''))).parse(input) {
            let inside = &written[1..written.len() - 1];
            let text = match inside.contains('\\') {
                true => serde_json::from_str(&format!("\"{}\"", inside.replace("\\'", "'"))).ok(),
                false => None,
            };
            let text: String = text.unwrap_or_else(|| inside.to_owned());
            let span = start..start + written.len();
            return Ok((rest, Word { text: text.trim().to_owned(), span, is_quoted: true }));
        }
        let part = alt((take_till1(|c| ends_word(c) || c == ':'), tag("::")));
        let (rest, text) =
            preceded((not(comment), opt(one_of(":'`"))), recognize(many1_count(part)))
                .parse(input)?;
        Ok((rest, Word::bare(text, start..self.text.offset(rest))))
    }

    fn group(
        &mut self,
        input: &'t str,
        callee: Option<Word>,
        depth: usize,
    ) -> IResult<&'t str, Group> {
        let (inside, open) = one_of("([{").parse(input)?;
        if depth == MOST_DEPTH {
            return Err(nom::Err::Failure(Error::new(input, ErrorKind::TooLarge)));
        }
        let (rest, items) = self.items(inside, depth + 1)?;
        let (rest, close) = opt(one_of(")]}")).parse(rest)?;
        let is_closed =
            matches!((open, close), ('(', Some(')')) | ('[', Some(']')) | ('{', Some('}')));
        let span = self.text.offset(input)..self.text.offset(rest);
        Ok((rest, Group { callee, items, span, is_closed }))
    }

    fn value(&mut self, input: &'t str, depth: usize) -> IResult<&'t str, Value> {
        let (input, _) =
            opt((tag("new"), space1, peek(satisfy(char::is_uppercase)))).parse(input)?;
        let (rest, word) = opt(|input| self.word(input)).parse(input)?;
        match word {
            Some(word) if !rest.starts_with(['(', '[', '{']) => Ok((rest, Value::Word(word))),
            callee => {
                self.group(rest, callee, depth).map(|(rest, group)| (rest, Value::Group(group)))
            }
        }
    }

    /// Up to a closing bracket; outside all brackets, up to the end.
    fn items(&mut self, mut input: &'t str, depth: usize) -> IResult<&'t str, Vec<Item>> {
        let (mut items, mut follows_comma) = (Vec::new(), false);
        while !input.is_empty() && (depth == 0 || !input.starts_with([')', ']', '}'])) {
            let (after_key, key) = opt(terminated(|input| self.word(input), bind)).parse(input)?;
            match self.value(after_key, depth) {
                Ok((rest, value)) => {
                    let too_many = nom::Err::Failure(Error::new(input, ErrorKind::Count));
                    self.items_left = self.items_left.checked_sub(1).ok_or(too_many)?;
                    items.push(Item { key, value, follows_comma });
                    (input, follows_comma) = (rest, false);
                }
                Err(nom::Err::Error(_)) if key.is_some() => input = after_key,
                Err(nom::Err::Error(_)) => {
                    follows_comma |= input.starts_with([',', ';', '\u{ff0c}']);
                    (input, _) = alt((comment, recognize(anychar))).parse(input)?;
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok((input, items))
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Item>, Excess> {
    match (Reader { text, items_left: MOST_ITEMS }).items(text, 0) {
        Ok((_, items)) => Ok(items),
        Err(nom::Err::Failure(Error { input, code: ErrorKind::TooLarge })) => {
            Err(Excess::Depth(text.offset(input)))
        }
        Err(nom::Err::Failure(error) | nom::Err::Error(error)) => {
            Err(Excess::Items(text.offset(error.input)))
        }
        Err(nom::Err::Incomplete(_)) => Err(Excess::Items(text.len())),
    }
}
