//! One loose grammar for the data in any program, JSON included.
//!
//! ```text
//! items = { gap | item }
//! item  = [ word bind ] [ "new" ] ( [ word ] group | word )
//! group = opening bracket, items, closing bracket
//! word  = "string" | 'string' | :symbol | anything up to a gap or a bracket
//! ```
//!
//! An operator is a word like any other. A paste may start or stop anywhere, so brackets need not
//! pair up.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{
    anychar, char, multispace0, none_of, one_of, satisfy, space0, space1,
};
use nom::combinator::{eof, not, opt, peek, recognize, verify};
use nom::error::{Error, ErrorKind};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Offset, Parser};

use super::source::{MOST_WORDS, OPENING_BRACKETS, Source, Word};
use crate::diagnostic::Diagnostic;
use crate::text::{Span, token};

/// No list of pieces lies deeper, and the grammar recurses.
const MOST_DEPTH: usize = 32;

pub(crate) struct Paste {
    pub(crate) items: Vec<Item>,
    pub(super) comments: Vec<Span>,
}

pub(crate) struct Item {
    /// What the value is assigned to, or its key in an object.
    pub(crate) key: Option<Word>,
    value: Value,
    pub(super) follows_comma: bool,
}

enum Value {
    Word(Word),
    Group(Group),
}

pub(crate) struct Group {
    /// The word that touches the opening bracket.
    pub(super) callee: Option<Word>,
    pub(super) bracket: char,
    pub(crate) items: Vec<Item>,
    pub(crate) span: Span,
    /// Whether the bracket that ends the group is the right one.
    pub(crate) is_closed: bool,
}

impl Item {
    /// The key's text, which is empty if there is no key.
    pub(crate) fn key(&self) -> &str {
        self.key.as_ref().map_or("", |key| &key.text)
    }

    pub(crate) fn word(&self) -> Option<&Word> {
        match &self.value {
            Value::Word(word) if !word.text.is_empty() => Some(word),
            _ => None,
        }
    }

    pub(crate) fn group(&self) -> Option<&Group> {
        match &self.value {
            Value::Group(group) => Some(group),
            Value::Word(_) => None,
        }
    }

    /// The words of a list that has nothing else, as one.
    pub(crate) fn words(&self) -> Option<Word> {
        let items = self.group()?.items.iter();
        let words: Vec<Word> = items.map(|item| item.word().cloned()).collect::<Option<_>>()?;
        (!words.is_empty()).then(|| Word::joined(&words))
    }

    pub(super) fn callee(&self) -> Option<&Word> {
        self.group()?.callee.as_ref()
    }

    /// Where the value stands, without its key or callee.
    pub(crate) fn span(&self) -> &Span {
        match &self.value {
            Value::Word(word) => &word.span,
            Value::Group(group) => &group.span,
        }
    }

    /// Where the item starts, with its key or callee.
    pub(super) fn start(&self) -> usize {
        self.key.as_ref().or(self.callee()).map_or(self.span().start, |word| word.span.start)
    }
}

impl Paste {
    /// The items with a key that stand beside the list of `pieces`, or beside a group round that.
    pub(crate) fn fields(&self, pieces: &Span) -> Vec<&Item> {
        let mut fields = Vec::new();
        let mut items = &self.items;
        loop {
            fields.extend(items.iter().filter(|item| item.key.is_some()));
            let holds_pieces =
                |group: &&Group| group.span.start < pieces.start && pieces.end < group.span.end;
            match items.iter().filter_map(Item::group).find(holds_pieces) {
                Some(group) => items = &group.items,
                None => return fields,
            }
        }
    }
}

fn ends_word(c: char) -> bool {
    c == '\n' || token::is_separator(c) || "()[]{}=|".contains(c)
}

fn string(quote: char) -> impl FnMut(&str) -> IResult<&str, &str> {
    move |input| {
        let plain = take_till1(|c| c == quote || c == '\\' || c == '\n');
        let inside = many0_count(alt((plain, recognize((char('\\'), none_of("\n"))))));
        let end = peek(alt((recognize(satisfy(|c| ends_word(c) || ":.".contains(c))), eof)));
        // In `'((dog' cat) …`, the first mark is Lisp's and the second is a prime.
        let opens_list = |text: &str| {
            text.starts_with("'(") && text.matches('(').count() > text.matches(')').count()
        };
        let whole =
            verify(recognize((char(quote), inside, char(quote))), |text: &str| !opens_list(text));
        terminated(whole, end).parse(input)
    }
}

/// What binds a value to `key`. JSON allows any white space before the colon.
fn bind<'t>(key: &Word, input: &'t str) -> IResult<&'t str, &'t str> {
    let input = if key.is_quoted { input.trim_start() } else { input };
    let signs = alt((tag("=>"), tag("="), tag(":="), tag("<- "), tag(": ")));
    terminated(alt((preceded(space0, signs), tag(":"))), multispace0).parse(input)
}

/// The text between the quotes of a string, with its escapes resolved where JSON knows them.
fn unescaped(inside: &str) -> String {
    if !inside.contains('\\') {
        return inside.to_owned();
    }
    let json = format!("\"{}\"", inside.replace("\\'", "'"));
    serde_json::from_str(&json).unwrap_or_else(|_| inside.to_owned())
}

