//! Hexagon Perplexagon as the contest tools see it.

mod mistakes;

use std::io::{self, Write};

use rotamatch_core::Random;
use rotamatch_core::hexagon::{self, Kind::*, Layout, Piece, Pieces, generate};

use super::statement::{Kind, Recipe, Requirement, Statement};
use super::strict;
use super::tokens::{Fault, Tokens, plain_number};
use super::verdict::Grade;
use crate::diagnostic::Diagnostic;
use crate::draw::Ink;
use crate::hexagon::{self as format, Case, show};
use crate::judge::Cases;
use crate::text::Spelled;

pub(crate) struct Hexagon;

const fn kind(
    name: &'static str,
    about: &'static str,
    make: fn(usize, &Recipe, &mut Random) -> Pieces,
) -> Kind<Pieces> {
    Kind {
        name,
        about,
        share: 1,
        suits: |recipe| recipe.cubes.is_none() && recipe.colours.is_none(),
        make,
    }
}

/// The first seven different pieces, in the order of a dictionary.
const IN_ORDER: [[u8; 6]; 7] = [
    [1, 2, 3, 4, 5, 6],
    [1, 2, 3, 4, 6, 5],
    [1, 2, 3, 5, 4, 6],
    [1, 2, 3, 5, 6, 4],
    [1, 2, 3, 6, 4, 5],
    [1, 2, 3, 6, 5, 4],
    [1, 2, 4, 3, 5, 6],
];

/// The very first and the very last permutation, then the first and the last for the other centres.
fn first_or_last(number: usize) -> Layout {
    let is_last = number % 2 == 1;
    let centre = (number / 2 % 7) as u8;
    let mut order = [0, 1, 2, 3, 4, 5, 6];
    order[..=usize::from(centre)].rotate_right(1);
    Layout::new(order.map(|piece| if is_last { 6 - piece } else { piece })).expect("a permutation")
}

