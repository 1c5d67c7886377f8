//! A piece in SVG, cut into a labelled, coloured wedge for every side.

use std::collections::BTreeSet;
use std::fmt::Write;

use rotamatch_core::tiles::{Label, Placement, Shape};
use unicode_width::UnicodeWidthStr;

use super::colours;
use crate::draw::palette::{Medium, Paint};
use crate::draw::{self, DARK, Panel, Point, Room, polygon};
use crate::tiles::document::Document;
use crate::tiles::document::halves::HEAD_AND_TAIL;
use crate::tiles::document::rules::Matching;
use crate::words::printable;

/// The measures of a piece, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) side: f64,
    /// From the centre to a side.
    pub(super) apothem: f64,
    /// The radius of the mark that joins the halves of a pair.
    emblem: f64,
    /// The width and the height of a piece that lies with a side on top.
    pub(super) bounds: Point,
}

const NUMBER_RADIUS: f64 = 12.0;
const LARGEST_TYPE: f64 = 24.0;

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
    pub(super) document: &'a Document,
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

    pub(super) fn wedge_corners(&self, centre: Point, angle: i32) -> [Point; 3] {
        let Style { side, apothem, .. } = self.style;
        let at = compass(centre, angle);
        [centre, at(apothem, -side / 2.0), at(apothem, side / 2.0)]
    }

    /// The part of a piece round `centre` whose edge lies `angle` degrees from the top.
    pub(super) fn wedge(&self, svg: &mut String, centre: Point, angle: i32, label: Label) {
        let at = compass(centre, angle);
        let colour = self.colours[label as usize];
        polygon(
            svg,
            &self.wedge_corners(centre, angle),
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
    pub(super) fn piece(&self, svg: &mut String, centre: Point, start: i32, placement: &Placement) {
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
    pub(super) fn angle(&self, start: i32, placement: &Placement) -> i32 {
        (start + (placement.turn * 360 / self.document.puzzle.board().shape().sides()) as i32) % 360
    }

    pub(super) fn corners(&self, centre: Point, start: i32) -> Vec<Point> {
        let sides = self.document.puzzle.board().shape().sides() as i32;
        let corner = |index| {
            compass(centre, start + index * 360 / sides)(self.style.apothem, -self.style.side / 2.0)
        };
        (0..sides).map(corner).collect()
    }

    pub(super) fn outline(&self, svg: &mut String, centre: Point, start: i32, look: &str) {
        polygon(svg, &self.corners(centre, start), format_args!(r#"fill="none" {look}"#));
    }

    /// What stands in the middle of a piece: its name, without a word that all names start with.
    pub(super) fn tag(&self, piece: usize) -> String {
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
}

/// Points as measured out from `centre` at `angle` degrees from the top, and along to the right.
pub(super) fn compass(centre: Point, angle: i32) -> impl Fn(f64, f64) -> Point + Copy {
    let (sin, cos) = f64::from(angle).to_radians().sin_cos();
    // Rounding first keeps the last digit the same under every maths library.
    let [sin, cos] = [sin, cos].map(|value| (value * 1e9).round() / 1e9);
    move |out, along| [centre[0] + out * sin + along * cos, centre[1] - out * cos + along * sin]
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
