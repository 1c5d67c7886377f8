//! The `placements` of an answer in JSON, read back.

use rotamatch_core::tiles::Placement;
use serde::Deserialize;

use super::claims::{Claims, fault_at};
use crate::diagnostic::Diagnostic;
use crate::tiles::document::Document;
use crate::tiles::document::stated_rules::StatedRules;
use crate::words::printable;

#[derive(Deserialize)]
struct Answer {
    placements: Vec<Laid>,
    rules: Option<StatedRules>,
}

#[derive(Deserialize)]
struct Laid {
    piece: usize,
    row: usize,
    col: usize,
    turn: usize,
    #[serde(default)]
    flipped: bool,
    edges: Option<Vec<String>>,
}

pub(super) fn read(text: &str, document: &Document) -> Result<Vec<Claims>, Diagnostic> {
    let answers = serde_json::Deserializer::from_str(text).into_iter();
    answers
        .map(|answer| Ok(claims(answer.map_err(|error| fault(text, &error))?, document)))
        .collect()
}

fn claims(answer: Answer, document: &Document) -> Claims {
    let puzzle = &document.puzzle;
    let mut placements = Vec::new();
    let mut false_claims = Vec::new();
    let cells = puzzle.board().cells();
    let sides = puzzle.board().shape().sides();
    for Laid { piece, row, col, turn, flipped, edges } in answer.placements {
        let Some(cell) = cells.iter().position(|cell| (cell.row, cell.col) == (row, col)) else {
            false_claims.push(format!("row {row}, column {col} is not on the board"));
            continue;
        };
        let placement = Placement::new(piece, cell, turn % sides, flipped);
        if piece >= puzzle.pieces().len() {
            false_claims.push(format!("row {row}, column {col}: there is no piece {piece}"));
            continue;
        }
        let shown = puzzle.shown(&placement).into_iter().map(|label| document.name(label));
        if edges.is_some_and(|edges| !shown.eq(&edges)) {
            let piece = document.called(piece);
            false_claims.push(format!(
                "row {row}, column {col}: {piece}, laid like that, shows other edges"
            ));
        }
        placements.push(placement);
    }
    let other_rule = answer.rules.and_then(|rules| {
        let own = StatedRules::of(document);
        rules.difference(&own).map(|key| printable(key).into_owned())
    });
    Claims { placements, false_claims, other_rule, ..Claims::default() }
}

fn fault(text: &str, error: &serde_json::Error) -> Diagnostic {
    let before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let offset = text.floor_char_boundary(offset);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    fault_at(text, offset..offset, printable(&cause.replace("usize", "a number from 0")))
        .expected("an answer in JSON, with its `placements`")
}
