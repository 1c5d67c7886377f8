//! The writer of puzzle files.

use std::io::{self, Write};

use rotamatch_core::tiles::{Board, Label, Shape};

use crate::text::token::spelled;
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
    let (puzzle, name) = (&document.puzzle, |label: Label| spelled(document.name(label)));
    for comment in comments {
        writeln!(out, "# {}", printable(comment))?;
    }
    match document.outline {
        Some(outline) => writeln!(out, "board: {outline}")?,
        None => {
            drawn_rows(puzzle.board()).iter().try_for_each(|row| writeln!(out, "row: {row}"))?
        }
    }
    if let Some(matching) = document.matching {
        writeln!(out, "match: {matching}")?;
    }
    for &(a, b) in &document.named_pairs {
        writeln!(out, "pair: {} {}", name(a), name(b))?;
    }
    match puzzle.rules().border {
        Some(border) => writeln!(out, "border: {}", name(border))?,
        None if document.names.iter().any(|name| name == "0") => writeln!(out, "border: none")?,
        None => {}
    }
    for (key, is_set) in [
        ("no-turn", !puzzle.rules().turn),
        ("flip", puzzle.rules().flip),
        ("case-sensitive", document.is_case_sensitive),
    ] {
        if is_set {
            writeln!(out, "{key}: yes")?;
        }
    }
    for hint in puzzle.hints() {
        let cell = puzzle.board().cells()[hint.cell];
        let pose = hint
            .pose
            .map(|(turn, flipped)| format!(" {turn}{}", if flipped { " flipped" } else { "" }));
        writeln!(
            out,
            "hint: {} {} {}{}",
            document.piece_name(hint.piece).map_or(hint.piece.to_string(), spelled),
            cell.row,
            cell.col,
            pose.unwrap_or_default()
        )?;
    }
    puzzle.pieces().iter().enumerate().try_for_each(|(index, piece)| {
        if let Some(name) = document.piece_name(index) {
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == ' ')
                && name.contains(|c: char| !c.is_alphabetic());
            write!(
                out,
                "{}: ",
                if is_plain { name.to_owned() } else { format!("\"{}\"", name.replace('"', "'")) }
            )?;
        }
        writeln!(out, "{}", Vec::from_iter(piece.iter().map(|&label| name(label))).join(" "))
    })
}

fn drawn_rows(board: &Board) -> Vec<String> {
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
