//! Pieces in SVG: each cut into a labelled, coloured wedge for every side.

use std::fmt::Write;

use rotamatch_core::tiles::{Label, Placement, Shape};
use unicode_width::UnicodeWidthStr;

use super::colours;
use crate::draw::palette::{Rgb, WHITE};
use crate::draw::{self, DARK, Panel, Point, polygon};
use crate::tiles::document::Document;
use crate::words::printable;

/// The measures of a piece, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) side: f64,
    /// From the centre to a side.
    apothem: f64,
    /// From the centre to a label, and the label's box.
    label_at: f64,
    label_room: Point,
    /// The radius of the mark that joins the halves of a pair.
    emblem: f64,
    /// The width and the height of a piece that lies with a side on top.
    bounds: Point,
}

const NUMBER_RADIUS: f64 = 12.0;

impl Style {
    fn of(shape: Shape) -> Self {
        match shape {
            Shape::Triangle => Self {
                side: 200.0,
                apothem: 57.735,
                label_at: 29.0,
                label_room: [62.0, 19.0],
                emblem: 7.0,
                bounds: [200.0, 173.205],
            },
            Shape::Square => Self {
                side: 136.0,
                apothem: 68.0,
                label_at: 43.0,
                label_room: [62.0, 24.0],
                emblem: 8.0,
                bounds: [136.0, 136.0],
            },
            Shape::Hexagon => Self {
                side: 88.0,
                apothem: 76.21,
                label_at: 51.0,
                label_room: [44.0, 26.0],
                emblem: 8.0,
                bounds: [176.0, 152.42],
            },
        }
    }
}

pub(super) struct Painter<'a> {
    document: &'a Document,
    colours: Vec<Rgb>,
    pub(super) style: Style,
    /// Whether labels turn with their edges, as they must on pieces that will be handled.
    to_cut_out: bool,
    /// The colour of the lines between wedges.
    spokes: &'static str,
}

impl<'a> Painter<'a> {
    pub(super) fn new(document: &'a Document, to_cut_out: bool) -> Self {
        Self {
            document,
            colours: colours::for_labels(document),
            style: Style::of(document.puzzle.board().shape()),
            to_cut_out,
            spokes: "#fff",
        }
    }

    pub(super) fn with_low_ink(self, low_ink: bool) -> Self {
        if low_ink {
            Self { colours: vec![WHITE; self.colours.len()], spokes: "#999", ..self }
        } else {
            self
        }
    }

    /// One piece by itself, as it is listed.
    pub(super) fn single(&self, piece: usize) -> Panel {
        let (mut panel, Style { apothem, bounds, .. }) = (Panel::default(), self.style);
        self.piece(
            &mut panel.body,
            [bounds[0] / 2.0, apothem],
            0,
            piece,
            &self.document.puzzle.pieces()[piece],
        );
        panel.reach(bounds);
        panel
    }

