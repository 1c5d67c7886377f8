//! A stack in SVG, and the cubes as nets to fold.

use rotamatch_core::cubes::Rotation;
use rotamatch_core::tower::SIDES;

use super::ask::Report;
use super::graphs::MOST_DRAWN;
use super::stack::{names, side_names, turned};
use crate::cubes::sheet::{heading, nets_to_fold, title};
use crate::cubes::svg::{FACE, draw_face};
use crate::cubes::{Case, in_words};
use crate::diagnostic::Diagnostic;
use crate::draw::palette::{self, Medium};
use crate::draw::{Heading, Pages, Panel, Printing, Sheet, Swatch, Weight};

/// In pixels: the room for the cubes' numbers, and between the sides.
const MARGIN: f64 = 68.0;
const GAP: f64 = 12.0;

/// An answer key has this many cubes on a page.
const KEY_CUBES: usize = 12;

const TASK: &str =
    "Then stack the cubes so that no colour shows twice on any of the four long sides.";

fn left(side: usize) -> f64 {
    MARGIN + side as f64 * (FACE + GAP)
}

fn top(row: usize) -> f64 {
    22.0 + row as f64 * FACE
}

/// The four sides of some of the cubes, beside their numbers.
fn sides(
    case: &Case,
    rotations: &[Rotation],
    cubes: std::ops::Range<usize>,
    medium: Medium,
) -> Panel {
    let mut panel = Panel::default();
    let fills = palette::for_faces(names(case), medium);
    let turned = turned(case, rotations);
    for (side, name) in (0..).zip(side_names()) {
        panel.text([left(side), 14.0], 14.0, Weight::Bold, name);
    }
    for (row, index) in cubes.enumerate() {
        let top = top(row);
        panel.text(
            [0.0, top + FACE / 2.0 + 5.0],
            14.0,
            Weight::Bold,
            &format!("Cube {}", index + 1),
        );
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
    }
    panel
}

impl Report<'_> {
    /// The stack from its four sides, or the cubes as they lie if there is none. To explain, the graphs come
    /// first. `None` if the set was not read.
    pub fn panel(&self) -> Option<Panel> {
        self.panel_with(&[])
    }

    /// The same, with the names in `kept` drawn in those colours.
    #[doc(hidden)]
    pub fn panel_with(&self, kept: &[Swatch]) -> Option<Panel> {
        let case = self.document?.case();
        let mut panel =
            Panel::headed(format!("Instant Insanity: {}", self.headline().to_lowercase()));
        if self.question.explain {
            let graphs = self.graphs(kept);
            let top = panel.size[1] + GAP;
            let mut left = 0.0;
            for graph in &graphs {
                panel.place(graph, [left, top], 1.0);
                left += graph.size[0] + 3.0 * GAP;
            }
            if graphs.is_empty() {
                panel.note(&format!(
                    "A graph of more than {MOST_DRAWN} colours or cubes is not drawn."
                ));
            }
        }
        let cubes = 0..case.cubes.len();
        let stack = if let Some(rotations) = self.finding.rotations() {
            let mut stack = sides(case, rotations, cubes, Medium::Screen(kept));
            for (row, &rotation) in rotations.iter().enumerate() {
                stack.text(
                    [left(4), top(row) + FACE / 2.0 + 5.0],
                    13.0,
                    Weight::Regular,
                    &in_words(rotation),
                );
            }
            stack
        } else {
            panel.note("The cubes as they are listed:");
            sides(case, &vec![Rotation::IDENTITY; cubes.len()], cubes, Medium::Screen(kept))
        };
        panel.place(&stack, [0.0, panel.size[1] + GAP], 1.0);
        for reason in self.reasons() {
            panel.paragraph(&reason);
        }
        Some(panel)
    }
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
    let mut sentences = vec![
        "Turn each cube until its four sides show these colours, going round to the right."
            .to_owned(),
    ];
    sentences.extend(printing.caveat());
    let heading =
        Heading { title: title(case, "answer key"), sentences, picture: None, has_ruler: false };
    let page = |first| {
        heading.page_of(&sides(
            case,
            rotations,
            first..rotations.len().min(first + KEY_CUBES),
            printing.medium(),
        ))
    };
    (0..rotations.len()).step_by(KEY_CUBES).map(page).collect()
}

/// The nets in one drawing, with the key at its foot.
pub(super) fn sheet(case: &Case, rotations: &[Rotation], side_mm: Option<f64>) -> Sheet {
    let printing = Printing::new(0.0);
    let mut key = Panel::default();
    key.text([0.0, 20.0], 12.0, Weight::Bold, "The answer key. Cut it off, and keep it hidden.");
    for (column, first) in (0..rotations.len()).step_by(rotations.len().div_ceil(2)).enumerate() {
        let cubes = first..rotations.len().min(first + rotations.len().div_ceil(2));
        let part = sides(case, rotations, cubes, printing.medium());
        key.place(&part, [column as f64 * 0.7 * (part.size[0] + 2.0 * GAP), 28.0], 0.7);
    }
    let mut nets = nets_to_fold(case, printing);
    nets.foot = Some(key);
    nets.sheet(&heading(case, TASK), side_mm)
}
