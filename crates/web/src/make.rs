//! New puzzles, and pages to print.

use std::sync::Mutex;

use rotamatch_core::hexagon as ring_solver;
use rotamatch_core::tiles::{self as solver, DesignError, Shape};
use rotamatch_io::Printing;
use rotamatch_io::tiles::{self as format, DesignRequest, Layout, Matching, Options, Outline};

use crate::event::{Outcome, PAUSE, now, post, watched, written};
use crate::message::{Event, Fault, Input, Order, Printout, Puzzle};
use crate::{cubes, hexagon, tiles};

fn board(outline: &str, sides: usize) -> Outcome<(Outline, Shape)> {
    let shape = [Shape::Triangle, Shape::Square, Shape::Hexagon]
        .into_iter()
        .find(|shape| shape.sides() == sides);
    Ok((outline.parse().map_err(Fault::new)?, shape.ok_or(Fault::new("no such shape"))?))
}

pub(crate) fn cells(outline: &str, sides: usize) -> Outcome<usize> {
    let (outline, shape) = board(outline, sides)?;
    outline.cells(shape).map_err(Fault::new)
}

pub(crate) fn design(order: &Order) -> Outcome {
    let mut options = Options::default();
    options.matching = Some(if order.halves { Matching::Halves } else { Matching::Same });
    options.border = order.framed.then(|| "rim".to_owned());
    let (outline, shape) = board(&order.board, order.sides)?;
    let request = DesignRequest::with_words(outline, shape, &order.words, &options)?;
    let mut specification = request.specification();
    specification.seed = order.seed.into();
    let control = watched(|_, elapsed| (format!("designing, {} s", elapsed.as_secs()), None));
    let show = |puzzle: solver::Puzzle| {
        post(&Event::Design(written(|out| {
            format::write_file(out, &request.document(puzzle), &[])
        })));
    };
    let last = Mutex::new(f64::MIN);
    let drafted = |draft: solver::Puzzle| {
        if let Ok(mut last) = last.lock()
            && now() - *last >= PAUSE
        {
            *last = now();
            show(draft);
        }
    };
    let design =
        solver::design(&specification, &control, drafted).map_err(|error| match error {
            DesignError::Ambiguous | DesignError::TooHard => {
                Fault::new(format!("{error}: give more words, or a smaller board"))
            }
            _ => Fault::new(error),
        })?;
    show(design.puzzle);
    Ok(())
}

/// The key of tiles needs their `solution`, as JSON. That of cubes comes with their answer.
pub(crate) fn print(
    puzzle: Puzzle,
    input: &Input,
    printing: Printing,
    solution: Option<&str>,
) -> Outcome<Printout> {
    let (document, solution) = match puzzle {
        Puzzle::Cubes => {
            let pages =
                rotamatch_io::cubes::pages(cubes::open(input)?.case(), printing, &input.palette)?;
            return Ok(Printout { pages, key: None });
        }
        Puzzle::Hexagon => {
            let case = *hexagon::open(input)?.case();
            let (document, solution) =
                rotamatch_io::hexagon::to_tiles(&case, ring_solver::solve(case.pieces()));
            (document, solution.map(Vec::from))
        }
        Puzzle::Tiles => {
            let document = tiles::read(input)?;
            let layouts =
                solution.map(|json| Layout::read(json.as_bytes(), &document)).transpose()?;
            (document, layouts.map(|layouts| layouts[0].placements().to_vec()))
        }
    };
    let key =
        solution.map(|solution| format::answer_key(&document, &solution, printing).into_svg());
    Ok(Printout { pages: format::pages(&document, printing)?, key })
}
