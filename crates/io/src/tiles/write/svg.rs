//! Pieces in SVG: each cut into a labelled, coloured wedge for every side.

use std::collections::BTreeSet;
use std::fmt::Write;

use rotamatch_core::tiles::{Label, Placement, Shape};
use unicode_width::UnicodeWidthStr;

use super::colours;
use crate::draw::palette::{Medium, Paint};
use crate::draw::{self, DARK, Frame, FrameCell, Panel, Point, Room, polygon};
use crate::tiles::document::Document;
use crate::tiles::document::halves::HEAD_AND_TAIL;
use crate::tiles::document::rules::Matching;
use crate::words::printable;

/// The measures of a piece, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) side: f64,
    /// From the centre to a side.
    apothem: f64,
    /// The radius of the mark that joins the halves of a pair.
    emblem: f64,
    /// The width and the height of a piece that lies with a side on top.
    bounds: Point,
}

const NUMBER_RADIUS: f64 = 12.0;
const LARGEST_TYPE: f64 = 24.0;

const EMPTY_CELL: &str = r##"stroke="#888" stroke-dasharray="6""##;

/// How far the pointed half of an emblem reaches, in its radii.
const POINT: f64 = 1.35;

impl Style {
    fn of(shape: Shape) -> Self {
        match shape {
            Shape::Triangle => {
                Self { side: 200.0, apothem: 57.735, emblem: 7.0, bounds: [200.0, 173.205] }
            }
            Shape::Square => {
                Self { side: 136.0, apothem: 68.0, emblem: 8.0, bounds: [136.0, 136.0] }
            }
            Shape::Hexagon => {
                Self { side: 88.0, apothem: 76.21, emblem: 6.0, bounds: [176.0, 152.42] }
            }
        }
    }
}

pub(super) struct Painter<'a> {
    document: &'a Document,
    colours: Vec<Paint>,
    pub(super) style: Style,
    /// Whether labels and numbers turn with their pieces, as they do on paper.
    is_printed: bool,
    /// The colour of the lines between wedges.
    spokes: &'static str,
}

