//! The writer of puzzle files.

use std::collections::HashSet;
use std::io::{self, Write};

use rotamatch_core::tiles::{Board, Label, Shape};

use crate::text::LetterCase;
use crate::text::token::{in_quotes, spelled};
use crate::tiles::document::Document;
use crate::words::printable;

/// Writes a file that [`read`](crate::tiles::read()) takes for the same puzzle, with nothing to assume.
/// Each of `comments` becomes a line at the top.
///
/// # Errors
/// If `out` fails.
pub fn write_file(
    out: &mut impl Write,
    document: &Document,
    comments: &[String],
) -> io::Result<()> {
    write(out, document, comments, false)
}

/// With `every_rule`, also the rules that go without saying.
pub(in crate::tiles) fn write(
    out: &mut impl Write,
    document: &Document,
    comments: &[String],
    every_rule: bool,
) -> io::Result<()> {
    let (puzzle, name) = (&document.puzzle, |label: Label| spelled(document.name(label)));
    let has_label =
        |text: &str| document.names.iter().any(|name| LetterCase::Ignored.key(name) == text);
    // A hint finds its piece by name, if there are names.
    let are_unique =
        HashSet::<&String>::from_iter(&document.piece_names).len() == document.piece_names.len();
    let piece_name = |piece: usize| {
        document.piece_name(piece).filter(|_| are_unique || puzzle.hints().is_empty())
    };
    for comment in comments {
        writeln!(out, "# {}", printable(comment))?;
    }
    match document.outline {
        Some(outline) => writeln!(out, "board: {outline}")?,
        None => {
            drawn_rows(puzzle.board()).iter().try_for_each(|row| writeln!(out, "row: {row}"))?
        }
    }
    writeln!(out, "match: {}", document.matching)?;
    for &(a, b) in &document.named_pairs {
        writeln!(out, "pair: {} {}", name(a), name(b))?;
    }
    match puzzle.rules().border {
        Some(border) => writeln!(out, "border: {}", name(border))?,
        None if every_rule && has_label("none") => writeln!(out, "border:")?,
        None if every_rule || has_label("0") => writeln!(out, "border: none")?,
        None => {}
    }
    for (key, is_set) in [("no-turn", !puzzle.rules().turn), ("flip", puzzle.rules().flip)] {
        if is_set || every_rule {
            writeln!(out, "{key}: {}", if is_set { "yes" } else { "no" })?;
        }
    }
    if every_rule {
        writeln!(out, "sides: clockwise")?;
    }
    if document.is_case_sensitive {
        writeln!(out, "case-sensitive: yes")?;
    }
    for hint in puzzle.hints() {
        let cell = puzzle.board().cells()[hint.cell];
        let pose = hint
            .pose
            .map(|(turn, flipped)| format!(" {turn}{}", if flipped { " flipped" } else { "" }));
        writeln!(
            out,
            "hint: {} {} {}{}",
            piece_name(hint.piece).map_or(hint.piece.to_string(), spelled),
            cell.row,
            cell.col,
            pose.unwrap_or_default()
        )?;
    }
    puzzle.pieces().iter().enumerate().try_for_each(|(index, piece)| {
        if let Some(name) = piece_name(index) {
            // A word before a colon could be taken for a rule's key.
            let is_plain = name
                .split(' ')
                .all(|word| !word.is_empty() && word.chars().all(char::is_alphanumeric))
                && (name.len() == 1 || name.contains(|c: char| !c.is_alphabetic()));
            write!(out, "{}: ", if is_plain { name.to_owned() } else { in_quotes(name) + " " })?;
        }
        writeln!(out, "{}", Vec::from_iter(piece.iter().map(|&label| name(label))).join(" "))
    })
}

pub(in crate::tiles) fn drawn_rows(board: &Board) -> Vec<String> {
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for cell in board.cells() {
        rows.resize(cell.row + 1, vec!["."]);
        rows[cell.row].resize(cell.col + 1, ".");
        rows[cell.row][cell.col] = match (board.shape(), cell.points_up) {
            (Shape::Triangle, true) => "^",
            (Shape::Triangle, false) => "v",
            _ => "x",
        };
    }
    rows.iter().map(|row| row.join(" ")).collect()
}