    /// Draws `edges` clockwise round `centre`, the first one `start` degrees from the top.
    fn piece(&self, svg: &mut String, centre: Point, start: i32, number: usize, edges: &[Label]) {
        let Style { side, apothem, label_at, label_room, .. } = self.style;
        let mut outline = Vec::new();
        for (index, &label) in (0..).zip(edges) {
            let angle = (start + index * 360 / edges.len() as i32) % 360;
            let at = frame(centre, angle);
            let (colour, name) = (self.colours[label as usize], self.document.name(label));
            outline.push(at(apothem, -side / 2.0));
            polygon(
                svg,
                &[centre, at(apothem, -side / 2.0), at(apothem, side / 2.0)],
                format_args!(r#"fill="{colour}" stroke="{}""#, self.spokes),
            );
            self.emblem(svg, label, at);

            // On a piece in the hand, a 6 could be a 9.
            let is_ambiguous = self.to_cut_out
                && name.contains(['6', '9'])
                && name.chars().all(|c| "-0689".contains(c));
            let text = &format!("{name}{}", if is_ambiguous { "." } else { "" });
            let is_upright = !self.to_cut_out && printable(name).width() <= 2;
            let (angle, room) = match angle {
                _ if self.to_cut_out => (angle, label_room),
                _ if is_upright => (0, [label_room[1] + 1.0; 2]),
                91..=269 => (angle - 180, label_room),
                _ => (angle, label_room),
            };
            draw::Label {
                text,
                centre: at(label_at, 0.0),
                room,
                angle,
                largest: 19.0,
                ink: colour.ink(),
            }
            .write(svg);
        }
        polygon(svg, &outline, format_args!(r#"fill="none" stroke="{DARK}" stroke-width="3""#));
        let ([x, y], text) = (centre, &self.tag(number));
        let _ = writeln!(
            svg,
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="{NUMBER_RADIUS}" fill="#fff" stroke="{DARK}"/>"##
        );
        draw::Label { text, centre, room: [20.0, 16.0], angle: 0, largest: 13.0, ink: DARK }
            .write(svg);
    }

    /// An empty cell.
    fn hole(&self, svg: &mut String, centre: Point, start: i32) {
        let sides = self.document.puzzle.board().shape().sides() as i32;
        let corner = |index| {
            frame(centre, start + index * 360 / sides)(self.style.apothem, -self.style.side / 2.0)
        };
        let look = format_args!(r##"fill="none" stroke="#888" stroke-dasharray="6""##);
        polygon(svg, &Vec::from_iter((0..sides).map(corner)), look);
    }

    /// What stands in the middle of a piece: its name, without a word that all names start with.
    fn tag(&self, piece: usize) -> String {
        let names = &self.document.piece_names;
        let Some(name) = names.get(piece) else { return piece.to_string() };
        let is_shared =
            |word: &str| names.iter().all(|other| other.split(' ').next() == Some(word));
        name.split_once(' ')
            .filter(|(word, _)| is_shared(word))
            .map_or(name.as_str(), |(_, own)| own)
            .to_owned()
    }

    /// The labels of a pair bear the round and the pointed half of a drop.
    fn emblem(&self, svg: &mut String, label: Label, at: impl Fn(f64, f64) -> Point) {
        let Some(&(round, _)) = self
            .document
            .puzzle
            .rules()
            .pairs
            .iter()
            .find(|&&(a, b)| a != b && (a == label || b == label))
        else {
            return;
        };
        let (edge, ink) = (self.style.apothem, self.colours[label as usize].ink());
        let emblem = self.style.emblem;
        let [from, to] = [at(edge, -emblem), at(edge, emblem)];
        if label == round {
            let _ = writeln!(
                svg,
                r#"<path d="M{:.1},{:.1} A{emblem},{emblem} 0 0 0 {:.1},{:.1}Z" fill="{ink}"/>"#,
                from[0], from[1], to[0], to[1]
            );
        } else {
            polygon(
                svg,
                &[from, at(edge - 1.35 * emblem, 0.0), to],
                format_args!(r#"fill="{ink}""#),
            );
        }
    }

    /// `misfits` are the cells and sides to cross out.
    pub(super) fn board(
        &self,
        panel: &mut Panel,
        placements: &[Placement],
        misfits: &[(usize, usize)],
    ) {
        let (puzzle, Style { side, apothem, bounds, .. }) = (&self.document.puzzle, self.style);
        let (board, top) = (puzzle.board(), panel.size[1] + 14.0);
        // The corner of each piece's bounding box.
        let above =
            |cell: usize| if board.cells()[cell].points_up { bounds[1] - apothem } else { apothem };
        let corner = |cell| {
            [
                board.centre(cell)[0] * side - bounds[0] / 2.0,
                board.centre(cell)[1] * side - above(cell),
            ]
        };
        let least = [0, 1].map(|axis| {
            (0..board.cells().len()).map(|cell| corner(cell)[axis]).fold(f64::INFINITY, f64::min)
        });
        let centre = |cell: usize| {
            let [x, y] = corner(cell);
            [x - least[0] + bounds[0] / 2.0, y - least[1] + top + above(cell)]
        };
        let start = |cell: usize| if board.cells()[cell].points_up { 180 } else { 0 };
        let mut laid = vec![None; board.cells().len()];
        placements.iter().for_each(|placement| laid[placement.cell] = Some(placement));
        for (cell, placement) in laid.into_iter().enumerate() {
            let [x, y] = centre(cell);
            match placement {
                Some(laid) => self.piece(
                    &mut panel.body,
                    [x, y],
                    start(cell),
                    laid.piece,
                    &puzzle.edges(laid),
                ),
                None => self.hole(&mut panel.body, [x, y], start(cell)),
            }
            panel.reach([x + bounds[0] / 2.0, y - above(cell) + bounds[1]]);
        }
        for &(cell, index) in misfits {
            let at =
                frame(centre(cell), start(cell) + (index * 360 / board.shape().sides()) as i32);
            cross_out(&mut panel.body, [-0.5, 0.0, 0.5].map(|along| at(apothem, along * side)));
        }
    }

    /// The pieces as they are listed, `columns` to a row.
    fn loose(&self, panel: &mut Panel, columns: usize) {
        let (Style { apothem, bounds, .. }, top) = (self.style, panel.size[1] + GAP);
        for (number, edges) in self.document.puzzle.pieces().iter().enumerate() {
            let (x, y) = (
                (number % columns) as f64 * (bounds[0] + GAP),
                top + (number / columns) as f64 * (bounds[1] + GAP),
            );
            self.piece(&mut panel.body, [x + bounds[0] / 2.0, y + apothem], 0, number, edges);
            panel.reach([x + bounds[0], y + bounds[1]]);
        }
    }
}

/// Points as measured out from `centre` at `angle` degrees from the top, and along to the right.
fn frame(centre: Point, angle: i32) -> impl Fn(f64, f64) -> Point + Copy {
    let (sin, cos) = f64::from(angle).to_radians().sin_cos();
    // Rounding first keeps the last digit the same under every maths library.
    let [sin, cos] = [sin, cos].map(|value| (value * 1e9).round() / 1e9);
    move |out, along| [centre[0] + out * sin + along * cos, centre[1] - out * cos + along * sin]
}

/// A bar along an edge, with a cross in its middle.
fn cross_out(svg: &mut String, [[x0, y0], [x, y], [x1, y1]]: [Point; 3]) {
    let _ = writeln!(
        svg,
        r##"<g class="misfit" stroke="#c00" stroke-linecap="round"><path d="M{x0:.1},{y0:.1} L{x1:.1},{y1:.1}" stroke-width="9"/><circle cx="{x:.1}" cy="{y:.1}" r="12" fill="#fff" stroke-width="2"/><path d="M{x:.1},{y:.1} m-6,-6 l12,12 m0,-12 l-12,12" stroke-width="4"/></g>"##
    );
}

/// The board under `title`, with the cells and sides in `misfits` crossed out.
pub(super) fn marked_panel(
    title: String,
    document: &Document,
    placements: &[Placement],
    misfits: &[(usize, usize)],
) -> Panel {
    let mut panel = Panel::headed(title);
    Painter::new(document, false).board(&mut panel, placements, misfits);
    panel
}

/// The space between loose pieces.
const GAP: f64 = 14.0;

/// The solved board or else the loose pieces, under `title`.
pub(crate) fn titled_panel(
    title: String,
    document: &Document,
    solution: Option<&[Placement]>,
) -> Panel {
    let (mut panel, painter) = (Panel::headed(title), Painter::new(document, false));
    match solution {
        Some(placements) => painter.board(&mut panel, placements, &[]),
        None => painter.loose(&mut panel, (document.puzzle.pieces().len() - 1).isqrt() + 1),
    }
    panel
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_keep_clear_of_the_marks() {
        for shape in [Shape::Triangle, Shape::Square, Shape::Hexagon] {
            let Style { apothem, label_at, label_room: [_, height], emblem, .. } = Style::of(shape);
            assert!(label_at + height / 2.0 + 1.0 < apothem - 1.35 * emblem, "{shape:?}");
            assert!(label_at - height / 2.0 > NUMBER_RADIUS, "{shape:?}");
        }
    }
}
