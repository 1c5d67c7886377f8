//! The parser for Colored Cubes input.

use fearless_simd::{Level, dispatch};
use nom::IResult;
use rotamatch_core::cubes::Cube;
use std::sync::Arc;

use super::case::Case;
use super::colour_name::without_syntax;
use super::face_order::FaceOrder;
use super::names::Interner;
use super::small;
use super::stated_order::StatedOrder;
use crate::diagnostic::{Cure, Diagnostic};
use crate::judge::edit::{self, Change};
use crate::judge::head::{self, Titles};
use crate::judge::{Cases, Grammar, sniff};
use crate::text::{LONGEST_VALUE, Span, Spelled, Text, Token, token};
use crate::words::{FACE_NAMES, counted, quoted};

pub(crate) const MOST_CUBES: usize = 1_000_000;

/// The cases in `source`: each a count and that many cubes, up to a count of 0 or the end.
pub fn read<'a>(source: impl Into<Spelled<'a>>) -> Cases<'a, Case> {
    read_in_order(source, None)
}

/// As [`read()`], for a file that lists its `faces` in this order, whatever it says itself.
pub fn read_in_order<'a>(
    source: impl Into<Spelled<'a>>,
    faces: Option<FaceOrder>,
) -> Cases<'a, Case> {
    Parser::<true>::cases(source.into(), faces)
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
    Parser::<false>::cases(source.into(), None)
}

#[derive(Default)]
struct Parser<const FAST: bool> {
    titles: Titles,
    order: StatedOrder,
    started: bool,
    finished_cases: u64,
    /// The current case's count; 0 between cases.
    declared: usize,
    cubes: Vec<Cube>,
    cube: Cube,
    faces: usize,
    cubes_on_line: usize,
    interner: Interner,
}

/// A name of plain ASCII and the one byte that ends it. Yields the name and, if it has no more
/// than eight bytes, those as a little-endian word.
#[inline(always)]
fn plain_name(input: &[u8]) -> IResult<&[u8], (&[u8], u64)> {
    const ONES: u64 = u64::MAX / 255;
    // This marks the first byte that is below `-`, is one of `.;[]{}`, or is not ASCII. A byte that
    // equals the one looked for becomes 0, and so borrows when 1 is taken from it.
    let stops = |word: u64| {
        let equal = |word: u64, byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
        let below = word.wrapping_sub(ONES * u64::from(b'-'));
        let syntax = equal(word, b'.')
            | equal(word | (ONES * 0x60), b'{')
            | equal(word | (ONES * 0x20), b'}');
        (below | syntax | word) & (ONES * 128)
    };
    let word_at =
        |at: usize| input.get(at..)?.first_chunk().map(|bytes| u64::from_le_bytes(*bytes));
    let Some(mut word) = word_at(0) else { return token::declined(input) };
    // A Markdown fence starts a comment.
    if word & 0xff_ffff == 0x60_6060 {
        return token::declined(input);
    }
    let mut length = stops(word).trailing_zeros() as usize / 8;
    if length < 8 {
        word &= (1 << (8 * length)) - 1;
    } else {
        while length < LONGEST_VALUE
            && let Some(next) = word_at(length)
        {
            length += stops(next).trailing_zeros() as usize / 8;
            if stops(next) != 0 {
                break;
            }
        }
    }
    match input.split_at_checked(length) {
        Some((name @ [_, ..], [gap, rest @ ..])) if token::is_plain_gap(*gap) => {
            Ok((rest, (name, word)))
        }
        _ => token::declined(input),
    }
}

/// A count of one digit, alone on its line.
#[inline]
fn plain_count(input: &[u8]) -> IResult<&[u8], usize> {
    match input {
        [digit @ b'1'..=b'9', b'\n', rest @ ..] => Ok((rest, usize::from(digit - b'0'))),
        _ => token::declined(input),
    }
}

impl<const FAST: bool> Grammar<Case> for Parser<FAST> {
    fn parse(&mut self, text: &mut Text, cases: &mut Vec<Case>) -> Result<bool, Diagnostic> {
        let known = cases.len();
        let mut parsed = self.take_window(text, cases);
        if let (Ok(false), Some(last)) = (&parsed, cases[known..].last())
            && let Some(fault) = cut_name(text, last)
        {
            cases.pop();
            parsed = Err(fault);
        }
        let order = self.order.get();
        if order != FaceOrder::JUDGE {
            let cubes = cases[known..].iter_mut().flat_map(|case| &mut case.cubes);
            for cube in cubes {
                *cube = order.arranged(cube);
            }
        }
        parsed
    }