impl<'a> Painter<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self::on(document, Medium::Screen(&document.swatches))
    }

    pub(super) fn on(document: &'a Document, medium: Medium) -> Self {
        // On paper, a colour would tell which answer a question has.
        let is_plain = document.matching == Matching::Answers && matches!(medium, Medium::Paper);
        let medium = if is_plain { Medium::LowInk } else { medium };
        Self {
            document,
            colours: colours::for_labels_on(document, medium),
            style: Style::of(document.puzzle.board().shape()),
            is_printed: !matches!(medium, Medium::Screen(_)),
            spokes: if matches!(medium, Medium::LowInk) { "#999" } else { "#fff" },
        }
    }

    /// One piece by itself, as it is listed.
    pub(super) fn single(&self, piece: usize) -> Panel {
        let mut panel = Panel::default();
        let Style { apothem, bounds, .. } = self.style;
        self.piece(
            &mut panel.body,
            [bounds[0] / 2.0, apothem],
            0,
            &Placement::new(piece, 0, 0, false),
        );
        panel.reach(bounds);
        panel
    }

    /// The smallest type that any label gets, and that label.
    pub(super) fn smallest_type(&self) -> (f64, &'a str) {
        let puzzle = &self.document.puzzle;
        let labels = BTreeSet::from_iter(
            puzzle.shown_pieces().iter().flatten().chain(puzzle.rules().frame.iter().flatten()),
        );
        let sizes = labels
            .into_iter()
            .map(|&label| self.along_edge(label, false).0)
            .map(|label| (label.fitted().0, label.text));
        sizes.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((LARGEST_TYPE, ""))
    }

    /// A label in its wedge, and how far from the centre it starts.
    fn along_edge(&self, label: Label, points_up: bool) -> (draw::Label<'a>, f64) {
        let Style { side, apothem, emblem, .. } = self.style;
        let out = apothem - if self.has_emblem(label) { POINT * emblem + 1.5 } else { 4.0 };
        let narrowing = side / apothem;
        let room = Room::Wedge {
            width: narrowing * (out - 1.0) - 2.0,
            depth: out - NUMBER_RADIUS - 1.0,
            narrowing,
            points_up,
        };
        let text = if self.is_printed {
            printed_name(self.document, label)
        } else {
            self.document.name(label)
        };
        (draw::Label { text, room, largest: LARGEST_TYPE, is_handled: self.is_printed }, out)
    }

    /// The part of a piece round `centre` whose edge lies `angle` degrees from the top.
    fn wedge(&self, svg: &mut String, centre: Point, angle: i32, label: Label) {
        let Style { side, apothem, .. } = self.style;
        let at = compass(centre, angle);
        let colour = self.colours[label as usize];
        polygon(
            svg,
            &[centre, at(apothem, -side / 2.0), at(apothem, side / 2.0)],
            format_args!(r#"fill="{colour}" stroke="{}""#, self.spokes),
        );
        self.emblem(svg, label, at);

        // On a screen no label is upside down, and the shortest stand upright.
        let is_below = !self.is_printed && (91..270).contains(&angle);
        let (text, out) = self.along_edge(label, is_below);
        if !self.is_printed && printable(text.text).width() <= 2 {
            let upright = draw::Label { room: Room::Box([25.0; 2]), largest: 19.0, ..text };
            upright.write(svg, at(out - 15.0, 0.0), 0, colour.ink());
        } else {
            text.write(svg, at(out, 0.0), if is_below { angle - 180 } else { angle }, colour.ink());
        }
    }

    /// Draws the edges clockwise round `centre`, the first one `start` degrees from the top.
    fn piece(&self, svg: &mut String, centre: Point, start: i32, placement: &Placement) {
        let edges = self.document.puzzle.shown(placement);
        for (index, &label) in (0..).zip(&edges) {
            self.wedge(svg, centre, (start + index * 360 / edges.len() as i32) % 360, label);
        }
        self.outline(svg, centre, start, &format!(r#"stroke="{DARK}" stroke-width="3""#));
        let [x, y] = centre;
        let _ = writeln!(
            svg,
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="{NUMBER_RADIUS}" fill="#fff" stroke="{DARK}"/>"##
        );
        let text = &self.tag(placement.piece);
        let room = Room::Box([20.0, 18.0]);
        let angle = if self.is_printed { self.angle(start, placement) } else { 0 };
        draw::Label { text, room, largest: 15.0, is_handled: self.is_printed }
            .write(svg, centre, angle, DARK);
    }

    /// How far a piece is turned from the way that it is listed.
    fn angle(&self, start: i32, placement: &Placement) -> i32 {
        (start + (placement.turn * 360 / self.document.puzzle.board().shape().sides()) as i32) % 360
    }

    fn corners(&self, centre: Point, start: i32) -> Vec<Point> {
        let sides = self.document.puzzle.board().shape().sides() as i32;
        let corner = |index| {
            compass(centre, start + index * 360 / sides)(self.style.apothem, -self.style.side / 2.0)
        };
        (0..sides).map(corner).collect()
    }

    fn outline(&self, svg: &mut String, centre: Point, start: i32, look: &str) {
        polygon(svg, &self.corners(centre, start), format_args!(r#"fill="none" {look}"#));
    }

    /// What stands in the middle of a piece: its name, without a word that all names start with.
    fn tag(&self, piece: usize) -> String {
        let names = &self.document.piece_names;
        let Some(name) = names.get(piece) else {
            return (piece + self.document.first_number).to_string();
        };
        let is_shared =
            |word: &str| names.iter().all(|other| other.split(' ').next() == Some(word));
        name.split_once(' ')
            .filter(|(word, _)| is_shared(word))
            .map_or(name.as_str(), |(_, own)| own)
            .to_owned()
    }

    fn has_emblem(&self, label: Label) -> bool {
        self.document.matching != Matching::Answers && self.document.puzzle.mate(label) != label
    }

    /// The labels of a pair bear the halves of a drop: the round one solid, and the pointed one hollow.
    fn emblem(&self, svg: &mut String, label: Label, at: impl Fn(f64, f64) -> Point) {
        if !self.has_emblem(label) {
            return;
        }
        let pairs = &self.document.puzzle.rules().pairs;
        let first_pair = pairs.iter().find(|pair| pair.0 == label || pair.1 == label);
        let edge = self.style.apothem;
        let ink = self.colours[label as usize].ink();
        let emblem = self.style.emblem;
        let [from, to] = [at(edge, -emblem), at(edge, emblem)];
        if first_pair.is_some_and(|pair| pair.0 == label) {
            let _ = writeln!(
                svg,
                r#"<path d="M{:.1},{:.1} A{emblem},{emblem} 0 0 0 {:.1},{:.1}Z" fill="{ink}"/>"#,
                from[0], from[1], to[0], to[1]
            );
        } else {
            polygon(
                svg,
                &[from, at(edge - POINT * emblem, 0.0), to],
                format_args!(r#"fill="none" stroke="{ink}" stroke-width="1.5""#),
            );
        }
    }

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
            self.wedge(&mut frame.cells[cell].body, tip, angle, label);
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

/// Points as measured out from `centre` at `angle` degrees from the top, and along to the right.
fn compass(centre: Point, angle: i32) -> impl Fn(f64, f64) -> Point + Copy {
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

/// On paper, the emblem tells a word's head from its tail, so the maker's word stands alone. Among
/// questions and answers, the border is blank.
pub(in crate::tiles) fn printed_name(document: &Document, label: Label) -> &str {
    if document.matching == Matching::Answers {
        let is_border = document.puzzle.rules().border == Some(label);
        return if is_border { "" } else { document.name(label) };
    }
    let [own, mate] = [label, document.puzzle.mate(label)].map(|label| document.name(label));
    let [head, tail] = HEAD_AND_TAIL;
    let stem = |ours, theirs| {
        own.strip_suffix(ours).filter(|&stem| mate.strip_suffix(theirs) == Some(stem))
    };
    stem(head, tail).or(stem(tail, head)).unwrap_or(own)
}
