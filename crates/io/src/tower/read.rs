//! The parser for a tower: titles, perhaps the number of cubes, and then a cube to a line.

use std::collections::HashSet;

use rotamatch_core::cubes::Cube;
use rotamatch_core::tower::MOST_CUBES;

use crate::cubes::names::Interner;
use crate::cubes::read::cut_name;
use crate::cubes::{Case, FaceOrder};
use crate::diagnostic::{Diagnostic, Place};
use crate::judge::edit::{self, Change};
use crate::judge::head;
use crate::text::{LetterCase, Span, Spelled, Text, Token, read_text, token};
use crate::words::{counted, grouped};

const MOST_TITLES: usize = 5;

/// The values of a line are counted up to here.
const MOST_VALUES: usize = 64;

/// The cubes in `source`, whose lines list their `faces` in that order, or in the one of a header, or
/// else as Colored Cubes does.
///
/// # Errors
/// At a fault in the input, or if it is unclear whether a line is a cube.
pub fn read<'a>(
    source: impl Into<Spelled<'a>>,
    faces: Option<FaceOrder>,
) -> Result<Case, Diagnostic> {
    parse(source.into(), faces).map(|(case, ..)| case)
}

/// `file` with `changes` to its cubes, and all else in it as it is.
///
/// # Errors
/// If it would not read back.
pub fn edit(file: &str, changes: &[Change]) -> Result<String, Diagnostic> {
    let file = read_text(file.as_bytes(), usize::MAX >> 1)?;
    let (_, spans, order) = parse(file.as_bytes().into(), None)?;
    let file = edit::changed(file, &spans, order, changes)?;
    read(file.as_bytes(), None)?;
    Ok(file)
}

/// A line that is no cube, or may be none.
struct Line {
    place: Place,
    values: Vec<String>,
    is_header: bool,
}

#[derive(Default)]
struct Parser {
    order: Option<FaceOrder>,
    titles: Vec<Line>,
    declared: Option<usize>,
    first_cube: Option<Place>,
    faces: Vec<u32>,
    /// The values of this line that are still to be taken as faces.
    owed: usize,
    is_closed: bool,
    interner: Interner,
}

/// The cubes, where their values stand, and in what order.
fn parse(
    source: Spelled,
    order: Option<FaceOrder>,
) -> Result<(Case, Vec<Span>, [usize; 6]), Diagnostic> {
    let mut parser =
        Parser { order, interner: Interner::new(source.letter_case()), ..Parser::default() };
    let mut text = Text::new(source);
    while text.refill()? {
        loop {
            match text.next_token()? {
                Token::Drained => break,
                Token::LineEnd(at) => parser.end_line(&text, at)?,
                Token::Value(span) => parser.take(&mut text, span)?,
            }
        }
    }
    let (cubes, names) = (parser.faces.as_chunks().0.into(), parser.interner.take());
    let mut case = Case { number: 1, cubes, names };
    parser.check(&text, &case)?;
    cut_name(&text, &case).map_or(Ok(()), Err)?;
    let order = parser.order.unwrap_or(FaceOrder([0, 1, 2, 3, 4, 5]));
    case.cubes.iter_mut().for_each(|cube| *cube = order.arranged(cube));
    Ok((case, text.traced.1, order.0))
}

fn not_a_cube(Line { place, values, .. }: &Line) -> Diagnostic {
    let more = if values.len() == MOST_VALUES { " or more" } else { "" };
    let fault = place
        .fault(format!("this line has {}{more}", counted(values.len(), "value")))
        .expected("the six colours of a cube");
    match values.len() {
        1 => fault.help("put a blank or a comma between the colours"),
        7.. => fault.help(
            "leave out the cube's own name, and put a name with a blank in it in double quotes",
        ),
        _ => fault,
    }
}

impl Parser {
    fn end_line(&mut self, text: &Text, at: usize) -> Result<(), Diagnostic> {
        // A comment above the cubes may give the order of faces too.
        let is_comment = token::values(text.line_at(at)).next().is_none();
        if self.faces.is_empty() && is_comment {
            FaceOrder::obey(&mut self.order, text.line_at(at), || text.place(at..at))?;
        }
        Ok(())
    }

    fn take(&mut self, text: &mut Text, span: Span) -> Result<(), Diagnostic> {
        if self.owed == 0 && !self.start_line(text, &span)? {
            text.skip_line();
            return Ok(());
        }
        self.faces.push(self.interner.colour(&text.value(&span), || text.place(span.clone()))?);
        text.trace(0, &span);
        self.owed -= 1;
        Ok(())
    }