    fn end(&self, text: &Text) -> Result<(), Diagnostic> {
        if !self.started {
            return Err(self.titles.no_count(text, "cubes"));
        }
        if self.declared == 0 {
            return Ok(());
        }
        let message = format!(
            "the input ends after {} of {}",
            self.cubes.len(),
            counted(self.declared, "cube")
        );
        Err(text.end_place().fault(message).expected("a line of six colours"))
    }

    fn case(&self) -> Option<u64> {
        Some(self.finished_cases + 1)
    }

    fn closer(&self) -> String {
        "the closing 0".to_owned()
    }

    fn order(&self) -> [usize; 6] {
        self.order.get().places()
    }
}

/// An input that stops with neither a closing 0 nor a line end may have been cut off. That changes
/// the answer if its last name, which is new, is the start of another.
fn cut_name(text: &Text, case: &Case) -> Option<Diagnostic> {
    let span = text.unterminated_value()?;
    let (&last, others) = case.cubes.as_flattened().split_last()?;
    let name = Some(case.names.get(last)).filter(|&name| name == text.value(&span))?;
    let mut names = others.iter().map(|&colour| case.names.get(colour));
    let whole = names.find(|other| other.starts_with(name)).filter(|_| !others.contains(&last))?;
    let message =
        format!("the input stops at {}, which may be {} cut off", quoted(name), quoted(whole));
    Some(
        text.place(span)
            .fault(message)
            .expected("a line end, or the closing 0")
            .in_case(case.number),
    )
}

/// Whether the line that starts at `span`, above the first count, is a title. Fails if it may as well
/// be a cube that has lost its count.
fn is_title(text: &Text, span: &Span) -> Result<bool, Diagnostic> {
    let values: Vec<_> = token::values(text.line_at(span.start)).take(64).collect();
    if let Some(count) = values.first().and_then(|first| token::whole_number(first)) {
        // The count's cubes, and even further cases, may follow on its line.
        let after_cubes = values.get((count as usize).saturating_mul(6).saturating_add(1));
        let is_data = match after_cubes {
            Some(next) => token::looks_numeric(next),
            // A number of three digits or more is likelier to be that of the problem, or a year.
            None => values.len() == 64 || count < 100 && (values.len() - 1).is_multiple_of(6),
        };
        return Ok(!is_data && values.iter().any(|value| !token::is_amount(value)));
    }
    if values.len() == 6 {
        let fault =
            text.place(span.clone()).fault("this line may be a title, or a cube without its count");
        return Err(
            fault.help("put `#` before it if it is a title, or the number of cubes above it")
        );
    }
    Ok(values.iter().any(|value| !token::is_amount(value)))
}

impl<const FAST: bool> Parser<FAST> {
    fn cases(source: Spelled, faces: Option<FaceOrder>) -> Cases<Case> {
        let interner = Interner::new(source.letter_case());
        let parser = Self { interner, order: StatedOrder::new(faces), ..Self::default() };
        Cases::new(source, parser)
    }

    /// Returns true at the closing 0.
    fn take_window(&mut self, text: &mut Text, cases: &mut Vec<Case>) -> Result<bool, Diagnostic> {
        loop {
            if FAST {
                self.take_plain_lines(text, cases);
            }
            match text.next_token()? {
                Token::Drained => return Ok(false),
                Token::LineEnd(at) | Token::Comment(at, _) if self.faces > 0 => {
                    return Err(self.unfinished_cube(text, at));
                }
                Token::LineEnd(_) => self.end_line(cases),
                Token::Comment(_, comment) => {
                    self.order
                        .take_prose(text.written(&comment), || text.place(comment.clone()))?;
                    self.end_line(cases);
                }
                Token::Value(span)
                    if self.is_comment(text, &span) || self.take_order(text, &span)? =>
                {
                    text.skip_line();
                    self.end_line(cases);
                }
                Token::Value(span) if self.is_syntax(text.written(&span)) => {}
                Token::Value(span) if self.cubes.len() < self.declared => {
                    text.trace(self.finished_cases + 1, &span);
                    self.take_name(text, span)?
                }
                Token::Value(span) => {
                    if self.take_count(text, &span, cases)? {
                        return Ok(true);
                    }
                    if self.started {
                        text.trace(self.finished_cases + 1, &span);
                    }
                }
            }
        }
    }

