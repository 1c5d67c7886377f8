//! SVG: panels, and the gallery that holds them.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::palette::patterns;
use super::seal::sealed;
use crate::words::{counted, grouped, printable};

pub(crate) type Point = [f64; 2];

/// The colour of lines and captions.
pub(crate) const DARK: &str = "#1a1a1a";

const MARGIN: f64 = 24.0;

/// Panels stand side by side while the gallery stays this narrow.
const GALLERY_WIDTH: f64 = 1500.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// The drawing of one case or one puzzle.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub(crate) body: String,
    pub(crate) size: Point,
    title: String,
}

/// A user's text as XML text.
pub(crate) fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

pub(crate) fn polygon(svg: &mut String, corners: &[Point], attributes: std::fmt::Arguments) {
    let points: Vec<String> = corners.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    let _ = writeln!(svg, r#"<polygon points="{}" {attributes}/>"#, points.join(" "));
}

impl Panel {
    /// A panel that holds only its heading so far.
    pub(crate) fn headed(title: String) -> Self {
        let mut panel = Self::default();
        panel.text([0.0, 18.0], 18.0, Weight::Bold, &title);
        Self { title, ..panel }
    }

    /// Makes the panel large enough to hold `corner`.
    pub(crate) fn reach(&mut self, corner: Point) {
        self.size = [0, 1].map(|axis| self.size[axis].max(corner[axis]));
    }

    /// A caption whose baseline starts at `[x, y]`.
    pub(crate) fn text(&mut self, [x, y]: Point, size: f64, weight: Weight, text: &str) {
        let bold = weight == Weight::Bold;
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let _ = writeln!(
            self.body,
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}"{weight}>{}</text>"#,
            escaped(text)
        );
        self.reach([
            x + text.width() as f64 * size * if bold { 0.66 } else { 0.56 },
            y + size * 0.4,
        ]);
    }

    /// A caption under everything else.
    pub(crate) fn note(&mut self, text: &str) {
        self.text([0.0, self.size[1] + 20.0], 13.0, Weight::Regular, text);
    }

    /// Notes that hold `text`, about as wide as the panel.
    pub(crate) fn paragraph(&mut self, text: &str) {
        for line in &textwrap::wrap(text, (self.size[0] as usize / 8).max(30)) {
            self.note(line);
        }
    }

    /// Draws `other` with its top left at `[x, y]`.
    pub(crate) fn place(&mut self, other: &Self, [x, y]: Point, scale: f64) {
        let _ = writeln!(
            self.body,
            "<g transform=\"translate({x:.1} {y:.1}) scale({scale:.4})\">\n{}</g>",
            other.body
        );
        self.reach([x + other.size[0] * scale, y + other.size[1] * scale]);
    }

    pub(crate) fn upside_down(&self) -> Self {
        let [x, y] = self.size.map(|length| length / 2.0);
        let body = format!("<g transform=\"rotate(180 {x:.2} {y:.2})\">\n{}</g>\n", self.body);
        Self { body, ..self.clone() }
    }

    /// A self-contained SVG file of this panel alone.
    pub fn into_svg(self) -> String {
        Self::gallery(&[self], 1, "")
    }

    /// A self-contained SVG file of `panels`. If they are fewer than the `cases` it says so, with
    /// `advice` on how to see the others.
    pub fn gallery(panels: &[Self], cases: u64, advice: &str) -> String {
        let width = panels.iter().map(|panel| panel.size[0]).fold(1.0, f64::max) + 2.0 * MARGIN;
        let title = match panels {
            [only] => only.title.clone(),
            _ => counted(panels.len(), "case"),
        };
        let mut gallery = Self { title, ..Self::default() };
        let mut top = 0.0;
        for row in panels.chunks(((GALLERY_WIDTH / width) as usize).max(1)) {
            for (column, panel) in row.iter().enumerate() {
                let left = column as f64 * width;
                let _ = writeln!(
                    gallery.body,
                    "<g transform=\"translate({left:.1} {top:.1})\">\n{}</g>",
                    panel.body
                );
                gallery.reach([left + panel.size[0], top + panel.size[1]]);
            }
            top = gallery.size[1] + 1.5 * MARGIN;
        }
        if cases > panels.len() as u64 {
            gallery.size[1] += 12.0;
            let left_out = grouped(cases - panels.len() as u64);
            gallery.note(&format!(
                "The first {} of {} are drawn, and {left_out} left out. {advice}",
                panels.len(),
                counted(cases, "case")
            ));
        } else if panels.is_empty() {
            gallery.note("There is no case to draw.");
        }
        gallery.into_file(MARGIN, 1.0, "")
    }

    /// The file, with each unit of the panel as `scale` of the `unit` of length.
    pub(crate) fn into_file(self, margin: f64, scale: f64, unit: &str) -> String {
        let [width, height] = self.size.map(|length| (length + 2.0 * margin).ceil());
        let [shown_width, shown_height] =
            [width, height].map(|length| (length * scale * 100.0).round() / 100.0);
        sealed(format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}{unit}" height="{shown_height}{unit}" viewBox="-{margin} -{margin} {width} {height}" font-family="Helvetica, Arial, sans-serif" fill="{DARK}" stroke-linejoin="round" role="img">
<title>{}</title>
<style>.l {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; text-anchor: middle }}</style>
<rect x="-{margin}" y="-{margin}" width="{width}" height="{height}" fill="#fff"/>
{}{}"##,
            escaped(&self.title),
            patterns(&self.body),
            self.body
        ))
    }
}
