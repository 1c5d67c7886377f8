//! Pieces at a true size, large enough to be read, on as many pages as they need.

use super::frame::Frame;
use super::page::{Heading, MARGIN, PAGE, PIXEL, SMALLEST_TYPE, page_size};
use super::palette::Medium;
use super::panel::{Panel, Point, Weight};
use crate::diagnostic::Diagnostic;
use crate::words::quoted;

/// In millimetres: the space between pieces, the shortest side that can be cut out, and the longest that is handy.
const GAP: f64 = 3.0;
const SHORTEST: f64 = 10.0;
const HANDY: f64 = 50.0;

/// In pixels: the room for the number of a page.
const FOOTER: f64 = 18.0;

/// What is known of the other solutions of a puzzle whose key is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OtherSolutions {
    /// There are none, or they do not matter.
    #[default]
    Unmentioned,
    /// There may be some.
    Possible,
    /// There are some.
    Found,
}

/// How pieces are printed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Printing {
    /// The length of a piece's side, in millimetres, unless its labels need a longer one.
    pub side_mm: f64,
    /// Lines and labels only, without colour.
    pub low_ink: bool,
    /// What an answer key says of them.
    pub other_solutions: OtherSolutions,
}

impl Printing {
    /// In colour.
    pub fn new(side_mm: f64) -> Self {
        Self { side_mm, low_ink: false, other_solutions: OtherSolutions::default() }
    }

    /// The sentence for a key that may not be the only one.
    pub(crate) fn caveat(self) -> Option<String> {
        match self.other_solutions {
            OtherSolutions::Unmentioned => None,
            OtherSolutions::Possible => {
                Some("This is one solution, and there may be others.".to_owned())
            }
            OtherSolutions::Found => Some("This is one of several solutions.".to_owned()),
        }
    }

    pub(crate) fn medium(self) -> Medium<'static> {
        if self.low_ink { Medium::LowInk } else { Medium::Paper }
    }
}

/// Pieces on pages of A4 or US Letter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pages {
    /// An SVG file for each.
    pub files: Vec<String>,
    /// The length that the sides have, in millimetres.
    pub side_mm: f64,
}

/// All pieces in one drawing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// The SVG file.
    pub file: String,
    /// What to know before it is printed.
    pub warnings: Vec<String>,
}

/// Pieces of one size. Lengths are in their own pixels.
pub(crate) struct Cutouts<'a> {
    pub(crate) pieces: Vec<Panel>,
    /// What they are laid on, at the same scale.
    pub(crate) frame: Option<Frame>,
    /// What stands under them on a single sheet, at the same scale.
    pub(crate) foot: Option<Panel>,
    pub(crate) side: f64,
    /// The smallest type on them, and the label that has it.
    pub(crate) smallest: (f64, &'a str),
    pub(crate) packing: Packing,
}

/// How pieces share a page.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Packing {
    Grid,
    Honeycomb,
    /// Along `axis`, every other piece is upside down, and reaches into the one before by `overlap`.
    Interlocked {
        axis: usize,
        overlap: f64,
    },
}

/// Where a piece lies on its page.
struct Spot {
    top_left: Point,
    is_upside_down: bool,
}

/// The longest side, up to `most`, that `fits`.
fn longest_mm(most: f64, fits: impl Fn(f64) -> bool) -> f64 {
    (SHORTEST as u32..=most as u32)
        .rev()
        .map(f64::from)
        .find(|&side_mm| fits(side_mm))
        .unwrap_or(SHORTEST)
}