    /// Whether a value is only brackets, or the stop after a cube.
    fn is_syntax(&self, written: &str) -> bool {
        let brackets = written.strip_suffix('.').filter(|_| self.faces == 0).unwrap_or(written);
        self.started && brackets.chars().all(|c| token::BRACKETS.contains(&c))
    }

    fn take_name(&mut self, text: &Text, span: Span) -> Result<(), Diagnostic> {
        self.order.put_to_use()?;
        self.check_cells(text, &span)?;
        let place = || text.place(span.clone());
        let mut name = text.value(&span);
        let is_quoted = name.len() < span.len();
        if !is_quoted && name != "." && name.contains(|c| c == '.' || token::BRACKETS.contains(&c))
        {
            name = without_syntax(&name, place)?.into();
        }
        if name.is_empty() {
            return Err(place().fault("this is no colour").expected("a name"));
        }
        self.cube[self.faces] = self.interner.colour(&name, place)?;
        self.faces += 1;
        if self.faces == 6 {
            self.end_cube();
        }
        Ok(())
    }

    /// Takes the line that starts at `span` if it gives the order of faces: a `faces:` line outside the cubes,
    /// or the heads of the columns above the first cube.
    fn take_order(&mut self, text: &Text, span: &Span) -> Result<bool, Diagnostic> {
        let is_inside_a_case = self.order.is_in_use() && self.declared > 0;
        if self.faces > 0 || self.cubes_on_line > 0 || is_inside_a_case {
            return Ok(false);
        }
        let place = || text.place(span.clone());
        let first = text.written(span).trim_start_matches('"');
        let is_key = first.get(..5).is_some_and(|key| key.eq_ignore_ascii_case("faces"));
        if is_key && self.order.take_rule(text.line_at(span.start), place)? {
            return Ok(true);
        }
        if self.order.is_in_use() || token::looks_numeric(first) {
            return Ok(false);
        }
        // Below a count, six names of faces are as likely to be the colours of a cube.
        let line = text.line_at(span.start);
        let may_be_cube = self.started && !token::values(line).any(|value| value.contains(':'));
        Ok(!may_be_cube && self.order.take_prose(line, place)?)
    }

