//! New puzzles, and pages to print.

use std::sync::Mutex;

use rotamatch_core::cubes::Plan;
use rotamatch_core::hexagon as ring_solver;
use rotamatch_core::tiles::{DesignError, Shape};
use rotamatch_io::tiles::{
    self as format, DesignRequest, Layout, Matching, Outline, Refusal, Vocabulary,
};
use rotamatch_io::{Pages, Printing};

use crate::event::{Outcome, PAUSE, now, post, watched, written};
use crate::message::{Event, Fault, Input, Order, Printout, Puzzle, Rim};
use crate::{cubes, hexagon, tiles, tower};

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
    let (outline, shape) = board(&order.board, order.sides)?;
    let mut request = DesignRequest::new(outline, shape);
    request.options.matching = Some(if order.halves { Matching::Halves } else { Matching::Same });
    // Stars read in any language. There are more of them than in any of the words.
    let stars = order.words.iter().map(|word| word.matches('★').count()).max().unwrap_or(0);
    request.options.border = (order.rim == Rim::Stars).then(|| "★".repeat(stars + 1));
    request.options.uniform_border = Some(order.rim == Rim::Uniform);
    request.has_frame = order.rim == Rim::Frame;
    request.spares = Some(order.spares);
    request.labels = Some(Vocabulary::Words(order.words.clone()));
    request.target = Some(format::read_target(&order.difficulty).map_err(Fault::new)?);
    request.seed = order.seed.into();
    let control = watched(|_, elapsed| format!("designing, {} s", elapsed.as_secs()).into());
    let last = Mutex::new(f64::MIN);
    let drafted = |draft| {
        if let Ok(mut last) = last.lock()
            && now() - *last >= PAUSE
        {
            *last = now();
            post(&Event::Design(written(|out| format::write_file(out, &draft, &[]))));
        }
    };
    let designed = request.design(&control, drafted).map_err(|refusal| match refusal {
        Refusal::Request(fault) => fault.into(),
        Refusal::Design(DesignError::NoLabels, _) => Fault::new("type some words first"),
        Refusal::Design(error, _) => {
            Fault::new(format!("{error}: give more words, or choose another board"))
        }
    })?;
    post(&Event::Design(written(|out| designed.write_file(out))));
    Ok(())
}

/// The key needs a `solution` as JSON: the board of tiles, the stack of a tower, or the names on the
/// target of cubes.
pub(crate) fn print(
    puzzle: Puzzle,
    input: &Input,
    printing: Printing,
    solution: Option<&str>,
) -> Outcome<Printout> {
    let printout = |Pages { files, side_mm, .. }, key| Printout { pages: files, key, side_mm };
    let (document, solution) = match puzzle {
        Puzzle::Cubes => {
            let file = cubes::open(input)?;
            let case = file.case();
            let swatches = rotamatch_io::cubes::swatches(file.case(), &[]);
            let pages = rotamatch_io::cubes::pages(case, printing)?;
            let Some(json) = solution else { return Ok(printout(pages, Vec::new())) };
            let names: [String; 6] = serde_json::from_str(json).map_err(Fault::new)?;
            let colour =
                |name| swatches.iter().take_while(|swatch| swatch.name != name).count() as _;
            let plan = Plan::towards(names.map(colour), case.cubes(), 0);
            return Ok(printout(pages, rotamatch_io::cubes::answer_key(case, &plan, printing)?));
        }
        Puzzle::Tower => {
            let case = tower::open(input)?.case().clone();
            let rotations = solution.map(tower::rotations).transpose()?;
            let key =
                rotamatch_io::tower::answer_key(&case, &rotations.unwrap_or_default(), printing);
            return Ok(printout(rotamatch_io::tower::pages(&case, printing)?, key));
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
    let key = solution.map(|solution| format::answer_key(&document, &solution, printing));
    Ok(printout(format::pages(&document, printing)?, key.into_iter().collect::<Vec<_>>()))
}