fn spaced(numbers: impl IntoIterator<Item = u8>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

impl Statement for Hexagon {
    type Case = Case;
    type Data = Pieces;
    type Truth = Option<Layout>;

    const KINDS: &[Kind<Pieces>] = &[
        kind("unique", "exactly one solution", |_, _, random| generate(Unique, random)),
        kind("none", "no solution", |_, _, random| generate(Unsolvable, random)),
        kind("open-ring", "no solution, but only the ring's last edge fails", |_, _, random| {
            generate(OpenRing, random)
        }),
        kind("needs-flip", "solvable only with a piece turned over", |_, _, random| {
            generate(NeedsFlip, random)
        }),
        kind(
            "each-centre",
            "one solution, with each piece as the centre in turn",
            |made, _, random| generate(Centre(made), random),
        ),
        kind(
            "first-or-last",
            "one solution, the first or the last permutation round its centre",
            |made, _, random| generate(Solution(first_or_last(made)), random),
        ),
    ];

    const REQUIREMENTS: &[Requirement] = &[
        Requirement::new("each-centre", None, 7, "the seven centres"),
        Requirement::new("open-ring", None, 2, "the rings that fail at their last edge"),
        Requirement::new("needs-flip", None, 2, "the cases that need a flip"),
        Requirement::new("none", None, 1, "the cases without a solution"),
        Requirement::new("first-or-last", None, 14, "the first and the last permutations"),
    ];

    // Without a solution a search cannot end early, and it goes deepest where a ring nearly closes.
    const LARGE_FILES: &[(&str, &[&str])] = &[("largest", &[]), ("slowest", &["open-ring"])];

    fn read(source: Spelled<'_>) -> Cases<'_, Case> {
        format::read(source)
    }

    fn data(case: &Case) -> Pieces {
        *case.pieces()
    }

    fn solve(case: &Case) -> Option<Layout> {
        hexagon::solve(case.pieces())
    }

    fn head_and_tail(cases: usize) -> [String; 2] {
        [format!("{cases}\n"), String::new()]
    }

    fn write_case(out: &mut dyn Write, pieces: &Pieces) -> io::Result<()> {
        writeln!(out, "{}", spaced(pieces.iter().flat_map(|piece| piece.edges())))
    }

    fn write_answer(out: &mut Vec<u8>, case: &Case, &layout: &Option<Layout>) -> io::Result<()> {
        format::write_answer(out, case, layout)
    }

    fn write_explanation(out: &mut Vec<u8>, case: &Case, ink: Ink) -> io::Result<()> {
        format::write_explanation(out, case, Self::solve(case), ink)
    }

    fn validate(lines: &mut strict::Lines) -> Result<u64, Diagnostic> {
        let cases = lines.count(i32::MAX as u64)?;
        (1..=cases)
            .try_for_each(|case| validate_case(lines).map_err(|fault| fault.in_case(case)))?;
        Ok(cases)
    }

    fn judge(case: &Case, solution: &Option<Layout>, output: &mut Tokens) -> Result<(), Fault> {
        let wrong = |reason: String| Err(Fault(Grade::WrongAnswer, reason));
        output.word("Case")?;
        output.word(&format!("{}:", case.number()))?;
        let no_or_number = |token: &str| {
            if token.eq_ignore_ascii_case("no") {
                Some(None)
            } else {
                plain_number(token).map(Some)
            }
        };
        let Some(centre) = output.take("a piece or `No solution`", no_or_number)? else {
            output.word("solution")?;
            return solution.map_or(Ok(()), |layout| {
                wrong(format!(
                    "the output says there is no solution, but {} is one",
                    spaced(layout.order())
                ))
            });
        };
        let mut order = [centre; 7];
        for piece in &mut order[1..] {
            *piece = output.take("seven pieces", plain_number)?;
        }
        let shown = order.map(|piece| piece.to_string()).join(" ");
        let Some(layout) = Layout::new(order.map(|piece| piece.try_into().unwrap_or(u8::MAX)))
        else {
            return wrong(format!("{shown} does not name each of the pieces 0 to 6 once"));
        };
        let truth = solution.map_or("there is no solution".to_owned(), |layout| {
            format!("{} is right", spaced(layout.order()))
        });
        layout.clash(case.pieces()).map_or(Ok(()), |clash| {
            wrong(format!("in {shown}, {}; {truth}", show::describe(clash)))
        })
    }

    /// Pieces become the plainest that differ, or at least start with their 1.
    fn simpler(cases: &[Pieces]) -> impl Iterator<Item = Vec<Pieces>> {
        let edits: [fn(&mut [u8; 6], usize); 2] = [
            |edges, piece| *edges = IN_ORDER[piece],
            |edges, _| {
                let one = edges.iter().take_while(|&&value| value != 1).count();
                edges.rotate_left(one);
            },
        ];
        let stretches = std::iter::once(0..7).chain((0..7).map(|piece| piece..piece + 1));
        let choices = stretches.flat_map(move |pieces| edits.map(|edit| (pieces.clone(), edit)));
        choices.flat_map(move |(pieces, edit)| {
            (0..cases.len()).filter_map(move |index| {
                let mut simpler = cases.to_vec();
                for (number, piece) in pieces.clone().zip(&mut simpler[index][pieces.clone()]) {
                    let mut edges = piece.edges();
                    edit(&mut edges, number);
                    *piece = Piece::new(edges)?;
                }
                let is_valid = hexagon::twins(&simpler[index]).is_none()
                    && hexagon::solve_all(&simpler[index]).len() <= 1;
                is_valid.then_some(simpler)
            })
        })
    }

    fn smallest() -> Pieces {
        generate(Unique, &mut Random::new(0))
    }

    fn right_lines(cases: &[Pieces]) -> Vec<String> {
        (1..)
            .zip(cases)
            .map(|(number, pieces)| line(number, hexagon::solve(pieces).map(Layout::order)))
            .collect()
    }
}

/// The output for a case, in lower case.
fn line(number: usize, order: Option<[u8; 7]>) -> String {
    format!("case {number}: {}", order.map_or("no solution".to_owned(), spaced))
}

fn validate_case(lines: &mut strict::Lines) -> Result<(), Diagnostic> {
    let spans = lines.values(42, "number")?;
    let mut pieces = Vec::new();
    for spans in spans.chunks(6) {
        let mut edges = [0; 6];
        for (edge, span) in edges.iter_mut().zip(spans) {
            *edge = lines.number(span, 1..=6)? as u8;
        }
        let repeats = || {
            lines.fault(
                spans[0].start..spans[5].end,
                format!("piece {} repeats a value", pieces.len()),
            )
        };
        pieces.push(Piece::new(edges).ok_or_else(|| repeats().expected("each of 1 to 6 once"))?);
    }
    let pieces: Pieces = std::array::from_fn(|piece| pieces[piece]);
    if let Some([first, second]) = hexagon::twins(&pieces) {
        let span = spans[6 * second].start..spans[6 * second + 5].end;
        let fault =
            lines.fault(span, format!("pieces {first} and {second} are the same, up to turning"));
        return Err(fault.expected("seven different pieces"));
    }
    let solutions = hexagon::solve_all(&pieces);
    let [first, second, ..] = solutions[..] else { return Ok(()) };
    let message = format!(
        "there are {} solutions, such as {} and {}",
        solutions.len(),
        spaced(first.order()),
        spaced(second.order())
    );
    Err(lines.fault(0..0, message).expected("at most one solution"))
}