    /// The hot path: takes plain counts and names, and leaves anything unusual where it is.
    #[inline]
    fn take_plain_lines(&mut self, text: &mut Text, cases: &mut Vec<Case>) {
        let window = text.rest();
        let mut input = window.as_bytes();
        'cubes: while self.order.is_in_use() && self.faces == 0 && self.cubes_on_line != 1 {
            if self.declared == 0 {
                input = self.take_small_cases(text.window(), input, cases);
                let Ok((rest, count)) = plain_count(input) else { break };
                self.open_case(count);
                input = rest;
            } else if self.cubes.len() == self.declared {
                break;
            }
            let mut ends_line = false;
            for face in 0..6 {
                let parsed = plain_name(input).ok();
                ends_line = parsed.is_some_and(|(_, (name, _))| input[name.len()] == b'\n');
                let colour =
                    parsed.filter(|_| face == 5 || !ends_line).and_then(|(_, (name, word))| {
                        match name.len() {
                            ..=8 => self.interner.short(word),
                            length => self
                                .interner
                                .any(&window[window.len() - input.len()..][..length])
                                .ok(),
                        }
                    });
                let (Some((rest, _)), Some(colour)) = (parsed, colour) else {
                    self.faces = face;
                    break 'cubes;
                };
                self.cube[face] = colour;
                input = rest;
            }
            self.end_cube();
            if ends_line {
                self.end_line(cases);
            }
        }
        text.leave(input.len());
    }

    fn take_small_cases<'i>(
        &mut self,
        window: &Arc<String>,
        mut input: &'i [u8],
        cases: &mut Vec<Case>,
    ) -> &'i [u8] {
        dispatch!(Level::new(), simd => {
            while let Ok((rest, case)) = small::case(simd, window, input, self.finished_cases + 1) {
                cases.push(case);
                input = rest;
                self.finished_cases += 1;
            }
        });
        input
    }

    #[inline]
    fn open_case(&mut self, count: usize) {
        self.declared = count;
    }

    #[inline]
    fn end_cube(&mut self) {
        self.faces = 0;
        self.cubes.push(self.cube);
        self.cubes_on_line += 1;
    }

    #[inline]
    fn end_line(&mut self, cases: &mut Vec<Case>) {
        self.cubes_on_line = 0;
        self.close_full_case(cases);
    }

    /// A case is handed on only when its line ends or a count follows: a stray name would mean
    /// that its cubes were misread.
    #[inline]
    fn close_full_case(&mut self, cases: &mut Vec<Case>) {
        if self.declared > 0 && self.cubes.len() == self.declared {
            self.declared = 0;
            self.finished_cases += 1;
            // A large case gives up its vector, and a small one leaves it for the next.
            let cubes = match self.cubes.len() {
                ..=4 => self.cubes.drain(..).collect(),
                _ => std::mem::take(&mut self.cubes).into(),
            };
            cases.push(Case { number: self.finished_cases, cubes, names: self.interner.take() });
        }
    }

    /// `#bad` and `#123` may be colours or comments; they are colours only as part of a cube.
    fn is_comment(&self, text: &Text, span: &Span) -> bool {
        let Some(digits) = token::hex_colour_digits(&text.value(span)).filter(|_| self.faces == 0)
        else {
            return false;
        };
        let completes_cube =
            || token::values(text.rest()).nth(4).is_some() || !text.rest().contains('\n');
        if self.cubes.len() < self.declared {
            digits < 6 && !completes_cube()
        } else {
            // A cube beyond the count must not pass for a comment.
            let others: Vec<_> = token::values(text.rest()).take(6).collect();
            others.len() != 5 && !others.first().is_some_and(|next| next.starts_with('#'))
        }
    }

    /// Six cells with blanks in them would silently read as more than one cube.
    fn check_cells(&self, text: &Text, span: &Span) -> Result<(), Diagnostic> {
        if self.faces > 0 || self.cubes_on_line != 1 {
            return Ok(());
        }
        let cells =
            text.line_at(span.start).split([',', ';']).filter(|cell| !cell.trim().is_empty());
        if cells.take(7).count() != 6 {
            return Ok(());
        }
        let fault =
            text.place(span.clone()).fault("this row has six cells but more than six names");
        Err(fault
            .expected("the end of the line")
            .help("put a name with a blank in it in double quotes"))
    }

    /// Returns true at the closing 0.
    fn take_count(
        &mut self,
        text: &mut Text,
        span: &Span,
        cases: &mut Vec<Case>,
    ) -> Result<bool, Diagnostic> {
        if !self.started && is_title(text, span)? {
            self.order.take_prose(text.line_at(span.start), || text.place(span.clone()))?;
            if self.titles.skip(text, span) {
                return Ok(false);
            }
        }
        if self.declared > 0 && !token::looks_numeric(&text.value(span)) {
            self.check_cells(text, span)?;
            let message = format!(
                "{} is left over after {}",
                quoted(&text.value(span)),
                counted(self.declared, "cube")
            );
            return Err(text
                .place(span.clone())
                .fault(message)
                .expected("the end of the line, or the next count"));
        }
        self.close_full_case(cases);
        let count = head::count(text, span, "cubes", MOST_CUBES as u64)?;
        if !self.started && sniff::is_hexagon_cases(count, text.rest()) {
            let fault = text.place(span.clone()).fault("hexagon pieces follow this count");
            return Err(fault.expected("a count of cubes").cure(Cure::Hexagon));
        }
        self.started = true;
        self.open_case(count as usize);
        Ok(count == 0)
    }

    fn unfinished_cube(&self, text: &Text, at: usize) -> Diagnostic {
        let place = text.place_after_value(at);
        let mut values = token::values(text.line_at(at));
        if values.next().is_some_and(|first| token::whole_number(&first).is_some())
            && values.next().is_none()
        {
            let message = format!(
                "a count follows only {} of {}",
                self.cubes.len(),
                counted(self.declared, "cube")
            );
            return place.fault(message).expected("a line of six colours");
        }
        let message = format!(
            "the line stops after {} of cube {}",
            counted(self.faces, "colour"),
            self.cubes.len() + 1
        );
        place.fault(message).expected(format!("the colour of the {} face", FACE_NAMES[self.faces]))
    }
}