    /// Returns whether the line that starts at `span` is a cube.
    fn start_line(&mut self, text: &mut Text, span: &Span) -> Result<bool, Diagnostic> {
        let values =
            [text.value(span)].into_iter().chain(token::values(text.rest())).take(MOST_VALUES);
        let values = Vec::from_iter(values.map(String::from));
        // `#bad` is a colour only as part of a cube.
        let is_comment = token::hex_colour_digits(&values[0]).is_some_and(|digits| digits < 6);
        if is_comment
            && values.len() != 6
            && !values.get(1).is_some_and(|next| next.starts_with('#'))
        {
            return Ok(false);
        }
        let mut line = Line { place: text.place(span.clone()), values, is_header: false };
        let (is_above, is_number) = (self.faces.is_empty(), token::looks_numeric(&line.values[0]));
        // Letters that fall short of an order of faces are colours.
        let is_letters = line.values.iter().all(|value| value.len() == 1);
        if is_above && !(is_letters && FaceOrder::in_title(text.line_at(span.start)) == Some(None))
        {
            line.is_header =
                FaceOrder::obey(&mut self.order, text.line_at(span.start), || line.place.clone())?;
        }
        match line.values.len() {
            _ if self.is_closed => {
                return Err(line
                    .place
                    .fault("there is more after the closing 0")
                    .expected("one set of cubes"));
            }
            6 if !line.is_header => return self.open_cube(line.place).map(|()| true),
            1 if is_number && is_above && self.declared.is_none() => {
                self.declared = Some(head::count(text, span, "cubes", MOST_CUBES as u64)? as usize);
                text.trace(0, span);
            }
            1 if line.values[0] == "0" && self.declared.is_some() => self.is_closed = true,
            _ if line.is_header || is_above && !is_number && self.declared.is_none() => {
                (self.titles.len() < MOST_TITLES)
                    .then_some(())
                    .ok_or_else(|| not_a_cube(&self.titles[0]))?;
                self.titles.push(line);
            }
            _ => return Err(not_a_cube(&line)),
        }
        Ok(false)
    }

    fn open_cube(&mut self, place: Place) -> Result<(), Diagnostic> {
        if self.faces.len() / 6 == self.declared.unwrap_or(MOST_CUBES) {
            return Err(match self.declared {
                Some(count) => place
                    .fault(format!("there is more after {}", counted(count, "cube")))
                    .expected("the end of the input"),
                None => place
                    .fault("there are too many cubes")
                    .expected(format!("at most {}", grouped(MOST_CUBES))),
            });
        }
        self.first_cube.get_or_insert(place);
        self.owed = 6;
        Ok(())
    }

    /// Without a count, only the colours tell a title from a cube.
    fn check(&self, text: &Text, case: &Case) -> Result<(), Diagnostic> {
        let cubes = case.cubes.len();
        if let Some(count) = self.declared.filter(|&count| count > cubes) {
            let message = format!("the input ends after {cubes} of {}", counted(count, "cube"));
            return Err(text.end_place().fault(message).expected("a line of six colours"));
        }
        let Some(first_cube) = &self.first_cube else {
            let title = self.titles.iter().rfind(|line| !line.is_header);
            return Err(title.map_or_else(
                || {
                    text.end_place()
                        .fault("the input has no cube")
                        .expected("a line of six colours")
                },
                not_a_cube,
            ));
        };
        if self.declared.is_some() {
            return Ok(());
        }
        let key = |name: &str| LetterCase::Ignored.key(name).into_owned();
        let names = HashSet::<String>::from_iter(
            self.faces.iter().map(|&colour| key(case.names.get(colour))),
        );
        let unclear = |place: &Place| {
            place
                .fault("this line may be a title or a cube")
                .help("put the number of cubes on a line above the first cube")
        };
        for line in &self.titles {
            let letters = Vec::from_iter(line.values[0].chars().map(String::from));
            let words =
                if line.values.len() == 1 && letters.len() == 6 { &letters } else { &line.values };
            let colours = words.iter().filter(|word| names.contains(&key(word))).count();
            if colours >= 4 || 2 * colours > words.len() {
                return Err(if line.is_header { unclear(&line.place) } else { not_a_cube(line) });
            }
        }
        // Six words that no other line has, above a set of the usual kind.
        let others: &[Cube] = &case.cubes[1..];
        let is_apart = case.cubes[0] == [0, 1, 2, 3, 4, 5]
            && others.as_flattened().iter().all(|&colour| colour >= 6);
        if is_apart && others.len() >= 3 && names.len() <= 6 + others.len() {
            return Err(unclear(first_cube));
        }
        Ok(())
    }
}
