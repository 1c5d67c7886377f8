//! Pages to print.

use rotamatch_core::cubes::Plan;
use rotamatch_core::tiles::{Scope, count};
use rotamatch_core::{Control, hexagon as ring_solver};
use rotamatch_io::tiles::{self as format, Layout};
use rotamatch_io::{OtherSolutions, Pages, Printing};

use crate::event::Outcome;
use crate::message::{Fault, Input, Key, Printout, Puzzle};
use crate::{cubes, hexagon, tiles, tower};

pub(crate) fn print(
    puzzle: Puzzle,
    input: &Input,
    mut printing: Printing,
    key: Option<&Key>,
) -> Outcome<Printout> {
    let solution = key.map(|key| &*key.solution);
    printing.other_solutions = match key.and_then(|key| key.is_only_one) {
        Some(true) => OtherSolutions::Unmentioned,
        Some(false) => OtherSolutions::Found,
        None => OtherSolutions::Possible,
    };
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
            let counted = count(document.puzzle(), Scope::default().with_limit(2), &Control::new());
            if counted.distinct > 1 {
                printing.other_solutions = OtherSolutions::Found;
            }
            (document, key.and(solution).map(Vec::from))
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