struct Reader<'t> {
    text: &'t str,
    /// How many more items and comments there may be.
    room: usize,
    comments: Vec<Span>,
}

impl<'t> Reader<'t> {
    fn span(&self, from: &str, to: &str) -> Span {
        self.text.offset(from)..self.text.offset(to)
    }

    fn take_room(&mut self, input: &'t str) -> Result<(), nom::Err<Error<&'t str>>> {
        if self.room == 0 {
            return Err(nom::Err::Failure(Error::new(input, ErrorKind::Count)));
        }
        self.room -= 1;
        Ok(())
    }

    fn word(&self, input: &'t str) -> IResult<&'t str, Word> {
        if let Ok((rest, written)) = alt((string('"'), string('\''))).parse(input) {
            let text = unescaped(&written[1..written.len() - 1]).trim().to_owned();
            return Ok((rest, Word { text, span: self.span(input, rest), is_quoted: true }));
        }
        let part = alt((take_till1(|c| ends_word(c) || c == ':'), tag("::")));
        let start = (not(token::comment_or_remark), opt(one_of(":'`")));
        let (rest, text) = preceded(start, recognize(many1_count(part))).parse(input)?;
        Ok((rest, Word::bare(text, self.span(input, rest))))
    }

    fn key(&self, input: &'t str) -> IResult<&'t str, Word> {
        let (rest, key) = self.word(input)?;
        let (rest, _) = bind(&key, rest)?;
        Ok((rest, key))
    }

    fn group(
        &mut self,
        input: &'t str,
        callee: Option<Word>,
        depth: usize,
    ) -> IResult<&'t str, Group> {
        let (inside, bracket) = one_of("([{").parse(input)?;
        if depth == MOST_DEPTH {
            return Err(nom::Err::Failure(Error::new(input, ErrorKind::TooLarge)));
        }
        let (rest, items) = self.items(inside, depth + 1)?;
        let (rest, close) = opt(one_of(")]}")).parse(rest)?;
        let is_closed =
            matches!((bracket, close), ('(', Some(')')) | ('[', Some(']')) | ('{', Some('}')));
        Ok((rest, Group { callee, bracket, items, span: self.span(input, rest), is_closed }))
    }

    fn value(&mut self, input: &'t str, depth: usize) -> IResult<&'t str, Value> {
        let new = (tag("new"), space1, peek(satisfy(char::is_uppercase)));
        let (input, _) = opt(new).parse(input)?;
        let (rest, word) = opt(|input| self.word(input)).parse(input)?;
        match word {
            Some(word) if !rest.starts_with(OPENING_BRACKETS) => Ok((rest, Value::Word(word))),
            callee => {
                let (rest, group) = self.group(rest, callee, depth)?;
                Ok((rest, Value::Group(group)))
            }
        }
    }

    /// Passes a comment, or else one character.
    fn gap(&mut self, input: &'t str) -> IResult<&'t str, ()> {
        let Ok((rest, _)) = token::comment_or_remark(input) else {
            return anychar.map(drop).parse(input);
        };
        self.take_room(input)?;
        self.comments.push(self.span(input, rest));
        Ok((rest, ()))
    }

    /// The items up to a closing bracket, or outside all brackets up to the end.
    fn items(&mut self, mut input: &'t str, depth: usize) -> IResult<&'t str, Vec<Item>> {
        let mut items = Vec::new();
        let mut follows_comma = false;
        while !input.is_empty() && (depth == 0 || !input.starts_with([')', ']', '}'])) {
            let (after_key, key) = opt(|input| self.key(input)).parse(input)?;
            let (rest, value) = opt(|input| self.value(input, depth)).parse(after_key)?;
            let item = match (key, value) {
                (key, Some(value)) => Item { key, value, follows_comma },
                // A key without a value stays as a word, so that it is not lost.
                (Some(key), None) => Item { key: None, value: Value::Word(key), follows_comma },
                (None, None) => {
                    follows_comma |= input.starts_with([',', ';', '\u{ff0c}']);
                    input = self.gap(input)?.0;
                    continue;
                }
            };
            self.take_room(input)?;
            items.push(item);
            input = rest;
            follows_comma = false;
        }
        Ok((input, items))
    }
}

/// The tree of `source`, as if the stretches that are `taken` were blank.
pub(super) fn parse(source: &Source, taken: &[Span]) -> Result<Paste, Diagnostic> {
    let mut bytes = source.text.clone().into_bytes();
    for span in taken {
        bytes[span.clone()].fill(b' ');
    }
    let text = String::from_utf8_lossy(&bytes);
    let mut reader = Reader { text: &text, room: MOST_WORDS, comments: Vec::new() };
    let error = match reader.items(&text, 0) {
        Ok((_, items)) => return Ok(Paste { items, comments: reader.comments }),
        Err(nom::Err::Failure(error) | nom::Err::Error(error)) => error,
        Err(nom::Err::Incomplete(_)) => Error::new(&text[text.len()..], ErrorKind::Eof),
    };
    let at = text.offset(error.input);
    if error.code == ErrorKind::TooLarge {
        let fault = source.fault(&(at..at + 1), "the brackets are nested too deeply");
        return Err(fault.expected(format!("at most {MOST_DEPTH} levels")));
    }
    Err(source.fault(&(at..at), "there are too many values"))
}