impl Cutouts<'_> {
    /// The shortest side at which every label can be read.
    fn legible_mm(&self) -> f64 {
        (SMALLEST_TYPE * self.side / self.smallest.0).ceil().max(SHORTEST)
    }

    fn size(&self, side_mm: f64) -> Point {
        let size = self.pieces.first().map_or([self.side; 2], |piece| piece.size);
        size.map(|length| length * side_mm / PIXEL / self.side)
    }

    /// The pixels of a page to one of a piece.
    fn scale(&self, side_mm: f64) -> f64 {
        side_mm / PIXEL / self.side
    }

    /// Each spot for a piece below `top`, row by row and without end.
    fn spots(&self, top: f64, side_mm: f64) -> impl Iterator<Item = Spot> {
        let size = self.size(side_mm);
        let gap = GAP / PIXEL;
        let packing = self.packing;
        let mut pitch = size.map(|length| length + gap);
        match packing {
            Packing::Grid => {}
            Packing::Honeycomb => pitch[0] = 0.75 * size[0] + 0.87 * gap,
            Packing::Interlocked { axis, overlap } => pitch[axis] -= overlap * self.scale(side_mm),
        }
        let columns = ((page_size()[0] - size[0]) / pitch[0]) as usize + 1;
        let mut order: Vec<usize> = (0..columns).collect();
        if packing == Packing::Honeycomb {
            order.sort_by_key(|column| column % 2);
        }
        (0..).map(move |at: usize| {
            let place = [order[at % columns], at / columns];
            let is_lowered = packing == Packing::Honeycomb && place[0] % 2 == 1;
            let row = place[1] as f64 + if is_lowered { 0.5 } else { 0.0 };
            Spot {
                top_left: [place[0] as f64 * pitch[0], top + row * pitch[1]],
                is_upside_down: matches!(packing, Packing::Interlocked { axis, .. } if place[axis] % 2 == 1),
            }
        })
    }

    /// How many pieces fit a page.
    fn capacity(&self, heading: &Heading, side_mm: f64) -> usize {
        let [width, height] = self.size(side_mm);
        let page = page_size();
        let fits = |&Spot { top_left: [x, y], .. }: &Spot| {
            x + width <= page[0] && y + height <= page[1] - FOOTER
        };
        self.spots(heading.panel(side_mm).size[1], side_mm).take_while(fits).count()
    }

    /// Whether a page holds a piece, and any cell of the frame.
    fn fit_pages(&self, heading: &Heading, side_mm: f64) -> bool {
        let can_be_cut = |frame: &Frame| frame.can_be_cut(self.frame_room(frame, heading, side_mm));
        self.capacity(heading, side_mm) > 0 && self.frame.as_ref().is_none_or(can_be_cut)
    }

    /// Whether all pieces fit one page, and the foot under them.
    fn fit_one_page(&self, heading: &Heading, side_mm: f64) -> bool {
        let count = self.pieces.len();
        let scale = self.scale(side_mm);
        let has_room = |foot: &Panel| {
            let spots = self.spots(heading.panel(side_mm).size[1], side_mm).take(count);
            let lowest = spots.map(|spot| spot.top_left[1]).fold(0.0, f64::max);
            let top = lowest + self.size(side_mm)[1] + GAP / PIXEL;
            foot.size[0] * scale <= page_size()[0] && top + foot.size[1] * scale <= page_size()[1]
        };
        self.capacity(heading, side_mm) >= count && self.foot.as_ref().is_none_or(has_room)
    }

    /// What a page has for a part of the frame, in the frame's own pixels.
    fn frame_room(&self, frame: &Frame, heading: &Heading, side_mm: f64) -> Point {
        let top = heading.of_frame(frame, &[], [2, 2]).panel(side_mm).size[1];
        [page_size()[0], page_size()[1] - top - FOOTER].map(|length| length / self.scale(side_mm))
    }

    /// The frame on as many pages as it takes.
    fn frame_pages(&self, heading: &Heading, side_mm: f64) -> Vec<Panel> {
        let Some(frame) = &self.frame else { return Vec::new() };
        let parts = frame.parts(self.frame_room(frame, heading, side_mm));
        let page = |(number, part): (usize, &Vec<usize>)| {
            let mut panel = heading.of_frame(frame, part, [number, parts.len()]).panel(side_mm);
            panel.place(&frame.drawing(part), [0.0, panel.size[1]], self.scale(side_mm));
            panel
        };
        (1..).zip(&parts).map(page).collect()
    }

    fn filled(&self, heading: &Heading, pieces: &[Panel], side_mm: f64) -> Panel {
        let mut panel = heading.panel(side_mm);
        for (piece, spot) in pieces.iter().zip(self.spots(panel.size[1], side_mm)) {
            let piece = if spot.is_upside_down { &piece.upside_down() } else { piece };
            panel.place(piece, spot.top_left, self.scale(side_mm));
        }
        panel
    }

    /// The sides are `wanted_mm` long, or as much longer as the labels need.
    pub(crate) fn pages(&self, heading: &Heading, wanted_mm: f64) -> Result<Pages, Diagnostic> {
        let side_mm = wanted_mm.max(self.legible_mm());
        let capacity = self.capacity(heading, side_mm);
        if !self.fit_pages(heading, side_mm) {
            return Err(Diagnostic::new(
                match longest_mm(PAGE[0], |side_mm| self.fit_pages(heading, side_mm)) {
                    _ if self.capacity(heading, SHORTEST) == 0 => {
                        "the rules and hints leave no room for a piece on the page".to_owned()
                    }
                    longest if longest < self.legible_mm() => {
                        format!(
                            "{} is too long to be read on a piece that fits a page",
                            quoted(self.smallest.1)
                        )
                    }
                    longest => {
                        format!(
                            "to fit a page, the sides must be from {SHORTEST} to {longest} mm long"
                        )
                    }
                },
            ));
        }
        let mut pages: Vec<_> = self
            .pieces
            .chunks(capacity)
            .map(|pieces| self.filled(heading, pieces, side_mm))
            .collect();
        pages.extend(self.frame_pages(heading, side_mm));
        let count = pages.len();
        let file = |(number, mut panel): (usize, Panel)| {
            panel.text(
                [0.0, page_size()[1]],
                11.0,
                Weight::Regular,
                &format!("Page {number} of {count}"),
            );
            panel.size = page_size();
            panel.into_file(MARGIN, PIXEL, "mm")
        };
        Ok(Pages { files: (1..).zip(pages).map(file).collect(), side_mm })
    }

    /// Without `side_mm` the pieces are as large as fit one page, or as their labels need.
    pub(crate) fn sheet(&self, heading: &Heading, side_mm: Option<f64>) -> Sheet {
        let legible = self.legible_mm();
        let side_mm = side_mm.unwrap_or_else(|| {
            longest_mm(HANDY, |side_mm| self.fit_one_page(heading, side_mm)).max(legible)
        });
        let points = self.smallest.0 * side_mm / self.side * 72.0 / 25.4;
        let warnings = [
            (points < 8.0).then(|| {
                format!("{} prints in only {points:.1} pt; 8 pt needs sides of {legible} mm", quoted(self.smallest.1))
            }),
            (!self.fit_one_page(heading, side_mm)).then(|| {
                format!("with sides of {side_mm} mm the sheet is larger than A4 or Letter; the browser page prints it on several")
            }),
        ];
        let mut panel = self.filled(heading, &self.pieces, side_mm);
        if let Some(foot) = &self.foot {
            panel.place(foot, [0.0, panel.size[1] + GAP / PIXEL], self.scale(side_mm));
        }
        let file = panel.into_file(MARGIN, PIXEL, "mm");
        Sheet { file, warnings: warnings.into_iter().flatten().collect() }
    }
}
