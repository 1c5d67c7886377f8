//! A user's text in a drawing: escaped, fitted to its box, and clipped to it.

use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::panel::{Point, escaped};
use crate::words::printable;

/// The width of a monospace column and the height of a line, in font sizes.
const COLUMN: f64 = 0.62;
const LINE: f64 = 1.15;

/// Below this size, text is cut short instead of made smaller.
const SMALLEST: f64 = 7.0;

pub(crate) struct Label<'a> {
    pub(crate) text: &'a str,
    pub(crate) centre: Point,
    /// The width and the height of its box.
    pub(crate) room: Point,
    /// Clockwise, in degrees.
    pub(crate) angle: i32,
    pub(crate) largest: f64,
    pub(crate) ink: &'a str,
}

/// `text` in lines, broken after a blank, a hyphen or a stroke. Only with `cuts_words` is a word
/// that is longer than a line broken too.
fn wrapped(text: &str, columns: usize, cuts_words: bool) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(['-', ' ', '_', '/']) {
        let is_cut = cuts_words && word.trim_end().width() > columns;
        for (at, unit) in word.split_inclusive(|_| is_cut).enumerate() {
            let is_mark = unit.chars().all(|c| c.width() == Some(0));
            let starts_long_word = is_cut && at == 0;
            match lines.last_mut() {
                Some(line)
                    if line.is_empty()
                        || is_mark
                        || !starts_long_word
                            && line.width() + unit.trim_end().width() <= columns =>
                {
                    line.push_str(unit)
                }
                _ => lines.push(unit.to_owned()),
            }
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

impl Label<'_> {
    /// The largest font size that shows all of the text, and its lines; or else its start.
    fn fitted(&self) -> (f64, Vec<String>) {
        let text = printable(self.text);
        let capacity = |size: f64| {
            (
                ((self.room[0] / (size * COLUMN)) as usize).max(2),
                ((self.room[1] / (size * LINE)) as usize).max(1),
            )
        };
        let sizes = std::iter::successors(Some(self.largest), |size| Some(size - 0.5))
            .take_while(|&size| size >= SMALLEST);
        let is_one_word = wrapped(&text, 0, false).len() == 1;
        let cut = sizes.clone().filter(|_| is_one_word).map(|size| (size, true));
        for (size, cuts_words) in sizes.map(|size| (size, false)).chain(cut) {
            let (columns, most_lines) = capacity(size);
            let lines = wrapped(&text, columns, cuts_words);
            if lines.len() <= most_lines && lines.iter().all(|line| line.width() <= columns) {
                return (size, lines);
            }
        }
        let (columns, most_lines) = capacity(SMALLEST);
        let mut lines = wrapped(&text, columns, true);
        if let Some([last, _, ..]) = lines.get_mut(most_lines - 1..) {
            while last.width() >= columns {
                last.pop();
            }
            last.push('…');
        }
        lines.truncate(most_lines);
        (SMALLEST, lines)
    }

    pub(crate) fn write(&self, svg: &mut String) {
        let (size, lines) = self.fitted();
        let ([x, y], [width, height], ink) = (self.centre, self.room, self.ink);
        let turn = if self.angle == 0 { String::new() } else { format!(" rotate({})", self.angle) };
        let _ = write!(svg, r#"<g transform="translate({x:.1} {y:.1}){turn}">"#);
        if lines.len() > 1 || lines[0] != self.text {
            let _ = write!(svg, "<title>{}</title>", escaped(self.text));
        }
        // A nested drawing clips, whatever font the viewer picks.
        let _ = write!(
            svg,
            r#"<svg x="{:.1}" y="{:.1}" width="{width:.1}" height="{height:.1}">"#,
            -width / 2.0,
            -height / 2.0
        );
        for (at, line) in lines.iter().enumerate() {
            let baseline =
                height / 2.0 + size * (LINE * (at as f64 - (lines.len() - 1) as f64 / 2.0) + 0.35);
            let _ = write!(
                svg,
                r#"<text class="l" x="{:.1}" y="{baseline:.1}" font-size="{size}" fill="{ink}">{}</text>"#,
                width / 2.0,
                escaped(line)
            );
        }
        svg.push_str("</svg></g>\n");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_while_they_can() {
        let lines = |text| {
            Label { text, centre: [0.0; 2], room: [62.0, 24.0], angle: 0, largest: 19.0, ink: "" }
                .fitted()
                .1
        };
        assert_eq!(lines("The capital of France"), ["The capital", "of France"]);
        assert_eq!(
            lines("The longest river in all of South America"),
            ["The longest", "river in all…"]
        );
        assert_eq!(lines("Antidisestablishment"), ["Antidisest", "ablishment"]);
    }
}
