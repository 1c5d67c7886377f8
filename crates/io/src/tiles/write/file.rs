//! The writer of puzzle files.

use std::collections::HashSet;
use std::io::{self, Write};

use rotamatch_core::tiles::{Hint, Label, Pose};

use crate::lists::caption;
use crate::text::LetterCase;
use crate::text::token::spelled;
use crate::tiles::document::Document;
use crate::tiles::document::rules::{Matching, Options, drawn_rows};
use crate::tiles::read::read;
use crate::words::printable;

/// Writes a file that [`read()`] takes for the same puzzle, with nothing to assume.
/// Each of `comments` becomes a line at the top.
///
/// # Errors
/// If `out` fails.
pub fn write_file(
    out: &mut impl Write,
    document: &Document,
    comments: &[String],
) -> io::Result<()> {
    let mut short = Vec::new();
    write(&mut short, document, comments, Stating::Needed)?;
    // Labels such as `top` or `(1` could be taken for something else while any rule is left unsaid.
    let is_same = |again: Document| {
        let spelled = |document: &Document| {
            let labels = document.puzzle.shown_pieces().iter().flatten();
            labels.map(|&label| document.name(label).to_owned()).collect::<Vec<_>>()
        };
        spelled(&again) == spelled(document)
            && again.assumptions().is_empty()
            && again.warnings().is_empty()
    };
    if read(&short[..], &Options::default()).is_ok_and(is_same) {
        out.write_all(&short)
    } else {
        write(out, document, comments, Stating::Every)
    }
}

/// Which rules a file states.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::tiles) enum Stating {
    /// Those that do not go without saying.
    Needed,
    Every,
}

pub(in crate::tiles) fn write(
    out: &mut impl Write,
    document: &Document,
    comments: &[String],
    stating: Stating,
) -> io::Result<()> {
    let every_rule = stating == Stating::Every;
    let puzzle = &document.puzzle;
    let name = |label: Label| spelled(document.name(label));
    let has_label =
        |text: &str| document.names.iter().any(|name| LetterCase::Ignored.key(name) == text);
    let (rows, hints) = layout_lines(document);
    for comment in comments {
        writeln!(out, "# {}", printable(comment))?;
    }
    if let Some(title) = &document.title {
        writeln!(out, "{}", title_line(title))?;
    }
    document.outline.iter().try_for_each(|outline| writeln!(out, "board: {outline}"))?;
    rows.iter().try_for_each(|row| writeln!(out, "{row}"))?;
    writeln!(out, "match: {}", document.matching)?;
    for &(a, b) in &document.named_pairs {
        writeln!(out, "pair: {} {}", name(a), name(b))?;
    }
    match puzzle.rules().border {
        Some(border) => writeln!(out, "border: {}", name(border))?,
        None if !every_rule && !has_label("0") => {}
        None if has_label("none") => writeln!(out, "border:")?,
        None => writeln!(out, "border: none")?,
    }
    let printed = puzzle.rules().frame.iter().map(|label| label.map(|label| document.name(label)));
    for line in optional_lines(printed, puzzle.rules().uniform_border, puzzle.rules().spare) {
        writeln!(out, "{line}")?;
    }
    for (key, is_set) in [("no-turn", !puzzle.rules().turn), ("flip", puzzle.rules().flip)] {
        if is_set || every_rule {
            writeln!(out, "{key}: {}", if is_set { "yes" } else { "no" })?;
        }
    }
    if every_rule {
        writeln!(out, "sides: clockwise")?;
    }
    if document.is_case_sensitive != (document.matching == Matching::Answers) {
        writeln!(out, "case-sensitive: {}", if document.is_case_sensitive { "yes" } else { "no" })?;
    }
    hints.iter().try_for_each(|hint| writeln!(out, "{hint}"))?;
    let names = piece_names(document);
    puzzle.shown_pieces().iter().enumerate().try_for_each(|(index, piece)| {
        let labels = piece.iter().map(|&label| name(label));
        writeln!(
            out,
            "{}",
            names
                .get(index)
                .map(|name| caption(name))
                .into_iter()
                .chain(labels)
                .collect::<Vec<_>>()
                .join(" ")
        )
    })
}

pub(in crate::tiles) fn title_line(title: &str) -> String {
    format!("title: {}", spelled(&printable(title)))
}

/// The rules that hold only where a line says so.
pub(in crate::tiles) fn optional_lines<'a>(
    frame: impl Iterator<Item = Option<&'a str>>,
    is_uniform: bool,
    has_spare: bool,
) -> Vec<String> {
    let frame =
        frame.map(|label| label.map_or(".".to_owned(), spelled)).collect::<Vec<_>>().join(" ");
    let lines = [
        (!frame.is_empty(), &*format!("frame: {frame}")),
        (is_uniform, "uniform-border: yes"),
        (has_spare, "spare: yes"),
    ]
    .map(|(is_set, line)| is_set.then(|| line.to_owned()));
    lines.into_iter().flatten().collect()
}

/// A hint finds its piece by name, so names that repeat must go if there is one.
fn piece_names(document: &Document) -> &[String] {
    let names = &document.piece_names;
    let are_unique = HashSet::<&String>::from_iter(names).len() == names.len();
    if are_unique || document.puzzle.hints().is_empty() { names } else { &[] }
}

/// The lines that draw the board, unless it has a name, and those of the hints.
pub(in crate::tiles) fn layout_lines(document: &Document) -> (Vec<String>, Vec<String>) {
    let board = document.puzzle.board();
    let names = piece_names(document);
    let rows = if document.outline.is_some() { Vec::new() } else { drawn_rows(board) };
    let hint = |hint: &Hint| {
        let piece = names.get(hint.piece).map_or(hint.piece.to_string(), |name| spelled(name));
        let pose = hint.pose.map(|Pose { turn, flipped }| {
            format!(" {turn}{}", if flipped { " flipped" } else { "" })
        });
        let cell = board.cells()[hint.cell];
        format!("hint: {piece} {} {}{}", cell.row, cell.col, pose.unwrap_or_default())
    };
    (
        rows.iter().map(|row| format!("row: {row}")).collect(),
        document.puzzle.hints().iter().map(hint).collect(),
    )
}
