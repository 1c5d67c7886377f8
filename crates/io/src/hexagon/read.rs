//! The parser for Hexagon Perplexagon input.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u8x64};
use nom::IResult;
use rotamatch_core::hexagon::{Piece, Pieces};

use super::case::Case;
use crate::diagnostic::{Cure, Diagnostic};
use crate::judge::edit::{self, Change};
use crate::judge::head::{self, Titles};
use crate::judge::{Cases, Grammar, sniff};
use crate::text::{Span, Spelled, Text, Token, token};
use crate::words::{counted, listed, quoted};

const VALUES: usize = 42;

/// The cases in `source`: a count, then 42 numbers for each.
pub fn read<'a>(source: impl Into<Spelled<'a>>) -> Cases<'a, Case> {
    Cases::new(source.into(), Parser::<true>::default())
}

/// `file` with `changes` to the case of this `number`, and all else in it as it is.
///
/// # Errors
/// If the changed case would not read back.
pub fn edit(file: &str, number: u64, changes: &[Change]) -> Result<String, Diagnostic> {
    edit::edit(file, number, changes, |file| read_slowly(file))
}

/// As [`read`], but every value takes the general path, and is traced.
pub(crate) fn read_slowly<'a>(source: impl Into<Spelled<'a>>) -> Cases<'a, Case> {
    Cases::new(source.into(), Parser::<false>::default())
}

#[derive(Default)]
struct Parser<const FAST: bool> {
    titles: Titles,
    declared: Option<u64>,
    finished_cases: u64,
    values: Vec<u8>,
    /// A line has ended inside the current case, after its last value.
    broken_off: bool,
}

fn pieces_of(values: &[u8]) -> Option<Pieces> {
    let rows: &[[u8; 6]; 7] = values.as_chunks().0.try_into().ok()?;
    let mut pieces = [Piece::new(rows[0])?; 7];
    for at in 1..7 {
        pieces[at] = Piece::new(rows[at])?;
    }
    Some(pieces)
}

/// The hot token: a valid case as 42 digits, with the same one byte between each two. Its even bytes
/// make one vector, and its odd bytes another.
#[inline(always)]
fn plain_case<S: Simd>(simd: S, input: &[u8]) -> IResult<&[u8], Pieces> {
    const INNER_GAPS: u64 = (1 << (VALUES - 1)) - 1;
    let input = &input[input.iter().take_while(|&&byte| token::is_plain_gap(byte)).count()..];
    let Some((written, rest)) = input.split_first_chunk::<{ 2 * VALUES }>() else {
        return token::declined(input);
    };
    let gap = written[1];
    let last_gap = written[2 * VALUES - 1];
    // The last 20 bytes are read with the 12 before them, so that nothing beyond the case is.
    let head = u8x64::from_slice(simd, &written[..64]);
    let tail = u8x32::from_slice(simd, &written[52..]).rotate_elements_left::<12>();
    let (digits, gaps) = head.deinterleave(tail.combine(tail));
    let is_even = gaps.simd_eq(gap).to_bitmask() & INNER_GAPS == INNER_GAPS;
    match Piece::seven(simd, digits - b'0') {
        Some(pieces) if is_even && token::is_plain_gap(gap) && token::is_plain_gap(last_gap) => {
            Ok((rest, pieces))
        }
        _ => token::declined(input),
    }
}

impl<const FAST: bool> Grammar<Case> for Parser<FAST> {
    fn parse(&mut self, text: &mut Text, cases: &mut Vec<Case>) -> Result<bool, Diagnostic> {
        loop {
            if FAST && self.values.is_empty() && self.declared.is_some() {
                let left = dispatch!(Level::new(), simd => self.take_plain_cases(simd, text.rest().as_bytes(), cases));
                text.leave(left);
            }
            if self.is_complete() {
                return Ok(true);
            }
            match text.next_token()? {
                Token::Drained => return Ok(false),
                Token::LineEnd(_) | Token::Comment(..) => self.broken_off = !self.values.is_empty(),
                Token::Value(span)
                    if text.value(&span).starts_with('#') && !self.is_cubes(text, &span) =>
                {
                    text.skip_line();
                    self.broken_off = !self.values.is_empty();
                }
                Token::Value(span) if self.declared.is_some() => {
                    text.trace(self.finished_cases + 1, &span);
                    self.take_value(text, span, cases)?
                }
                Token::Value(span)
                    if is_title(text.line_at(span.start)) && self.titles.skip(text, &span) => {}
                Token::Value(span) => self.declared = Some(take_count(text, &span)?),
            }
        }
    }

