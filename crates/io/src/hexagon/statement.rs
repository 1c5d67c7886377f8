//! Hexagon Perplexagon as the contest tools see it.

use std::io::{self, Read, Write};

use rotamatch_core::hexagon::{self, Kind::*, Layout, Piece, Pieces, generate};

use super::{Case, show};
use crate::contest::check::{Fault, Tokens, plain_number};
use crate::contest::{Grade, Kind, Recipe, Statement, strict};
use crate::{Cases, Diagnostic, Ink};

pub(crate) struct Hexagon;

const fn kind(
    name: &'static str,
    about: &'static str,
    make: fn(usize, &Recipe, &mut rotamatch_core::Random) -> Pieces,
) -> Kind<Pieces> {
    Kind {
        name,
        about,
        share: 1,
        suits: |recipe| recipe.cubes.is_none() && recipe.colours.is_none(),
        make,
    }
}

fn spaced(numbers: impl IntoIterator<Item = u8>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(" ")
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
    ];

    fn read<'a>(source: impl Read + Send + 'a) -> Cases<'a, Case> {
        super::read(source)
    }

    fn data(case: &Case) -> Pieces {
        case.pieces
    }

    fn solve(case: &Case) -> Option<Layout> {
        hexagon::solve(&case.pieces)
    }

    fn frame(cases: usize) -> [String; 2] {
        [format!("{cases}\n"), String::new()]
    }

    fn write_case(out: &mut dyn Write, pieces: &Pieces) -> io::Result<()> {
        writeln!(out, "{}", spaced(pieces.iter().flat_map(|piece| piece.edges())))
    }

    fn write_answer(out: &mut Vec<u8>, case: &Case) -> io::Result<()> {
        super::write_answer(out, case, Self::solve(case))
    }

    fn write_explanation(out: &mut Vec<u8>, case: &Case, ink: Ink) -> io::Result<()> {
        super::write_explanation(out, case, Self::solve(case), ink)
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
        output.word(&format!("{}:", case.number))?;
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
        layout.clash(&case.pieces).map_or(Ok(()), |clash| {
            wrong(format!("in {shown}, {}; {truth}", show::describe(clash)))
        })
    }

    /// Pieces become 1 to 6 in order, or at least start with their 1.
    fn simpler(cases: &[Pieces]) -> impl Iterator<Item = Vec<Pieces>> {
        let edits: [fn(&mut [u8; 6]); 2] = [
            |edges| edges.sort_unstable(),
            |edges| {
                let one = edges.iter().take_while(|&&value| value != 1).count();
                edges.rotate_left(one);
            },
        ];
        let stretches = std::iter::once(0..7).chain((0..7).map(|piece| piece..piece + 1));
        let choices = stretches.flat_map(move |pieces| edits.map(|edit| (pieces.clone(), edit)));
        choices.flat_map(move |(pieces, edit)| {
            (0..cases.len()).filter_map(move |index| {
                let mut simpler = cases.to_vec();
                for piece in &mut simpler[index][pieces.clone()] {
                    let mut edges = piece.edges();
                    edit(&mut edges);
                    *piece = Piece::new(edges)?;
                }
                (hexagon::solve_all(&simpler[index]).len() <= 1).then_some(simpler)
            })
        })
    }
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
    let solutions = hexagon::solve_all(&std::array::from_fn(|piece| pieces[piece]));
    let [first, second, ..] = solutions[..] else { return Ok(()) };
    let message = format!(
        "there are {} solutions, such as {} and {}",
        solutions.len(),
        spaced(first.order()),
        spaced(second.order())
    );
    Err(lines.fault(0..0, message).expected("at most one solution"))
}
