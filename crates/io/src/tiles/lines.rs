//! Splits a puzzle file into its settings and its rows of labels, in bounded memory.

use std::io::Read;

use nom::bytes::complete::take_while1;
use nom::character::complete::char;
use nom::sequence::terminated;
use nom::{IResult, Parser};
use rotamatch_core::tiles::MOST_PIECES;

use super::settings::KEYS;
use crate::diagnostic::{Diagnostic, Place};
use crate::sniff;
use crate::text::{Text, Token, token};

/// Room for the widest drawn row, and for a hint and several pairs to each piece.
const MOST_ON_A_LINE: usize = 4 * MOST_PIECES;
const MOST_WORDS: usize = 64 * MOST_PIECES;

/// A title and a header may stand beside the pieces.
const MOST_ROWS: usize = MOST_PIECES + 8;

#[derive(Clone)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) place: Place,
}

pub(super) struct Setting {
    pub(super) key: Word,
    pub(super) values: Vec<Word>,
}

pub(super) struct Lines {
    pub(super) settings: Vec<Setting>,
    /// None is empty.
    pub(super) rows: Vec<Vec<Word>>,
    pub(super) end: Place,
    pub(super) guessed_encoding: bool,
}

fn key(input: &str) -> IResult<&str, &str> {
    terminated(take_while1(|c: char| c.is_alphabetic() || c == '-' || c == '_'), char(':'))
        .parse(input)
}

/// The line as a setting, or else as it came. A label may have a colon inside it.
fn as_setting(mut words: Vec<Word>) -> Result<Setting, Vec<Word>> {
    let colon_apart = words.get(1).is_some_and(|second| second.text == ":");
    let first = format!("{}{}", words[0].text, if colon_apart { ":" } else { "" });
    let Ok((rest, name)) = key(&first) else { return Err(words) };
    let name = name.to_lowercase().replace('_', "-");
    if !rest.is_empty() && !KEYS.contains(&name.as_str()) && words.len() > 2 {
        return Err(words);
    }
    let place = words[0].place.clone();
    let joined = (!rest.is_empty()).then(|| Word { text: rest.to_owned(), place: place.clone() });
    let values = joined.into_iter().chain(words.drain(1 + usize::from(colon_apart)..)).collect();
    Ok(Setting { key: Word { text: name, place }, values })
}

/// Whether a line that starts with something like `#123` is remarks and not a piece's colours.
fn is_comment(words: &[Word]) -> bool {
    let is_colour = |word: &Word| token::hex_colour_digits(&word.text).is_some();
    token::hex_colour_digits(&words[0].text).is_some_and(|digits| digits < 6)
        && !words[1..].iter().any(is_colour)
}

pub(super) fn split(source: impl Read + Send) -> Result<Lines, Diagnostic> {
    let mut text = Text::new(source);
    let (mut settings, mut rows) = (Vec::new(), Vec::<Vec<Word>>::new());
    let (mut words, mut total) = (Vec::new(), 0);
    loop {
        match text.next_token()? {
            Token::Drained if text.refill()? => {
                if text.looks_binary() && rows.is_empty() {
                    return Err(text
                        .place(0..0)
                        .fault(crate::text::BINARY)
                        .expected("a text file"));
                }
            }
            Token::Drained => break,
            Token::Value(span) => {
                let (word, place) = (text.value(&span).into_owned(), text.place(span));
                total += 1;
                if words.len() == MOST_ON_A_LINE || total > MOST_WORDS {
                    return Err(place
                        .fault("there are too many values")
                        .expected("one piece to a line, and at most 1,024"));
                }
                words.push(Word { text: word, place });
            }
            Token::LineEnd(_) if words.is_empty() || is_comment(&words) => words.clear(),
            Token::LineEnd(_) => match as_setting(std::mem::take(&mut words)) {
                Ok(setting) => settings.push(setting),
                Err(row) => {
                    rows.push(row);
                    refuse_judge_file(&rows)?;
                    if rows.len() > MOST_ROWS {
                        return Err(too_many_pieces(&rows));
                    }
                }
            },
        }
    }
    Ok(Lines {
        settings,
        rows,
        end: text.end_place(),
        guessed_encoding: text.encoding_warning().is_some(),
    })
}

pub(super) fn too_many_pieces(rows: &[Vec<Word>]) -> Diagnostic {
    rows[MOST_PIECES][0].place.fault("there are too many pieces").expected("at most 1,024")
}

fn refuse_judge_file(rows: &[Vec<Word>]) -> Result<(), Diagnostic> {
    let [count, first] = rows else { return Ok(()) };
    if count.len() > 1 || token::whole_number(&count[0].text).is_none() {
        return Ok(());
    }
    let fault = count[0]
        .place
        .fault("a puzzle file has no count")
        .expected("a piece, `W H` or `key: value`");
    Err(match first.len() {
        42 => fault.help(sniff::USE_HEXAGON),
        6 => fault.help(sniff::USE_CUBES),
        _ => fault,
    })
}
