//! The graph of opposite faces and its two subgraphs in SVG, with the colours round a circle.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::fmt::Write;

use rotamatch_core::cubes::{Colour, Face, Rotation};

use super::ask::Report;
use super::shown::Shown;
use super::stack::{SUBGRAPHS, names};
use crate::cubes::Case;
use crate::draw::palette::{self, Paint};
use crate::draw::{DARK, Label, Panel, Point, Room, Swatch, polygon};
use crate::words::FACE_NAMES;

/// A graph of more colours or cubes could not be read.
pub(super) const MOST_DRAWN: usize = 24;

/// In pixels: the radius of a colour's point, the space between edges that join the same colours, and
/// the room for a title.
const POINT: f64 = 25.0;
const APART: f64 = 24.0;
const TITLE: f64 = 26.0;

const FAINT: &str = "#d4d4d4";

/// An edge as a cubic Bézier curve, from the colour of `face` to that of the opposite one.
struct Edge {
    cube: usize,
    face: usize,
    controls: [Point; 4],
    /// How far along it its number stands.
    middle: f64,
}

impl Edge {
    fn at(&self, t: f64) -> Point {
        let weights =
            [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
        [0, 1].map(|axis| {
            self.controls.iter().zip(weights).map(|(point, weight)| weight * point[axis]).sum()
        })
    }

    fn draw_line(&self, svg: &mut String, colour: &str) {
        let [a, b, c, d] = self.controls.map(|[x, y]| format!("{x:.1},{y:.1}"));
        let _ = writeln!(
            svg,
            r#"<path d="M{a} C{b} {c} {d}" fill="none" stroke="{colour}" stroke-width="2"/>"#
        );
    }

    fn draw_number(&self, svg: &mut String, number: usize) {
        let [x, y] = self.at(self.middle);
        let _ = writeln!(svg, r##"<circle cx="{x:.1}" cy="{y:.1}" r="9" fill="#fff"/>"##);
        let _ = writeln!(
            svg,
            r#"<text x="{x:.1}" y="{:.1}" font-size="14" font-weight="bold" text-anchor="middle">{}</text>"#,
            y + 5.0,
            number
        );
    }

    /// Its tip touches the point at which the edge ends.
    fn draw_arrow(&self, svg: &mut String, is_forward: bool) {
        let end = self.controls[if is_forward { 3 } else { 0 }];
        let beyond = |distance: f64| {
            let points = (0..500).map(|step| {
                self.at(if is_forward {
                    1.0 - f64::from(step) / 1000.0
                } else {
                    f64::from(step) / 1000.0
                })
            });
            points
                .into_iter()
                .find(|[x, y]| (x - end[0]).hypot(y - end[1]) >= distance)
                .unwrap_or(end)
        };
        let tip = beyond(POINT + 1.0);
        let [x, y] = beyond(POINT + 14.0);
        let [dx, dy] = [0.4 * (tip[1] - y), 0.4 * (x - tip[0])];
        polygon(svg, &[tip, [x + dx, y + dy], [x - dx, y - dy]], format_args!(r#"fill="{DARK}""#));
    }
}

struct Graph<'a> {
    /// The number of each cube in the set.
    numbers: &'a [usize],
    points: Vec<(Point, &'a str, Paint)>,
    edges: Vec<Edge>,
}

impl<'a> Graph<'a> {
    /// It is drawn round the origin.
    fn new(case: &'a Case, numbers: &'a [usize], kept: &[Swatch]) -> Self {
        let count = names(case).count();
        let radius = f64::max(130.0, 26.0 * count as f64);
        let angle = |colour: Colour| TAU * (f64::from(colour) - 0.5) / count as f64;
        let towards = |[x, y]: Point, angle: f64, length: f64| {
            [x + length * angle.sin(), y - length * angle.cos()]
        };
        let point = |colour: Colour| towards([0.0; 2], angle(colour), radius);
        let mut bundles = BTreeMap::<[Colour; 2], Vec<(usize, usize)>>::new();
        for (index, cube) in case.cubes.iter().enumerate() {
            for face in
                (0..3).map(|face| if cube[face] <= cube[5 - face] { face } else { 5 - face })
            {
                bundles.entry([cube[face], cube[5 - face]]).or_default().push((index, face));
            }
        }
        let mut edges = Vec::new();
        for ([from, to], bundle) in bundles {
            let a = point(from);
            let b = point(to);
            for (rank, &(cube, face)) in bundle.iter().enumerate() {
                let control = |share: f64| {
                    if from == to {
                        return towards(
                            a,
                            angle(from) + 4.2 * (share - 0.5),
                            105.0 + 42.0 * rank as f64,
                        );
                    }
                    let bulge = 4.0 / 3.0 * APART * (rank as f64 - (bundle.len() - 1) as f64 / 2.0)
                        / (b[0] - a[0]).hypot(b[1] - a[1]);
                    [
                        a[0] + share * (b[0] - a[0]) + bulge * (b[1] - a[1]),
                        a[1] + share * (b[1] - a[1]) - bulge * (b[0] - a[0]),
                    ]
                };
                // Long edges cross near their middles.
                let is_short = [0, 1, count - 1].contains(&((to - from) as usize));
                edges.push(Edge {
                    cube,
                    face,
                    controls: [a, control(1.0 / 3.0), control(2.0 / 3.0), b],
                    middle: if is_short { 0.5 } else { 0.3 },
                });
            }
        }
        let points = (0..).zip(names(case)).zip(palette::for_names(names(case), kept));
        Self {
            numbers,
            points: points.map(|((colour, name), fill)| (point(colour), name, fill)).collect(),
            edges,
        }
    }

    /// With a `subgraph`, only its edges stand out, as arrows.
    fn panel(&self, title: &str, subgraph: Option<(&[Rotation], [Face; 2])>) -> Panel {
        let goes_to = |edge: &Edge| {
            subgraph.map(|(rotations, _)| rotations[edge.cube].destination(Face::ALL[edge.face]))
        };
        let is_shown = |edge: &&Edge| {
            subgraph.zip(goes_to(edge)).is_none_or(|((_, sides), side)| sides.contains(&side))
        };
        let (shown, faint): (Vec<&Edge>, Vec<&Edge>) = self.edges.iter().partition(is_shown);
        let svg = &mut String::new();
        for edge in &faint {
            edge.draw_line(svg, FAINT);
        }
        for edge in &shown {
            edge.draw_line(svg, DARK);
        }
        for edge in shown {
            edge.draw_number(svg, self.numbers[edge.cube]);
            if let Some((_, [start, _])) = subgraph {
                edge.draw_arrow(svg, goes_to(edge) == Some(start));
            }
        }
        for &([x, y], text, fill) in &self.points {
            let _ = writeln!(
                svg,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{POINT}" fill="{fill}" stroke="{DARK}" stroke-width="1.5"/>"#
            );
            Label { text, room: Room::Box([44.0, 28.0]), largest: 16.0, is_handled: false }.write(
                svg,
                [x, y],
                0,
                fill.ink(),
            );
        }
        let along =
            self.edges.iter().flat_map(|edge| (0..=10).map(|step| edge.at(f64::from(step) / 10.0)));
        let span = |axis: usize| {
            along.clone().fold([0.0_f64; 2], |[least, most], point| {
                [least.min(point[axis] - POINT), most.max(point[axis] + POINT)]
            })
        };
        let [left, right] = span(0);
        let [top, bottom] = span(1);
        let mut panel = Panel::headed(title.to_owned());
        let _ = writeln!(
            panel.body,
            "<g transform=\"translate({:.1} {:.1})\">\n{svg}</g>",
            -left,
            TITLE + 6.0 - top
        );
        panel.reach([right - left, TITLE + 6.0 + bottom - top]);
        panel
    }
}

impl Report<'_> {
    /// The whole graph, and after it the two subgraphs of a stack; none for more than 24 colours or cubes.
    /// The names in `kept` are drawn in those colours.
    #[doc(hidden)]
    pub fn graphs(&self, kept: &[Swatch]) -> Vec<Panel> {
        let Some(Shown { case, numbers }) = &self.shown() else { return Vec::new() };
        if names(case).count().max(case.cubes.len()) > MOST_DRAWN {
            return Vec::new();
        }
        let graph = Graph::new(case, numbers, kept);
        let mut panels = vec![graph.panel("Opposite faces", None)];
        if let Some(rotations) = self.finding.rotations() {
            panels.extend(SUBGRAPHS.map(|sides| {
                let [start, end] = sides.map(|side| FACE_NAMES[side as usize]);
                graph.panel(&format!("From {start} to {end}"), Some((rotations, sides)))
            }));
        }
        panels
    }
}
