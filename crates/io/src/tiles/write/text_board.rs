//! A board drawn in characters, with every label and piece number.

use std::collections::BTreeMap;
use std::fmt::Write;

use rotamatch_core::tiles::{Cell, Label, Placement, Shape};
use unicode_width::UnicodeWidthStr;

use super::colours;

use crate::draw::Ink;
use crate::tiles::document::Document;
use crate::words::printable;

/// Text with its width in columns, which colour codes do not add to.
#[derive(Clone, Default)]
struct Stamp {
    text: String,
    width: usize,
}

impl Stamp {
    fn plain(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { width: text.width(), text }
    }
}

#[derive(Default)]
struct Canvas(BTreeMap<(usize, usize), Stamp>);

impl Canvas {
    fn put(&mut self, y: usize, x: usize, stamp: &Stamp) {
        if stamp.width > 0 {
            self.0.insert((y, x), stamp.clone());
        }
    }

    fn mark(&mut self, y: usize, x: usize, mark: &str) {
        self.put(y, x, &Stamp::plain(mark));
    }

    /// A horizontal line, which gives way to marks.
    fn rule(&mut self, y: usize, x: usize, length: usize, mark: &str) {
        for x in x..x + length {
            self.0.entry((y, x)).or_insert_with(|| Stamp::plain(mark));
        }
    }

    fn centre(&mut self, y: usize, x: usize, room: usize, stamp: &Stamp) {
        self.put(y, x + (room - stamp.width) / 2, stamp);
    }

    /// Two labels at the two ends of `room` columns.
    fn ends(&mut self, y: usize, x: usize, room: usize, [left, right]: [&Stamp; 2]) {
        self.put(y, x, left);
        self.put(y, x + room - right.width, right);
    }

    fn render(&self) -> String {
        let mut text = String::new();
        let mut line = self.0.keys().next().map_or(0, |first| first.0);
        let mut column = 0;
        for (&(y, x), stamp) in &self.0 {
            if y > line {
                text.extend(std::iter::repeat_n('\n', y - line));
                line = y;
                column = 0;
            }
            text.extend(std::iter::repeat_n(' ', x - column));
            text.push_str(&stamp.text);
            column = x + stamp.width;
        }
        text + "\n"
    }
}

/// What one cell shows; a hole shows nothing.
#[derive(Default)]
struct Face {
    number: Stamp,
    edges: [Stamp; 6],
}

/// The board with `placements` on it; other cells stay empty.
pub(crate) fn draw(document: &Document, placements: &[Placement], ink: Ink) -> String {
    draw_marked(document, placements, &[], ink)
}

/// As [`draw`], with a star after the label at each cell and side in `marks`.
pub(super) fn draw_marked(
    document: &Document,
    placements: &[Placement],
    marks: &[(usize, usize)],
    ink: Ink,
) -> String {
    let puzzle = &document.puzzle;
    let board = document.puzzle.board();
    let (stamps, mut legend) = label_stamps(document, ink);
    let tags = piece_tags(document, &mut legend);
    let mut faces: Vec<Face> = board.cells().iter().map(|_| Face::default()).collect();
    for placement in placements {
        let face = &mut faces[placement.cell];
        let number = &tags[placement.piece];
        face.number = Stamp { width: number.width(), text: ink.bold(number) };
        for (edge, label) in face.edges.iter_mut().zip(puzzle.shown(placement)) {
            *edge = stamps[label as usize].clone();
        }
    }
    for &(cell, side) in marks {
        faces[cell].edges[side].text.push('*');
        faces[cell].edges[side].width += 1;
    }
    let label = usize::from(!marks.is_empty())
        + puzzle
            .shown_pieces()
            .iter()
            .flatten()
            .map(|&label| stamps[label as usize].width)
            .max()
            .unwrap_or(1);
    let number = tags.iter().map(|tag| tag.width()).max().unwrap_or(1);
    let left = board.cells().iter().map(|cell| cell.col).min().unwrap_or(0);
    let mut canvas = Canvas::default();
    for (&cell, face) in board.cells().iter().zip(&faces) {
        let cell = Cell { col: cell.col - left, ..cell };
        match board.shape() {
            Shape::Square => square(&mut canvas, cell, face, 2 * label + number + 4),
            Shape::Hexagon => hexagon(&mut canvas, cell, face, (2 * label + 3).max(7).max(number)),
            Shape::Triangle => triangle(&mut canvas, cell, face, (label + 5).max(number / 2 + 3)),
        }
    }
    canvas.render()
        + &legend
        + &document.spare_pieces(placements).map_or(String::new(), |line| line + "\n")
}