    fn end(&self, text: &Text) -> Result<(), Diagnostic> {
        let Some(declared) = self.declared else {
            return Err(self.titles.no_count(text, "cases"));
        };
        Err(match self.values.len() {
            0 => {
                let message = format!(
                    "the input ends after {} of {}",
                    self.finished_cases,
                    counted(declared, "case")
                );
                text.end_place().fault(message).expected("42 more numbers")
            }
            have => {
                let fault = text
                    .end_place()
                    .fault(format!("the input ends after {have} of the case's 42 numbers"));
                fault.expected(format!("an edge of piece {}", have / 6))
            }
        })
    }

    fn case(&self) -> Option<u64> {
        Some(self.finished_cases + 1)
    }

    fn closer(&self) -> String {
        format!("the {} that the count declares", counted(self.finished_cases, "case"))
    }
}

/// A line above the count is a title if it has words, and too few numbers for a count and a piece.
fn is_title(line: &str) -> bool {
    let values: Vec<_> = token::values(line).take(VALUES).collect();
    let numbers = values.iter().filter(|value| token::is_amount(value)).count();
    numbers < values.len() && (numbers < 7 || !token::looks_numeric(&values[0]))
}

/// A first line of just one piece or one case has lost its count, and every value would be shifted.
fn take_count(text: &Text, span: &Span) -> Result<u64, Diagnostic> {
    let values = token::values(text.line_at(span.start)).take(VALUES + 1);
    let values: Vec<u8> = values
        .map(|value| token::whole_number(&value).map_or(0, |number| number.min(7) as u8))
        .collect();
    if matches!(values.len(), 6 | VALUES)
        && values.as_chunks().0.iter().all(|&edges| Piece::new(edges).is_some())
    {
        let fault =
            text.place(span.clone()).fault("a count is missing: the input starts with a piece");
        return Err(fault.expected("the number of cases"));
    }
    head::count(text, span, "cases", u64::MAX - 1)
}

impl<const FAST: bool> Parser<FAST> {
    #[inline]
    fn is_complete(&self) -> bool {
        self.declared == Some(self.finished_cases)
    }

    #[inline]
    fn close_case(&mut self, pieces: Pieces, cases: &mut Vec<Case>) {
        self.finished_cases += 1;
        cases.push(Case { number: self.finished_cases, pieces });
    }

    /// Returns how many bytes are left.
    #[inline(always)]
    fn take_plain_cases<S: Simd>(
        &mut self,
        simd: S,
        mut input: &[u8],
        cases: &mut Vec<Case>,
    ) -> usize {
        while !self.is_complete()
            && let Ok((rest, pieces)) = plain_case(simd, input)
        {
            input = rest;
            self.close_case(pieces, cases);
        }
        input.len()
    }

    /// Whether the file's first data, at `span`, is a cube.
    fn is_cubes(&self, text: &Text, span: &Span) -> bool {
        let is_first = self.declared.is_some() && self.finished_cases == 0 && self.values.len() < 6;
        is_first && sniff::is_cube(text.line_at(span.start))
    }

    fn take_value(
        &mut self,
        text: &Text,
        span: Span,
        cases: &mut Vec<Case>,
    ) -> Result<(), Diagnostic> {
        // A case may wrap, but it must not borrow pieces from a line that is a case of its own.
        if std::mem::take(&mut self.broken_off)
            && token::values(text.rest()).take(VALUES).count() == VALUES - 1
        {
            let message = format!(
                "a new case starts after only {} of this one's 42 numbers",
                self.values.len()
            );
            return Err(text
                .place(span)
                .fault(message)
                .expected("more numbers on the line before"));
        }
        let piece = self.values.len() / 6;
        let so_far = &self.values[6 * piece..];
        let written = text.value(&span);
        let value = match token::whole_number(&written) {
            Some(value @ 1..=6) if so_far.contains(&(value as u8)) => {
                let unused = (1..=6).filter(|value| !so_far.contains(value));
                let fault =
                    text.place(span.clone()).fault(format!("piece {piece} has {value} twice"));
                return Err(fault.expected(format!("a value it still lacks: {}", listed(unused))));
            }
            Some(value @ 1..=6) => value as u8,
            _ => {
                let fault = text
                    .place(span.clone())
                    .fault(format!("piece {piece} has {}", quoted(&written)));
                let fault = fault.expected("a number from 1 to 6");
                return Err(if self.is_cubes(text, &span) {
                    fault.cure(Cure::Cubes)
                } else {
                    fault
                });
            }
        };
        self.values.push(value);
        if self.values.len() == VALUES
            && let Some(pieces) = pieces_of(&self.values)
        {
            self.values.clear();
            self.close_case(pieces, cases);
        }
        Ok(())
    }
}
