//! The labels that a design may use, and the list in which a maker types them.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till};
use nom::character::complete::{char, satisfy, space0};
use nom::combinator::{eof, peek, recognize};
use nom::multi::{many0_count, separated_list0};
use nom::sequence::delimited;
use nom::{IResult, Parser};
use unicode_properties::UnicodeEmoji;
use unicode_segmentation::UnicodeSegmentation;

use crate::text::token::in_quotes;
use crate::words::is_hidden;

/// The most labels that a design can have: more than any board has seams.
pub const MOST_LABELS: usize = 4096;

/// The labels for a design. Under a rule that pairs labels, each brings its mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Vocabulary {
    /// This many numbers from 1, or letters from A if letter case makes the pairs.
    Numbers(usize),
    /// The maker's own. Under the rule `halves` each has a head and a tail.
    Words(Vec<String>),
}

fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，' | '、' | '､' | '،' | ';' | '；' | '\n' | '\r' | '\t')
}

/// Whether `text` is a row of emoji, with or without blanks.
pub(in crate::tiles) fn is_emoji(text: &str) -> bool {
    let is_picture =
        |symbol: &str| !symbol.is_ascii() && symbol.starts_with(UnicodeEmoji::is_emoji_char);
    text.split_whitespace().flat_map(|run| run.graphemes(true)).all(is_picture)
}

/// `text` as it prints: two blanks as one, and without what has no width, which pasting brings along unseen.
pub(super) fn tidy(text: &str) -> String {
    let visible = text.replace(|c: char| is_hidden(c) && !c.is_control(), "");
    visible.trim().split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// The words of a list that `is_gap` separates.
fn words(list: &str, is_gap: fn(char) -> bool) -> Vec<String> {
    let inside = recognize(many0_count(alt((is_not("\"\n"), tag("\"\"")))));
    let blanks = || take_till(move |c: char| is_gap(c) || !c.is_whitespace());
    let end = peek(alt((recognize(satisfy(is_gap)), eof)));
    let quoted = delimited((space0, char('"')), inside, (char('"'), blanks(), end));
    let whole = |word: &str| vec![word.replace("\"\"", "\"")];
    let bare = |text: &str| {
        if is_emoji(text) {
            text.graphemes(true).map(str::to_owned).collect()
        } else {
            vec![text.to_owned()]
        }
    };
    let item = alt((quoted.map(whole), take_till(is_gap).map(bare)));
    let parsed: IResult<&str, Vec<Vec<String>>> =
        separated_list0(satisfy(is_gap), item).parse(list);
    let items = parsed.map(|(_, items)| items).unwrap_or_default();
    items.into_iter().flatten().map(|word| tidy(&word)).filter(|word| !word.is_empty()).collect()
}

/// The words between the commas or semicolons of any script, or else between blanks. Each emoji of a
/// row is a word, and double quotes keep anything together.
pub fn read_words(list: &str) -> Vec<String> {
    let list = list.trim();
    words(list, if list.contains(is_comma) { is_comma } else { char::is_whitespace })
}

/// A list that [`read_words`] takes for `words`, with `comma` between them.
pub fn write_words(words: &[String], comma: &str) -> String {
    let spelled = |word: &String| {
        let is_plain = !word.starts_with('"') && read_words(&format!("{word},")) == [word.as_str()];
        if is_plain { word.clone() } else { in_quotes(word) }
    };
    words.iter().map(spelled).collect::<Vec<_>>().join(comma)
        + if words.len() == 1 { "," } else { "" }
}

impl FromStr for Vocabulary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = read_words(text);
        let fewest = if text.contains(is_comma) { 1 } else { 2 };
        match text.parse() {
            Ok(count @ 1..=MOST_LABELS) => Ok(Self::Numbers(count)),
            _ if (fewest..=MOST_LABELS).contains(&words.len()) => Ok(Self::Words(words)),
            _ => Err(format!("expected a number from 1 to {MOST_LABELS}, or words between commas")),
        }
    }
}

impl fmt::Display for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbers(count) => count.fmt(f),
            Self::Words(words) => f.write_str(&write_words(words, ",")),
        }
    }
}