/// What stands in the middle of each piece. A name too wide for that goes into the `legend`.
fn piece_tags(document: &Document, legend: &mut String) -> Vec<String> {
    let tag = |piece: usize| match document.piece_name(piece).map(printable) {
        Some(name) if name.parse::<u32>().is_ok() => format!("#{name}"),
        Some(name) if (1..=12).contains(&name.width()) => name.into_owned(),
        Some(name) => {
            let _ = writeln!(legend, "({piece}) is {name}");
            format!("({piece})")
        }
        None => format!("#{piece}"),
    };
    (0..document.puzzle.pieces().len()).map(tag).collect()
}

/// A label too wide for a cell becomes a number in brackets, which the legend explains.
fn label_stamps(document: &Document, ink: Ink) -> (Vec<Stamp>, String) {
    let widest = if document.puzzle.board().shape() == Shape::Triangle { 7 } else { 16 };
    let colours = (ink == Ink::Colour).then(|| colours::for_labels(document));
    let mut legend = String::new();
    let mut abridged = 0;
    let is_shown = |label: usize| {
        document.puzzle.shown_pieces().iter().flatten().any(|&other| other == label as Label)
    };
    let stamp = |(label, name): (usize, &String)| {
        let mut shown = printable(name).into_owned();
        if !(1..=widest).contains(&shown.width()) && is_shown(label) {
            abridged += 1;
            let _ = writeln!(legend, "[{abridged}] is {shown}");
            shown = format!("[{abridged}]");
        }
        Stamp {
            width: shown.width(),
            text: colours.as_ref().map_or(shown.clone(), |colours| ink.on(colours[label], &shown)),
        }
    };
    (document.names.iter().enumerate().map(stamp).collect(), legend)
}

fn square(canvas: &mut Canvas, cell: Cell, Face { number, edges }: &Face, room: usize) {
    let y = 4 * cell.row;
    let x = (room + 1) * cell.col;
    for line in 0..=4 {
        let is_rule = line % 4 == 0;
        for x in [x, x + room + 1] {
            canvas.mark(y + line, x, if is_rule { "+" } else { "|" });
        }
        canvas.rule(y + line, x + 1, if is_rule { room } else { 0 }, "-");
    }
    for (line, stamp) in [(1, &edges[0]), (2, number), (3, &edges[2])] {
        canvas.centre(y + line, x + 1, room, stamp);
    }
    canvas.ends(y + 2, x + 2, room - 2, [&edges[3], &edges[1]]);
}

fn hexagon(canvas: &mut Canvas, cell: Cell, Face { number, edges }: &Face, top: usize) {
    let y = 3 * cell.row;
    let x = (top + 3) * cell.col;
    for line in 1..=3 {
        let near = x + 3 - line;
        let far = x + top + 2 + line;
        for (y, marks) in [(y + line, ["/", "\\"]), (y + 7 - line, ["\\", "/"])] {
            canvas.mark(y, near, marks[0]);
            canvas.mark(y, far, marks[1]);
        }
    }
    for y in [y, y + 6] {
        canvas.rule(y, x + 3, top, "_");
    }
    for (line, stamp) in [(1, &edges[0]), (3, number), (5, &edges[3])] {
        canvas.centre(y + line, x + 3, top, stamp);
    }
    canvas.ends(y + 2, x + 3, top, [&edges[5], &edges[1]]);
    canvas.ends(y + 4, x + 2, top + 2, [&edges[4], &edges[2]]);
}

/// A triangle is twice as many columns wide as it is lines high; slanted sides are shared.
fn triangle(canvas: &mut Canvas, cell: Cell, Face { number, edges }: &Face, height: usize) {
    let y = height * cell.row;
    let x = height * cell.col;
    for step in 0..height {
        let (y, marks) = if cell.points_up {
            (y + height - step, ["/", "\\"])
        } else {
            (y + 1 + step, ["\\", "/"])
        };
        canvas.mark(y, x + step, marks[0]);
        canvas.mark(y, x + 2 * height - 1 - step, marks[1]);
    }
    canvas.rule(if cell.points_up { y + height } else { y }, x + 1, 2 * height - 2, "_");
    let (lines, sides) = if cell.points_up {
        ([height - 1, height - 2, height - 3], [&edges[1], &edges[2]])
    } else {
        ([1, 2, 3], [&edges[2], &edges[1]])
    };
    canvas.centre(y + lines[0], x, 2 * height, &edges[0]);
    canvas.centre(y + lines[1], x, 2 * height, number);
    canvas.ends(y + lines[2], x + 4, 2 * (height - 4), sides);
}
