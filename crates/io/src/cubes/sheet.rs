//! Cubes as nets to cut out and fold, and their answer key.

use std::collections::BTreeSet;

use rotamatch_core::cubes::{Cube, Plan};

use super::case::Case;
use super::svg::{FACE, Painter, face_at, face_label, repainted};
use crate::diagnostic::Diagnostic;
use crate::draw::{
    self, Cutouts, DARK, Heading, Packing, Pages, Panel, Printing, Weight, palette, polygon,
};
use crate::words::counted;

/// In pixels: the depth of a glue tab, and the type of captions and numbers.
const TAB: f64 = 11.0;
const TYPE: f64 = 11.0;

/// One of each two edges that meet only when the net is folded: a face, and the way out of it.
const TABS: [(usize, [f64; 2]); 7] = [
    (4, [0.0, -1.0]),
    (1, [0.0, -1.0]),
    (5, [0.0, -1.0]),
    (5, [1.0, 0.0]),
    (4, [0.0, 1.0]),
    (1, [0.0, 1.0]),
    (5, [0.0, 1.0]),
];

pub(crate) fn title(case: &Case, what: &str) -> String {
    let names = case.cubes.as_flattened().iter().map(|&colour| case.names.get(colour));
    format!("Puzzle {}: {what}", draw::mark(names))
}

/// A net for each cube, as `draw` makes it from the cube's index.
fn nets<'a>(
    case: &'a Case,
    printing: Printing,
    draw: impl Fn(&mut Painter, usize, &Cube),
) -> Cutouts<'a> {
    let shown = BTreeSet::from_iter(case.cubes.as_flattened().iter().copied());
    let names: Vec<_> = shown.iter().map(|&colour| case.names.get(colour)).collect();
    let colours = shown
        .into_iter()
        .zip(palette::for_faces(names.iter().copied(), printing.medium()))
        .collect();
    let mut painter = Painter { panel: Panel::default(), case, colours };
    let net = |(index, cube)| {
        draw(&mut painter, index, cube);
        std::mem::take(&mut painter.panel)
    };
    let sizes = names.iter().map(|&name| (face_label(name).fitted().0.min(TYPE), name));
    Cutouts {
        pieces: case.cubes.iter().enumerate().map(net).collect(),
        frame: None,
        foot: None,
        side: FACE,
        smallest: sizes.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((TYPE, "")),
        packing: Packing::Grid,
    }
}

/// The cubes as numbered nets with glue tabs.
pub(crate) fn nets_to_fold(case: &Case, printing: Printing) -> Cutouts<'_> {
    let draw = |painter: &mut Painter, index: usize, cube: &Cube| {
        // A net to fold has no caption to leave room for.
        let corner = [0.0, -face_at([0.0; 2], 2)[1]];
        for (face, [dx, dy]) in TABS {
            let [x, y] = face_at(corner, face).map(|start| start + FACE / 2.0);
            let at = |out: f64, along: f64| [x + dx * out + dy * along, y + dy * out + dx * along];
            let near = FACE / 2.0;
            let far = FACE / 2.0 + TAB;
            let short = FACE / 2.0 - TAB;
            let corners = [at(near, -near), at(far, -short), at(far, short), at(near, near)];
            polygon(
                &mut painter.panel.body,
                &corners,
                format_args!(r#"class="tab" fill="none" stroke="{DARK}""#),
            );
            for corner in corners {
                painter.panel.reach(corner);
            }
        }
        painter.net(corner, cube, cube);
        // The number must stay on the cube when it is cut out.
        let [x, y] = face_at(corner, 0);
        let ink = painter.colours[&cube[0]].ink();
        let text = &format!("Cube {}", index + 1);
        let number = draw::Label {
            largest: TYPE,
            room: draw::Room::Box([FACE - 2.0, 13.0]),
            ..face_label(text)
        };
        number.write(&mut painter.panel.body, [x + FACE / 2.0, y + 7.5], 0, ink);
    };
    // The flap of one net lies beside that of the next, and reaches up to its tabs.
    let packing = Packing::Interlocked { axis: 1, overlap: FACE - TAB };
    Cutouts { packing, ..nets(case, printing, draw) }
}

/// What stands above [`nets_to_fold`]. The `task` is for the folded cubes.
pub(crate) fn heading(case: &Case, task: &str) -> Heading {
    let sentences = vec![format!("Cut out each net, fold it, and glue the tabs inside. {task}")];
    Heading {
        title: title(case, &counted(case.cubes.len(), "cube")),
        sentences,
        picture: None,
        has_ruler: true,
    }
}

/// The cubes as numbered nets with glue tabs, under the task.
///
/// # Errors
/// If a net does not fit a page, at that size or at the one that its names need.
pub fn pages(case: &Case, printing: Printing) -> Result<Pages, Diagnostic> {
    let task = "Then repaint as few faces as you can, so that all the cubes are alike. You may turn them any way.";
    nets_to_fold(case, printing).pages(&heading(case, task), printing.side_mm)
}

/// SVG files of every cube as it is once `plan` is painted, to go with [`pages`].
///
/// # Errors
/// If a name is too long to be read.
pub fn answer_key(case: &Case, plan: &Plan, printing: Printing) -> Result<Vec<String>, Diagnostic> {
    let draw = |painter: &mut Painter, index: usize, before: &Cube| {
        let (caption, after) = repainted(plan, index, before);
        painter.panel.text([0.0, 20.0], 14.0, Weight::Bold, &caption);
        painter.net([0.0; 2], &after, before);
        // Nets that nearly touch would read as one.
        painter.panel.size[0] += TAB;
    };
    let answer = format!(
        "Repaint {}. Each net lies as on its page, and has a square and a dot on each face that gets a new colour.",
        counted(plan.repaints(), "face")
    );
    let heading = Heading {
        title: title(case, "answer key"),
        sentences: vec![answer],
        picture: None,
        has_ruler: false,
    };
    nets(case, printing, draw).pages(&heading, 0.0).map(|pages| pages.files)
}
