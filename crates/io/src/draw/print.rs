//! Pieces at a true size, on as many pages as they need.

use std::fmt::Write;

use super::panel::{DARK, MARGIN, Panel};
use crate::diagnostic::Diagnostic;

/// What both A4 and US Letter can print, in millimetres.
pub(crate) const PAGE: [f64; 2] = [190.0, 255.0];

/// In millimetres: a pixel of the heading, and the space between pieces.
const PIXEL: f64 = 0.28;
const GAP: f64 = 4.0;

/// Shorter sides, in millimetres, cannot be read.
const SHORTEST: f64 = 10.0;

/// How pieces are printed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Printing {
    /// The length of a piece's side, in millimetres.
    pub side_mm: f64,
    /// Lines and labels only, without colour.
    pub low_ink: bool,
}

impl Printing {
    /// In colour.
    pub fn new(side_mm: f64) -> Self {
        Self { side_mm, low_ink: false }
    }

    /// SVG files of `pieces`, which are of one size and have sides of `side` pixels. Each page
    /// starts with `heading`.
    pub(crate) fn pages(
        self,
        mut heading: Panel,
        pieces: &[Panel],
        side: f64,
    ) -> Result<Vec<String>, Diagnostic> {
        let side_mm = self.side_mm;
        heading.note(&format!("Printed at 100%, each side is {side_mm} mm, like this line:"));
        let (top, gap, scale) = (heading.size[1] + 30.0, GAP / PIXEL, side_mm / side / PIXEL);
        let page = PAGE.map(|length| (length / PIXEL - 2.0 * MARGIN).floor());
        let (room, size) =
            ([page[0], page[1] - top - 24.0], pieces.first().map_or([side; 2], |piece| piece.size));
        let longest = (side * PIXEL * f64::min(room[0] / size[0], room[1] / size[1])).floor();
        if !(SHORTEST..=longest).contains(&side_mm) {
            return Err(Diagnostic::new(format!(
                "to fit a page, the sides must be from {SHORTEST} to {longest} mm long"
            )));
        }
        let step = size.map(|length| length * scale + gap);
        let [columns, rows] =
            [0, 1].map(|axis| (((room[axis] + gap) / step[axis]) as usize).max(1));
        let (y, length) = (heading.size[1] + 4.0, side_mm / PIXEL);
        let _ = writeln!(
            heading.body,
            r#"<path d="M0,{y:.1} v8 m0,-4 h{length:.2} m0,-4 v8" fill="none" stroke="{DARK}"/>"#
        );

        let count = pieces.len().div_ceil(columns * rows);
        let file = |(number, pieces): (usize, &[Panel])| {
            let mut panel = heading.clone();
            for (at, piece) in pieces.iter().enumerate() {
                let (x, y) =
                    ((at % columns) as f64 * step[0], top + (at / columns) as f64 * step[1]);
                let _ = writeln!(
                    panel.body,
                    "<g transform=\"translate({x:.1} {y:.1}) scale({scale:.4})\">\n{}</g>",
                    piece.body
                );
            }
            panel.text([0.0, page[1]], 13.0, false, &format!("Page {number} of {count}"));
            panel.size = page;
            panel.into_file(PIXEL, "mm")
        };
        Ok((1..).zip(pieces.chunks(columns * rows)).map(file).collect())
    }
}
