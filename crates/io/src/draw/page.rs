//! A printed page: its measures, and its heading.

use std::fmt::Write;
use std::hash::Hasher;

use super::frame::Frame;
use super::panel::{DARK, Panel, Point, Weight};

/// What both A4 and US Letter can print, in millimetres.
pub(super) const PAGE: [f64; 2] = [190.0, 255.0];

/// In millimetres: a pixel of the heading, and type of 8 points with a hair to spare.
pub(super) const PIXEL: f64 = 0.28;
pub(super) const SMALLEST_TYPE: f64 = 2.83;

/// In pixels: the room for the lines at the page's edge, and the heading's picture.
pub(super) const MARGIN: f64 = 6.0;
const PICTURE: f64 = 96.0;

/// What each page starts with.
pub(crate) struct Heading {
    pub(crate) title: String,
    pub(crate) sentences: Vec<String>,
    /// It stands small beside the text.
    pub(crate) picture: Option<Panel>,
    /// Whether it has a line of the length of a side, by which the scale is checked.
    pub(crate) has_ruler: bool,
}

/// Four letters that stand for a puzzle with these `labels`. None can be misread, and they spell no word.
pub(crate) fn mark<'a>(labels: impl Iterator<Item = &'a str>) -> String {
    const LETTERS: &[u8] = b"CDHJLMPRTVWX3479";
    let mut hasher = fnv::FnvHasher::default();
    for label in labels {
        hasher.write(format!("{label}\n").as_bytes());
    }
    (0..4).map(|at| char::from(LETTERS[(hasher.finish() >> (32 + 4 * at)) as usize % 16])).collect()
}

/// Whether type of `size` pixels can be read on a page.
pub(crate) fn is_legible(size: f64) -> bool {
    size * PIXEL >= SMALLEST_TYPE
}

/// In pixels, without the margins.
pub(super) fn page_size() -> Point {
    PAGE.map(|length| (length / PIXEL - 2.0 * MARGIN).floor())
}

impl Heading {
    pub(super) fn panel(&self, side_mm: f64) -> Panel {
        let width = page_size()[0];
        let columns = if self.picture.is_some() { 76 } else { 90 };
        // The title's type is larger, and bold.
        let mut title = textwrap::wrap(&self.title, columns * 5 / 8).into_iter();
        let mut panel = Panel::headed(title.next().unwrap_or_default().into_owned());
        for line in title {
            panel.text([0.0, panel.size[1] + 15.0], 18.0, Weight::Bold, &line);
        }
        for line in self.sentences.iter().flat_map(|sentence| textwrap::wrap(sentence, columns)) {
            panel.text([0.0, panel.size[1] + 12.0], 13.0, Weight::Regular, &line);
        }
        if self.has_ruler {
            let text = format!("Printed at 100%, each side is {side_mm} mm, like this line:");
            panel.text([0.0, panel.size[1] + 14.0], 11.0, Weight::Regular, &text);
        }
        if let Some(picture) = &self.picture {
            let scale = PICTURE / f64::max(picture.size[0], picture.size[1]);
            panel.place(picture, [width - picture.size[0] * scale, 0.0], scale);
        }
        if self.has_ruler {
            let y = panel.size[1];
            let length = side_mm / PIXEL;
            let _ = writeln!(
                panel.body,
                r#"<path d="M0,{y:.1} v8 m0,-4 h{length:.2} m0,-4 v8" fill="none" stroke="{DARK}"/>"#
            );
            panel.reach([length, y + 8.0]);
        }
        panel.size[1] += 10.0;
        panel
    }

    /// What stands above a `part` of the frame, which has this `number` among that `count`.
    pub(super) fn of_frame(
        &self,
        frame: &Frame,
        part: &[usize],
        [number, count]: [usize; 2],
    ) -> Self {
        let sentence = match count {
            1 => "The frame. Do not cut it.".to_owned(),
            _ => format!(
                "The frame, part {number} of {count}. Cut round it, and tape the parts together as the picture shows."
            ),
        };
        let picture = (count > 1).then(|| frame.map(part));
        Self { title: self.title.clone(), sentences: vec![sentence], picture, has_ruler: true }
    }

    /// The factor by which `drawing` fits a page under this heading.
    pub(crate) fn scale_for(&self, drawing: &Panel) -> f64 {
        let [width, height] = page_size();
        let fitting =
            f64::min(width / drawing.size[0], (height - self.panel(0.0).size[1]) / drawing.size[1]);
        fitting.min(1.5)
    }

    /// An SVG file of one page, with `drawing` on it.
    pub(crate) fn page_of(&self, drawing: &Panel) -> String {
        let mut panel = self.panel(0.0);
        panel.place(drawing, [0.0, panel.size[1]], self.scale_for(drawing));
        panel.size = page_size();
        panel.into_file(MARGIN, PIXEL, "mm")
    }
}
