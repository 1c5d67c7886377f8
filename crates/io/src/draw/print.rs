//! Pieces at a true size, on as many pages as they need.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::panel::{DARK, MARGIN, Panel, Point};
use crate::diagnostic::Diagnostic;

/// What both A4 and US Letter can print, in millimetres.
const PAGE: [f64; 2] = [190.0, 255.0];

/// In millimetres: a pixel of the heading, and the space between pieces.
const PIXEL: f64 = 0.28;
const GAP: f64 = 4.0;

/// Shorter sides, in millimetres, cannot be read.
const SHORTEST: f64 = 10.0;

/// Sides from the shortest that is legible to the longest that is handy, in millimetres.
const HANDY_SIDES: RangeInclusive<u32> = 12..=50;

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
        heading: Panel,
        pieces: &[Panel],
        side: f64,
    ) -> Result<Vec<String>, Diagnostic> {
        let grid = Grid::new(heading, pieces, side, self.side_mm);
        if !(SHORTEST..=grid.longest_mm).contains(&self.side_mm) {
            let message = format!(
                "to fit a page, the sides must be from {SHORTEST} to {} mm long",
                grid.longest_mm
            );
            return Err(Diagnostic::new(message));
        }
        let (pages, size) = (pieces.chunks(grid.capacity()), page_size());
        let count = pages.len();
        let file = |(number, pieces): (usize, &[Panel])| {
            let mut panel = grid.filled(pieces);
            panel.text([0.0, size[1]], 13.0, false, &format!("Page {number} of {count}"));
            panel.size = size;
            panel.into_file(PIXEL, "mm")
        };
        Ok((1..).zip(pages).map(file).collect())
    }
}

/// One SVG file of all `pieces`, however long that gets. Without `side_mm` they are as large as fit
/// one page.
pub(crate) fn sheet(heading: &Panel, pieces: &[Panel], side: f64, side_mm: Option<f64>) -> String {
    let grid = |side_mm: f64| Grid::new(heading.clone(), pieces, side, side_mm);
    let fitting = || {
        HANDY_SIDES.rev().map(f64::from).find(|&side_mm| grid(side_mm).capacity() >= pieces.len())
    };
    let side_mm = side_mm.or_else(fitting).unwrap_or(f64::from(*HANDY_SIDES.start()));
    grid(side_mm).filled(pieces).into_file(PIXEL, "mm")
}

/// In pixels, without the margins.
fn page_size() -> Point {
    PAGE.map(|length| (length / PIXEL - 2.0 * MARGIN).floor())
}

/// Where pieces of one size go on a page. Lengths are in pixels.
struct Grid {
    /// With the line by which the scale is checked.
    heading: Panel,
    top: f64,
    scale: f64,
    /// From one piece to the next, across and down.
    pitch: Point,
    columns_and_rows: [usize; 2],
    /// The longest side with which a piece fits the page.
    longest_mm: f64,
}

impl Grid {
    fn new(mut heading: Panel, pieces: &[Panel], side: f64, side_mm: f64) -> Self {
        heading.note(&format!("Printed at 100%, each side is {side_mm} mm, like this line:"));
        let (y, length) = (heading.size[1] + 4.0, side_mm / PIXEL);
        let _ = writeln!(
            heading.body,
            r#"<path d="M0,{y:.1} v8 m0,-4 h{length:.2} m0,-4 v8" fill="none" stroke="{DARK}"/>"#
        );
        let (top, gap, scale) = (y + 26.0, GAP / PIXEL, length / side);
        let room = [page_size()[0], page_size()[1] - top - 24.0];
        let size = pieces.first().map_or([side; 2], |piece| piece.size);
        let pitch = size.map(|length| length * scale + gap);
        Self {
            heading,
            top,
            scale,
            pitch,
            columns_and_rows: [0, 1]
                .map(|axis| (((room[axis] + gap) / pitch[axis]) as usize).max(1)),
            longest_mm: (side * PIXEL * f64::min(room[0] / size[0], room[1] / size[1])).floor(),
        }
    }

    fn capacity(&self) -> usize {
        self.columns_and_rows.iter().product()
    }

    fn filled(&self, pieces: &[Panel]) -> Panel {
        let (mut panel, scale, columns) =
            (self.heading.clone(), self.scale, self.columns_and_rows[0]);
        for (at, piece) in pieces.iter().enumerate() {
            let (x, y) = (
                (at % columns) as f64 * self.pitch[0],
                self.top + (at / columns) as f64 * self.pitch[1],
            );
            let _ = writeln!(
                panel.body,
                "<g transform=\"translate({x:.1} {y:.1}) scale({scale:.4})\">\n{}</g>",
                piece.body
            );
            panel.reach([x + piece.size[0] * scale, y + piece.size[1] * scale]);
        }
        panel
    }
}
