//! New puzzles, and pages to print.

use rotamatch_core::tiles::{self as solver, DesignError, Outcome as Search, Placement, Shape};
use rotamatch_core::{Control, cubes as cube_solver, hexagon as ring_solver};
use rotamatch_io::tiles::{self as format, DesignRequest, Document, Matching, Options};
use rotamatch_io::{Printing, cubes, hexagon};
use serde::Deserialize;

use crate::event::{Answer, Fault, Outcome, post, watched, written};
use crate::judge::File;
use crate::tiles;

#[derive(Deserialize)]
pub(crate) struct Order {
    board: String,
    sides: usize,
    words: Vec<String>,
    halves: bool,
    framed: bool,
    seed: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PrintJob {
    puzzle: Puzzle,
    case: usize,
    side_mm: f64,
    low_ink: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Puzzle {
    Cubes,
    Hexagon,
    Tiles,
}

pub(crate) fn design(order: &Order) -> Outcome {
    let shapes = [Shape::Triangle, Shape::Square, Shape::Hexagon];
    let shape = shapes.into_iter().find(|shape| shape.sides() == order.sides);
    let mut options = Options::default();
    options.matching = Some(if order.halves { Matching::Halves } else { Matching::Same });
    options.border = order.framed.then(|| "rim".to_owned());
    let (outline, shape) =
        (order.board.parse().map_err(Fault::new)?, shape.ok_or(Fault::new("no such shape"))?);
    let request = DesignRequest::with_words(outline, shape, &order.words, &options)?;
    let mut specification = request.specification();
    specification.seed = order.seed;
    let control = watched(|_, elapsed| (format!("designing, {} s", elapsed.as_secs()), None));
    let design = solver::design(&specification, &control).map_err(|error| match error {
        DesignError::Ambiguous | DesignError::TooHard => {
            Fault::new(format!("{error}: give more words, or a smaller board"))
        }
        _ => Fault::new(error),
    })?;
    post("text", written(|out| format::write_file(out, &request.document(design.puzzle), &[])));
    Ok(())
}

/// Posts the pieces at once, and the answer key when it is found.
pub(crate) fn print(file: &[u8], job: &PrintJob) -> Outcome {
    let mut printing = Printing::new(job.side_mm);
    printing.low_ink = job.low_ink;
    let key = |document: &Document, solution: Option<&[Placement]>| {
        solution.map(|solution| format::answer_key(document, solution, printing).into_svg())
    };
    let svg = match job.puzzle {
        Puzzle::Cubes => {
            let file = File::read(cubes::read(file), job.case)?;
            post("pages", cubes::pages(file.case(), printing)?);
            let plan = cube_solver::solve(file.case().cubes(), &Control::new());
            Some(cubes::panel(file.case(), &plan).into_svg())
        }
        Puzzle::Hexagon => {
            let file = File::read(hexagon::read(file), job.case)?;
            let (document, solution) =
                hexagon::to_tiles(file.case(), ring_solver::solve(file.case().pieces()));
            post("pages", format::pages(&document, printing)?);
            key(&document, solution.as_ref().map(|solution| &solution[..]))
        }
        Puzzle::Tiles => {
            let document = tiles::read(file)?;
            post("model", tiles::model(&document));
            post("pages", format::pages(&document, printing)?);
            match solver::solve(document.puzzle(), &watched(format::describe_progress)) {
                Search::Solved(solution) => key(&document, Some(&solution)),
                _ => None,
            }
        }
    };
    let headline = if svg.is_some() { "Ready to print" } else { "No solution, so no answer key" };
    post(
        "answer",
        Answer {
            headline: headline.to_owned(),
            solved: Some(svg.is_some()),
            svg,
            ..Answer::default()
        },
    );
    Ok(())
}
