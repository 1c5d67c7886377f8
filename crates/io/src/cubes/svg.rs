//! A plan in SVG: each cube unfolded, before and after it is painted.

use std::collections::HashMap;
use std::fmt::Write;

use rotamatch_core::cubes::{Colour, Cube, Plan};

use super::case::Case;
use super::explain::{self, NET};
use crate::draw::palette::{self, Paint};
use crate::draw::{DARK, Label, Panel, Point, Room, Swatch, Weight, polygon};
use crate::words::{FACE_NAMES, counted, grouped};

const MOST_CUBES: usize = 8;

/// In pixels: a face, the step from a net to its painted twin, and a cube's whole block.
pub(crate) const FACE: f64 = 62.0;
const TWIN: f64 = 4.0 * FACE + 44.0;
const BLOCK: Point = [TWIN + 4.0 * FACE + 56.0, 3.0 * FACE + 70.0];

pub(super) struct Painter<'a> {
    pub(super) panel: Panel,
    pub(super) case: &'a Case,
    pub(super) colours: HashMap<Colour, Paint>,
}

/// The target, and the nets of the first eight cubes with the repainted faces marked.
/// The names in `kept` are drawn in those colours.
pub(crate) fn panel(case: &Case, plan: &Plan, kept: &[Swatch]) -> Panel {
    let colours = explain::colours(case, plan, MOST_CUBES, kept);
    let mut painter =
        Painter { panel: Panel::headed(explain::headline(case, plan)), case, colours };
    let corner =
        |block: usize| [(block % 2) as f64 * BLOCK[0], 48.0 + (block / 2) as f64 * BLOCK[1]];
    painter.caption(
        corner(0),
        "Target",
        "Every cube ends like this. A square and a dot mark each repainted face.",
    );
    painter.net(corner(0), &plan.target(), &plan.target());
    painter.key([TWIN, corner(0)[1]]);

    for (index, before) in case.cubes.iter().enumerate().take(MOST_CUBES) {
        let [x, y] = corner(index + 1);
        let (title, after) = repainted(plan, index, before);
        painter.caption(
            [x, y],
            &title,
            &format!("Then {}.", explain::in_words(plan.rotations()[index])),
        );
        painter.net([x, y], before, &after);
        painter.net([x + TWIN, y], &after, before);
        let x = x + 4.0 * FACE + 10.0;
        let y = y + 28.0 + 1.5 * FACE;
        let _ = writeln!(
            painter.panel.body,
            r#"<path d="M{x},{y} h24 m-8,-7 l8,7 l-8,7" fill="none" stroke="{DARK}" stroke-width="2"/>"#
        );
    }
    if let left_out @ 1.. = case.cubes.len().saturating_sub(MOST_CUBES) {
        let all = counted(case.cubes.len(), "cube");
        painter.panel.note(&format!(
            "The first {MOST_CUBES} of {all} are drawn, and {} left out.",
            grouped(left_out)
        ));
    }
    painter.panel
}

/// How each colour of `case` is drawn, in the order of their numbers, beside the `kept` ones.
pub fn swatches(case: &Case, kept: &[Swatch]) -> Vec<Swatch> {
    let count = case.cubes.as_flattened().iter().max().map_or(0, |last| last + 1);
    let names = (0..count).map(|colour| case.names.get(colour));
    let colours = palette::for_names(names.clone(), kept);
    colours.into_iter().zip(names).map(|(colour, name)| colour.named(name)).collect()
}

/// A caption for the cube at `index`, and how it looks once it is painted.
pub(super) fn repainted(plan: &Plan, index: usize, before: &Cube) -> (String, Cube) {
    let repaints = plan.repaints_of(index, before);
    let mut after = *before;
    for repaint in repaints.clone() {
        after[repaint.face as usize] = repaint.to;
    }
    (format!("Cube {}: {}", index + 1, counted(repaints.count(), "repaint")), after)
}

pub(crate) fn face_label(text: &str) -> Label<'_> {
    Label { text, room: Room::Box([FACE - 12.0, FACE - 28.0]), largest: 14.0, is_handled: false }
}

/// The top left of a face, in the net whose caption starts at `corner`.
pub(super) fn face_at(corner: Point, face: usize) -> Point {
    [corner[0] + NET[face].0 as f64 * FACE, corner[1] + 28.0 + NET[face].1 as f64 * FACE]
}

fn square([x, y]: Point, inset: f64) -> [Point; 4] {
    let near = inset;
    let far = FACE - inset;
    [[x + near, y + near], [x + far, y + near], [x + far, y + far], [x + near, y + far]]
}

pub(crate) fn draw_face(panel: &mut Panel, [x, y]: Point, fill: &str, ink: &str, text: &str) {
    polygon(
        &mut panel.body,
        &square([x, y], 0.0),
        format_args!(r#"fill="{fill}" stroke="{DARK}""#),
    );
    face_label(text).write(&mut panel.body, [x + FACE / 2.0, y + FACE / 2.0], 0, ink);
    panel.reach([x + FACE, y + FACE]);
}

impl Painter<'_> {
    fn caption(&mut self, [x, y]: Point, title: &str, detail: &str) {
        self.panel.text([x, y], 14.0, Weight::Bold, title);
        self.panel.text([x, y + 18.0], 12.0, Weight::Regular, detail);
    }

    /// Which face is where in a net.
    fn key(&mut self, corner: Point) {
        for (face, name) in FACE_NAMES.into_iter().enumerate() {
            draw_face(&mut self.panel, face_at(corner, face), "#fff", "#666", name)
        }
    }

    /// Draws `cube`, and marks the faces on which it differs from `other`.
    pub(super) fn net(&mut self, corner: Point, cube: &Cube, other: &Cube) {
        for face in 0..6 {
            let at = face_at(corner, face);
            let colour = self.colours[&cube[face]];
            draw_face(
                &mut self.panel,
                at,
                &colour.to_string(),
                colour.ink(),
                self.case.names.get(cube[face]),
            );
            if cube[face] != other[face] {
                let svg = &mut self.panel.body;
                let ink = colour.ink();
                polygon(
                    svg,
                    &square(at, 3.5),
                    format_args!(r#"fill="none" stroke="{ink}" stroke-width="2.5""#),
                );
                let _ = writeln!(
                    svg,
                    r#"<circle cx="{}" cy="{}" r="3.5" fill="{ink}"/>"#,
                    at[0] + FACE - 10.5,
                    at[1] + 10.5
                );
            }
        }
    }
}
