//! A user's text in a drawing: escaped, broken between words, and as small as it takes to show it all.

use std::fmt::Write;

use textwrap::core::Fragment;
use textwrap::word_splitters::split_words;
use textwrap::wrap_algorithms::wrap_first_fit;
use textwrap::{WordSeparator, WordSplitter};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::panel::{Point, escaped};
use crate::words::printable;

/// The width of a monospace column and the height of a line, in font sizes.
const COLUMN: f64 = 0.625;
const LINE: f64 = 1.15;

/// Text stays on one line down to this share of its largest size.
const ONE_LINE: f64 = 0.55;

/// The space for a label, round its anchor.
#[derive(Clone, Copy)]
pub(crate) enum Room {
    /// A width and a height, with the anchor in the middle.
    Box(Point),
    /// The anchor is the middle of the wide side, which is on top unless the wedge `points_up`.
    /// `narrowing` is the width that is lost for each unit of depth.
    Wedge { width: f64, depth: f64, narrowing: f64, points_up: bool },
}

pub(crate) struct Label<'a> {
    pub(crate) text: &'a str,
    pub(crate) room: Room,
    pub(crate) largest: f64,
    /// Whether it lies on a piece that is turned in the hand, where a 6 could be a 9.
    pub(crate) is_handled: bool,
}

/// What no line breaks within. Its width is in font sizes.
#[derive(Debug)]
struct Word<'a> {
    text: &'a str,
    blank: &'a str,
    width: f64,
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        self.width
    }

    fn whitespace_width(&self) -> f64 {
        self.blank.len() as f64 * COLUMN
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// Monospace fonts cover few scripts. The letters of the others come from fonts that may be wider.
fn width(text: &str) -> f64 {
    let is_wider =
        |c: &char| *c > '\u{52f}' && c.width() == Some(1) && !('\u{1e00}'..='\u{209f}').contains(c);
    text.width() as f64 * COLUMN + text.chars().filter(is_wider).count() as f64 * (1.0 - COLUMN)
}

/// Whether `text` reads as something else when it is upside down.
fn is_reversible(text: &str) -> bool {
    text.contains(['6', '9', 'n', 'u', 'p', 'd', 'b', 'q', 'M', 'W'])
        && text.chars().all(|c| "69nupdbqMW018osxzHINOSXZ-".contains(c))
}

impl Room {
    /// The width of each of `count` lines from the top, if they fit.
    fn widths(self, count: usize, size: f64) -> Option<Vec<f64>> {
        let (Self::Box([_, depth]) | Self::Wedge { depth, .. }) = self;
        let width = |line: usize| match self {
            Self::Box([width, _]) => width,
            Self::Wedge { width, narrowing, points_up, .. } => {
                width
                    - narrowing
                        * LINE
                        * size
                        * if points_up { count - line } else { line + 1 } as f64
            }
        };
        (count as f64 * LINE * size <= depth)
            .then(|| (0..count).map(|line| width(line) / size).collect())
    }
}

impl Label<'_> {
    /// The largest font size that shows all of the text, and its lines.
    pub(crate) fn fitted(&self) -> (f64, Vec<String>) {
        if self.text.is_empty() {
            return (self.largest, Vec::new());
        }
        let text = printable(self.text);
        let words = WordSeparator::UnicodeBreakProperties.find_words(&text);
        let words: Vec<_> = split_words(words, &WordSplitter::HyphenSplitter)
            .map(|word| Word { text: word.word, blank: word.whitespace, width: width(word.word) })
            .collect();
        let joined = |line: &&[Word]| {
            String::from_iter(line.iter().flat_map(|word| [word.text, word.blank]))
                .trim_end()
                .to_owned()
        };
        let mut size = self.largest;
        while size > 0.1 {
            let most = if size > ONE_LINE * self.largest { 1 } else { words.len() };
            for widths in (1..=most).map_while(|count| self.room.widths(count, size)) {
                let lines: Vec<_> = wrap_first_fit(&words, &widths).iter().map(joined).collect();
                if lines.len() == widths.len()
                    && lines.iter().zip(widths).all(|(line, room)| width(line) <= room)
                {
                    return (size, lines);
                }
            }
            size = (size * 9.8).floor() / 10.0;
        }
        (0.1, vec![text.to_string()])
    }

    /// `angle` is clockwise, in degrees.
    pub(crate) fn write(&self, svg: &mut String, [x, y]: Point, angle: i32, ink: &str) {
        if self.text.is_empty() {
            return;
        }
        let (size, lines) = self.fitted();
        let turn = if angle == 0 { String::new() } else { format!(" rotate({angle})") };
        let _ = write!(
            svg,
            r#"<g class="l" transform="translate({x:.1} {y:.1}){turn}" font-size="{size}" fill="{ink}">"#
        );
        if lines.len() > 1 {
            let _ = write!(svg, "<title>{}</title>", escaped(self.text));
        }
        let above = match self.room {
            Room::Box(_) => lines.len() as f64 / 2.0,
            Room::Wedge { points_up: true, .. } => lines.len() as f64,
            Room::Wedge { .. } => 0.0,
        };
        let look = if self.is_handled && is_reversible(self.text) {
            r#" text-decoration="underline""#
        } else {
            ""
        };
        for (at, line) in lines.iter().enumerate() {
            let baseline = size * (LINE * (at as f64 + 0.5 - above) + 0.35);
            let _ = write!(svg, r#"<text y="{baseline:.1}"{look}>{}</text>"#, escaped(line));
        }
        svg.push_str("</g>\n");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_nothing_is_cut() {
        let lines = |text| {
            Label { text, room: Room::Box([62.0, 24.0]), largest: 19.0, is_handled: false }
                .fitted()
                .1
        };
        assert_eq!(lines("The capital of France"), ["The capital", "of France"]);
        let long = "The longest river in all of South America";
        assert_eq!(lines(long).join(" "), long);
        assert_eq!(lines("hippopotamus"), ["hippopotamus"]);
        assert_eq!(lines("light-goldenrod"), ["light-", "goldenrod"]);
        assert_eq!(lines("熊猫"), ["熊猫"]);
    }
}
