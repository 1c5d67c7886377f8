//! A stack in SVG, and the cubes as nets to fold.

use rotamatch_core::cubes::Rotation;
use rotamatch_core::tower::{Outcome, SIDES};

use super::explain::reasons;
use super::graphs::{MOST_DRAWN, graphs};
use super::stack::{names, side_names, turned};
use super::write::headline;
use crate::cubes::sheet::{heading, nets_to_fold, title};
use crate::cubes::svg::{FACE, draw_face};
use crate::cubes::{Case, in_words};
use crate::diagnostic::Diagnostic;
use crate::draw::palette::{self, Medium};
use crate::draw::{Heading, Pages, Panel, Printing, Sheet, Swatch};

/// In pixels: the room for the cubes' numbers, and between the sides.
const MARGIN: f64 = 68.0;
const GAP: f64 = 12.0;

/// An answer key has this many cubes on a page.
const KEY_CUBES: usize = 12;

const TASK: &str =
    "Then stack the cubes so that no colour shows twice on any of the four long sides.";

/// The four sides of some of the cubes, beside their numbers, and if it `tells`, how to turn them.
fn sides(
    case: &Case,
    rotations: &[Rotation],
    cubes: std::ops::Range<usize>,
    medium: Medium,
    tells: bool,
) -> Panel {
    let mut panel = Panel::default();
    let fills = palette::for_faces(names(case), medium);
    let turned = turned(case, rotations);
    let left = |side: usize| MARGIN + side as f64 * (FACE + GAP);
    (0..)
        .zip(side_names())
        .for_each(|(side, name)| panel.text([left(side), 14.0], 14.0, true, name));
    for (row, index) in cubes.enumerate() {
        let top = 22.0 + row as f64 * FACE;
        panel.text([0.0, top + FACE / 2.0 + 5.0], 14.0, true, &format!("Cube {}", index + 1));
        for (side, colour) in SIDES.map(|side| turned[index][side as usize]).into_iter().enumerate()
        {
            let fill = fills[colour as usize];
            draw_face(
                &mut panel,
                [left(side), top],
                &fill.to_string(),
                fill.ink(),
                case.names.get(colour),
            );
        }
        if tells {
            panel.text([left(4), top + FACE / 2.0 + 5.0], 13.0, false, &in_words(rotations[index]));
        }
    }
    panel
}

/// The stack from its four sides, or the cubes as they lie if there is none. If it `explains`, the
/// graphs come first. The names in `kept` are drawn in those colours.
pub fn panel(case: &Case, outcome: &Outcome, explains: bool, kept: &[Swatch]) -> Panel {
    let mut panel =
        Panel::headed(format!("Instant Insanity: {}", headline(outcome).to_lowercase()));
    let graphs = graphs(case, outcome, kept);
    let top = panel.size[1] + GAP;
    let mut left = 0.0;
    for graph in graphs.iter().filter(|_| explains) {
        panel.place(graph, [left, top], 1.0);
        left += graph.size[0] + 3.0 * GAP;
    }
    if explains && graphs.is_empty() {
        panel.note(&format!("A graph of more than {MOST_DRAWN} colours or cubes is not drawn."));
    }
    let unturned = vec![Rotation::IDENTITY; case.cubes.len()];
    let rotations = match outcome {
        Outcome::Solved(rotations) => rotations,
        _ => {
            panel.note("The cubes as they are listed:");
            &unturned
        }
    };
    let stack = sides(
        case,
        rotations,
        0..case.cubes.len(),
        Medium::Screen(kept),
        matches!(outcome, Outcome::Solved(_)),
    );
    panel.place(&stack, [0.0, panel.size[1] + GAP], 1.0);
    reasons(case).iter().for_each(|reason| panel.paragraph(reason));
    panel
}

/// The cubes as numbered nets with glue tabs, under the task.
///
/// # Errors
/// If a net does not fit a page, at that size or at the one that its names need.
pub fn pages(case: &Case, printing: Printing) -> Result<Pages, Diagnostic> {
    nets_to_fold(case, printing).pages(&heading(case, TASK), printing.side_mm)
}

/// SVG files of the stack from its four sides, to go with [`pages`].
pub fn answer_key(case: &Case, rotations: &[Rotation], printing: Printing) -> Vec<String> {
    let sentences = vec![
        "Turn each cube until its four sides show these colours, going round to the right."
            .to_owned(),
    ];
    let heading =
        Heading { title: title(case, "answer key"), sentences, picture: None, has_ruler: false };
    let page = |first| {
        heading.page_of(&sides(
            case,
            rotations,
            first..rotations.len().min(first + KEY_CUBES),
            printing.medium(),
            false,
        ))
    };
    (0..rotations.len()).step_by(KEY_CUBES).map(page).collect()
}

/// The nets in one drawing, with the key at its foot.
pub(super) fn sheet(case: &Case, rotations: &[Rotation], side_mm: Option<f64>) -> Sheet {
    let printing = Printing::new(0.0);
    let mut key = Panel::default();
    key.text([0.0, 20.0], 12.0, true, "The answer key. Cut it off, and keep it hidden.");
    for (column, first) in (0..rotations.len()).step_by(rotations.len().div_ceil(2)).enumerate() {
        let cubes = first..rotations.len().min(first + rotations.len().div_ceil(2));
        let part = sides(case, rotations, cubes, printing.medium(), false);
        key.place(&part, [column as f64 * 0.7 * (part.size[0] + 2.0 * GAP), 28.0], 0.7);
    }
    let mut nets = nets_to_fold(case, printing);
    nets.frame = Some(key);
    nets.sheet(&heading(case, TASK), side_mm)
}
