//! Boards in SVG: with their pieces, their frame, or as bare outlines.

use std::fmt::Write;

use rotamatch_core::tiles::{Label, Placement};

use super::painter::{Painter, Style, compass};
use crate::draw::{self, DARK, Frame, FrameCell, Panel, Point, Room, polygon};
use crate::tiles::document::Document;

const EMPTY_CELL: &str = r##"stroke="#888" stroke-dasharray="6""##;

impl Painter<'_> {
    /// The centre of each cell, and the angle of its first side. `panel` grows to hold them, and a `margin`.
    fn cells(&self, panel: &mut Panel, margin: f64) -> Vec<(Point, i32)> {
        let board = self.document.puzzle.board();
        let Style { side, apothem, bounds, .. } = self.style;
        let top = if panel.size[1] > 0.0 { panel.size[1] + GAP } else { 0.0 };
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
        let place = |cell: usize| {
            let [x, y] = corner(cell);
            let [x, y] = [x - least[0] + margin, y - least[1] + top + margin];
            panel.reach([x + bounds[0] + margin, y + bounds[1] + margin]);
            (
                [x + bounds[0] / 2.0, y + above(cell)],
                if board.cells()[cell].points_up { 180 } else { 0 },
            )
        };
        (0..board.cells().len()).map(place).collect()
    }

    /// The room that a frame takes round the board.
    fn margin(&self) -> f64 {
        if self.document.puzzle.rules().frame.is_empty() { 0.0 } else { self.style.apothem }
    }

    /// Each label of the frame is the wedge of a piece that would lie beside the board. These are the cell that
    /// it touches, its tip, its angle and the label.
    fn frame_wedges(&self, cells: &[(Point, i32)]) -> Vec<(usize, Point, i32, Label)> {
        let puzzle = &self.document.puzzle;
        let wedge = |((cell, side), &label): ((usize, usize), &Option<Label>)| {
            let (centre, start) = cells[cell];
            let angle = start + (side * 360 / puzzle.board().shape().sides()) as i32;
            let tip = compass(centre, angle)(2.0 * self.style.apothem, 0.0);
            Some((cell, tip, (angle + 180) % 360, label?))
        };
        puzzle.board().rim().into_iter().zip(&puzzle.rules().frame).filter_map(wedge).collect()
    }

    /// The empty board in its frame, so that it can be cut between any cells.
    pub(super) fn frame_by_cells(&self) -> Frame {
        let board = self.document.puzzle.board();
        let places = self.cells(&mut Panel::default(), self.margin());
        let empty = |(cell, &(centre, start)): (usize, &(Point, i32))| {
            let mut body = String::new();
            self.outline(&mut body, centre, start, EMPTY_CELL);
            let neighbours =
                (0..board.shape().sides()).filter_map(|side| board.neighbour(cell, side));
            let neighbours = neighbours.map(|(other, _)| other).collect();
            FrameCell { body, corners: self.corners(centre, start), tips: Vec::new(), neighbours }
        };
        let mut frame =
            Frame { cells: places.iter().enumerate().map(empty).collect(), rim: Vec::new() };
        for (cell, tip, angle, label) in self.frame_wedges(&places) {
            if frame.cells[cell].tips.is_empty() {
                frame.rim.push(cell);
            }
            frame.cells[cell].tips.push(tip);
            let body = &mut frame.cells[cell].body;
            self.wedge(body, tip, angle, label);
            // A pale wedge needs a line to cut along.
            let corners = self.wedge_corners(tip, angle);
            polygon(body, &corners, format_args!(r#"fill="none" stroke="{DARK}""#));
        }
        frame
    }

    /// `misfits` are the cells and sides to cross out.
    pub(super) fn board(
        &self,
        panel: &mut Panel,
        placements: &[Placement],
        misfits: &[(usize, usize)],
    ) {
        let cells = self.cells(panel, self.margin());
        let Style { side, apothem, .. } = self.style;
        for (_, tip, angle, label) in self.frame_wedges(&cells) {
            self.wedge(&mut panel.body, tip, angle, label);
        }
        let mut laid = vec![None; cells.len()];
        for placement in placements {
            laid[placement.cell] = Some(placement);
        }
        for (&(centre, start), placement) in cells.iter().zip(laid) {
            match placement {
                Some(laid) => self.piece(&mut panel.body, centre, start, laid),
                None => self.outline(&mut panel.body, centre, start, EMPTY_CELL),
            }
        }
        for &(cell, index) in misfits {
            let sides = self.document.puzzle.board().shape().sides();
            let at = compass(cells[cell].0, cells[cell].1 + (index * 360 / sides) as i32);
            cross_out(&mut panel.body, [-0.5, 0.0, 0.5].map(|along| at(apothem, along * side)));
        }
    }

    /// The outlines of the cells, with only the number of each piece of `placements`, as it lies.
    pub(super) fn outlines(&self, placements: &[Placement]) -> Panel {
        let mut panel = Panel::default();
        let cells = self.cells(&mut panel, 0.0);
        let Style { apothem, .. } = self.style;
        let look = format!(
            r#"stroke="{DARK}" stroke-width="{:.1}""#,
            f64::min(panel.size[0].max(panel.size[1]) / 100.0, 8.0)
        );
        for &(centre, start) in &cells {
            self.outline(&mut panel.body, centre, start, &look);
        }
        for placement in placements {
            let (centre, start) = cells[placement.cell];
            let text = &format!(
                "{}{}",
                self.tag(placement.piece),
                if placement.flipped { "*" } else { "." }
            );
            let number = draw::Label {
                text,
                room: Room::Box([1.8 * apothem, apothem]),
                largest: (0.8 * apothem).floor(),
                is_handled: false,
            };
            number.write(&mut panel.body, centre, self.angle(start, placement), DARK);
        }
        panel
    }

    /// The pieces as they are listed, `columns` to a row.
    fn loose(&self, panel: &mut Panel, columns: usize) {
        let Style { apothem, bounds, .. } = self.style;
        let top = panel.size[1] + GAP;
        for number in 0..self.document.puzzle.pieces().len() {
            let x = (number % columns) as f64 * (bounds[0] + GAP);
            let y = top + (number / columns) as f64 * (bounds[1] + GAP);
            self.piece(
                &mut panel.body,
                [x + bounds[0] / 2.0, y + apothem],
                0,
                &Placement::new(number, 0, 0, false),
            );
            panel.reach([x + bounds[0], y + bounds[1]]);
        }
    }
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
    Painter::new(document).board(&mut panel, placements, misfits);
    if let Some(spare) = &document.spare_pieces(placements) {
        panel.paragraph(spare);
    }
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
    let mut panel = Panel::headed(title.clone());
    let painter = Painter::new(document);
    match solution {
        Some(placements) => return marked_panel(title, document, placements, &[]),
        None if !document.puzzle.rules().frame.is_empty() => painter.board(&mut panel, &[], &[]),
        None => {}
    }
    painter.loose(&mut panel, (document.puzzle.pieces().len() - 1).isqrt() + 1);
    panel
}
