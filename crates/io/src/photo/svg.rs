//! The drawing on which a reading is checked: the cards as they were found, and a row of edges for each kind.

use std::fmt::Write;

use super::picture::Picture;
use super::reading::{Edge, Reading};
use crate::draw::{Panel, Point, Weight, escaped, polygon};

const PICTURE_SIDE: f64 = 560.0;
/// The width of an edge's thumbnail, and the share of its card's depth that it shows.
const THUMBNAIL: f64 = 84.0;
const DEPTH: f64 = 0.45;
const THUMBNAILS_IN_A_ROW: usize = 8;

impl Reading {
    /// The SVG transform that takes the card of `edge`, with that on top, to a square of the size `THUMBNAIL`.
    fn upright(&self, Edge { card, side }: Edge) -> String {
        let [origin, right, _, low] = [0, 1, 2, 3].map(|at| self.places[card][(side + at) % 4]);
        let [[a, b], [c, d]] = [right, low].map(|to| [to[0] - origin[0], to[1] - origin[1]]);
        let scale = THUMBNAIL / (a * d - b * c);
        let [a, b, c, d] = [d, -b, -c, a].map(|entry| entry * scale);
        format!(
            "matrix({a:.5} {b:.5} {c:.5} {d:.5} 0 0) translate({:.1} {:.1})",
            -origin[0], -origin[1]
        )
    }

    fn draw_thumbnail(&self, panel: &mut Panel, edge: Edge, [x, y]: Point) {
        let height = (DEPTH * THUMBNAIL).round();
        let frame = format!(r#"x="{x}" y="{y:.0}" width="{THUMBNAIL}" height="{height}""#);
        let transform = self.upright(edge);
        let _ = writeln!(
            panel.body,
            r##"<svg {frame}><use href="#photo" transform="{transform}"/></svg>"##
        );
        let is_doubtful = self.doubtful.contains(&edge);
        if is_doubtful {
            let _ = writeln!(
                panel.body,
                r##"<rect {frame} fill="none" stroke="#d00" stroke-width="3"/>"##
            );
        }
        let caption = format!("card {}{}", edge.card + 1, if is_doubtful { " ?" } else { "" });
        panel.text([x, y + height + 13.0], 11.0, Weight::Regular, &caption);
        panel.reach([x + THUMBNAIL, y]);
    }

    /// The drawing. `address` is that of the `picture` that was read, such as a `data:` URL.
    pub fn panel(&self, picture: &Picture, address: &str) -> Panel {
        let [width, height] = picture.size();
        let scale = PICTURE_SIDE / width.max(height);
        let mut photo = Panel::default();
        let _ = writeln!(
            photo.body,
            r#"<image id="photo" width="{width:.0}" height="{height:.0}" href="{}"/>"#,
            escaped(address)
        );
        photo.reach([width, height]);
        let mut panel = Panel::headed("The cards as they were read".to_owned());
        let top = 32.0;
        panel.place(&photo, [0.0, top], scale);
        let shown = |[x, y]: Point| [x * scale, top + y * scale];
        let mut outline = |corners: &[Point; 4], colour: &str| {
            let look = format_args!(r#"fill="none" stroke="{colour}" stroke-width="2""#);
            polygon(&mut panel.body, &corners.map(shown), look);
        };
        outline(&self.block.corners, "#d00");
        for place in &self.places {
            outline(place, "#06f");
        }
        for (number, place) in (1..).zip(&self.places) {
            let [x, y] = shown([0, 1].map(|axis| (place[0][axis] + place[2][axis]) / 2.0));
            let _ =
                writeln!(panel.body, r##"<circle cx="{x:.1}" cy="{y:.1}" r="12" fill="#fff"/>"##);
            let _ = writeln!(
                panel.body,
                r#"<text class="l" x="{x:.1}" y="{:.1}">{number}</text>"#,
                y + 5.0
            );
        }
        panel.note("Each row should show one thing. A red frame marks a doubtful edge.");

        let mut labels = self.cards.concat();
        labels.sort_by_key(|label| (label.abs(), -label));
        labels.dedup();
        for label in labels {
            let is_of_kind = |edge: &Edge| self.cards[edge.card][edge.side] == label;
            let edges: Vec<Edge> = self.ranking.iter().copied().filter(is_of_kind).collect();
            panel.size[1] += if label > 0 { 22.0 } else { 0.0 };
            for row in edges.chunks(THUMBNAILS_IN_A_ROW) {
                let y = panel.size[1] + 4.0;
                panel.text([0.0, y + 26.0], 18.0, Weight::Bold, &label.to_string());
                for (column, &edge) in row.iter().enumerate() {
                    self.draw_thumbnail(
                        &mut panel,
                        edge,
                        [40.0 + column as f64 * (THUMBNAIL + 6.0), y],
                    );
                }
            }
        }
        panel
    }
}
