//! A maker's list of questions and answers: two cells to a line, as a spreadsheet saves or copies them.

use std::collections::HashMap;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while};
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, eof, peek, recognize};
use nom::multi::{many0_count, separated_list1};
use nom::sequence::delimited;
use nom::{IResult, Offset, Parser};

use super::vocabulary::{MOST_LABELS, tidy};
use crate::diagnostic::Diagnostic;
use crate::lists::{Source, Word};
use crate::text::{LetterCase, Spelled};
use crate::tiles::document::labels::{is_writable, unwritable};
use crate::words::{grouped, quoted};

/// A first line with these cells, in any letter case, names the columns. They may come in either order.
const HEADS: [[&str; 2]; 3] = [["question", "answer"], ["questions", "answers"], ["q", "a"]];

/// A question and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// As it was typed.
    pub question: String,
    /// As it was typed.
    pub answer: String,
    /// Its line in the list.
    pub line: u64,
}

/// One cell. A quote that does not enclose the whole cell is text, as in `"Hello" in French`.
fn cell(divider: char) -> impl FnMut(&str) -> IResult<&str, String> {
    move |input| {
        let ends = [divider, '\n'];
        let blanks = || take_while(|c| c == ' ' || c == '\r');
        let inside = recognize(many0_count(alt((is_not("\""), tag("\"\"")))));
        let end = peek(alt((recognize(one_of(&ends[..])), eof)));
        let enclosed = delimited((blanks(), char('"')), inside, (char('"'), blanks(), end));
        let enclosed = enclosed.map(|text: &str| tidy(&text.replace("\"\"", "\"")));
        alt((enclosed, take_till(|c| ends.contains(&c)).map(tidy))).parse(input)
    }
}

/// The rows that have any text, without the empty cells at their ends.
fn rows(text: &str, divider: char) -> Vec<Vec<Word>> {
    let word = consumed(cell(divider)).map(|(written, cell): (&str, String)| {
        let start = text.offset(written);
        Word::bare(cell, start..start + written.len())
    });
    let parsed = separated_list1(char('\n'), separated_list1(char(divider), word)).parse(text);
    let mut rows = parsed.map(|(_, rows)| rows).unwrap_or_default();
    for row in &mut rows {
        while row.last().is_some_and(|word| word.text.is_empty()) {
            row.pop();
        }
    }
    rows.retain(|row| !row.is_empty());
    // A table that does not start in a sheet's first column is saved with empty ones before it.
    let empty_columns = |row: &Vec<Word>| {
        let before_the_last_two = row.iter().take(row.len().saturating_sub(2));
        before_the_last_two.take_while(|word| word.text.is_empty()).count()
    };
    let margin = rows.iter().map(empty_columns).min().unwrap_or(0);
    for row in &mut rows {
        row.drain(..margin);
    }
    rows
}

/// The rows below any heads, with the question first.
fn without_heads(mut rows: Vec<Vec<Word>>) -> Vec<Vec<Word>> {
    let first: Vec<String> =
        rows.iter().take(1).flatten().map(|word| word.text.to_lowercase()).collect();
    let is_reversed = HEADS.iter().any(|&[question, answer]| first == [answer, question]);
    if is_reversed || HEADS.iter().any(|heads| first == heads) {
        rows.remove(0);
    }
    if is_reversed {
        for row in rows.iter_mut().filter(|row| row.len() == 2) {
            row.reverse();
        }
    }
    rows
}

/// A tab always divides cells. Where a comma marks decimals, spreadsheets divide them by semicolons.
fn divider(source: &Source) -> Result<char, Diagnostic> {
    if source.text.contains('\t') {
        return Ok('\t');
    }
    let [by_commas, by_semicolons] = [',', ';'].map(|divider| rows(&source.text, divider));
    let pairs = |rows: &[Vec<Word>]| rows.iter().filter(|row| row.len() == 2).count();
    match by_commas.first() {
        Some(first)
            if pairs(&by_commas) == by_commas.len() && pairs(&by_semicolons) == by_commas.len() =>
        {
            let fault = source.fault(&first[0].span, "commas or semicolons may divide the cells");
            Err(fault.help("put a tab between each question and its answer"))
        }
        _ if pairs(&by_semicolons) > pairs(&by_commas) => Ok(';'),
        _ => Ok(','),
    }
}

const EXPECTED: &str = "a question and its answer, with a tab or a comma between them";

fn refuse_third_column(source: &Source, row: &[Word]) -> Result<(), Diagnostic> {
    let Some(third) = row.iter().skip(2).find(|word| !word.text.is_empty()) else { return Ok(()) };
    let fault = source.fault(&third.span, "there is a third column").expected(EXPECTED);
    Err(fault.help("take it out, or put a cell that has a comma in double quotes"))
}

/// The cells of a list that is being entered, and so may have gaps.
///
/// # Errors
/// If it has a third column.
pub fn split_pairs(list: &str) -> Result<Vec<Vec<String>>, Diagnostic> {
    let source = Source::load(list.as_bytes().into())?;
    let mut texts = Vec::new();
    for row in rows(&source.text, divider(&source)?) {
        refuse_third_column(&source, &row)?;
        texts.push(row.into_iter().map(|word| word.text).collect());
    }
    Ok(texts)
}

fn check_row<'a>(source: &Source, row: &'a [Word]) -> Result<[&'a Word; 2], Diagnostic> {
    refuse_third_column(source, row)?;
    let [question, answer] = row else {
        let message = format!("{} has no answer", quoted(&row[0].text));
        return Err(source.fault(&row[0].span, message).expected(EXPECTED));
    };
    let cells = [question, answer];
    if cells[0].text.is_empty() {
        let message = format!("{} has no question", quoted(&cells[1].text));
        return Err(source.fault(&cells[1].span, message).expected(EXPECTED));
    }
    match cells.iter().find(|word| !is_writable(&word.text)) {
        Some(word) => Err(source.fault(&word.span, unwritable(&word.text).message())),
        None => Ok(cells),
    }
}

/// Reads a question and its answer from each line. A line that repeats an earlier one is passed over.
///
/// # Errors
/// With the line of an empty cell, a third column, or a second answer to a question.
pub fn read_pairs<'a>(list: impl Into<Spelled<'a>>) -> Result<Vec<Pair>, Diagnostic> {
    let source = Source::load(list.into())?;
    let rows = without_heads(rows(&source.text, divider(&source)?));
    let key = |text: &str| LetterCase::Significant.key(text).into_owned();
    let mut pairs: Vec<Pair> = Vec::new();
    let mut asked: HashMap<String, usize> = HashMap::new();
    for row in &rows {
        let [question, answer] = check_row(&source, row)?;
        if let Some(earlier) = asked.get(&key(&question.text)).map(|&at| &pairs[at]) {
            if key(&earlier.answer) == key(&answer.text) {
                continue;
            }
            let message = format!(
                "{} has two answers: line {} gives {}",
                quoted(&question.text),
                earlier.line,
                quoted(&earlier.answer)
            );
            return Err(source.fault(&answer.span, message).expected("one answer to a question"));
        }
        if pairs.len() == MOST_LABELS {
            let message = format!("there are more than {} pairs", grouped(MOST_LABELS));
            return Err(source.fault(&question.span, message));
        }
        asked.insert(key(&question.text), pairs.len());
        pairs.push(Pair {
            question: question.text.clone(),
            answer: answer.text.clone(),
            line: source.line_number(question.span.start),
        });
    }
    if pairs.is_empty() {
        return Err(Diagnostic::new("there are no questions and answers"));
    }
    Ok(pairs)
}
