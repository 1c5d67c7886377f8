//! Why counting rules a solution out, in the user's own labels.

use rotamatch_core::tiles::{self, Label, Obstacle, Shape};

use super::Document;
use crate::words::{counted, listed, quoted};

/// More reasons of one kind than this are summed up.
const MOST_LISTED: usize = 6;

/// Each reason, found by counting alone, why the puzzle has no solution.
pub fn reasons(document: &Document) -> Vec<String> {
    let obstacles = tiles::obstacles(&document.puzzle);
    let name = |label: Label| quoted(document.name(label));
    let border = document.puzzle.rules().border.map(name).unwrap_or_default();
    let is_square = document.puzzle.board().shape() == Shape::Square;

    let mut reasons = Vec::new();
    for wanted in [true, false] {
        let homeless = obstacles.iter().filter_map(|obstacle| match *obstacle {
            Obstacle::Homeless { piece, opposite } if opposite == wanted => {
                Some(document.piece_name(piece))
            }
            _ => None,
        });
        let pieces: Vec<String> = homeless.collect();
        let (has, fits) = if pieces.len() == 1 { ("has", "fits") } else { ("have", "fit") };
        match (abridged(pieces), wanted) {
            (pieces, _) if pieces.is_empty() => {}
            (pieces, true) => {
                let flag = if is_square { " (see `--sides`)" } else { "" };
                reasons.push(format!(
                    "{pieces} {has} the border on opposite sides: is the side order right?{flag}"
                ));
            }
            (pieces, false) => {
                reasons.push(format!("{pieces} {fits} no cell with the border {border} on the rim"))
            }
        }
    }
    reasons.extend(obstacles.iter().filter_map(|obstacle| match obstacle {
        Obstacle::ShortBorder { found, needed } => Some(format!(
            "the rim has {}, but the pieces have {found} {border}",
            counted(needed, "edge")
        )),
        Obstacle::RimPieces { rim_sides, found, needed } => {
            let (piece, cell) = match (is_square, rim_sides) {
                (true, 2) => ("corner piece", "corner"),
                (true, 1) => ("edge piece", "edge cell"),
                _ => ("piece", "cell"),
            };
            let rim = if is_square && *rim_sides <= 2 {
                String::new()
            } else {
                format!(" with {} on the rim", counted(rim_sides, "side"))
            };
            Some(format!("{} for {}{rim}", counted(found, piece), counted(needed, cell)))
        }
        Obstacle::Unmatched { labels, spare } => {
            let tally = |&(label, count): &(Label, usize)| {
                let inside =
                    if document.puzzle.rules().border == Some(label) { " off the rim" } else { "" };
                format!("{count} {}{inside}", name(label))
            };
            let imbalance = |[own, mate]: &[(Label, usize); 2]| match own == mate {
                true => format!("{}, an odd number", tally(own)),
                false => format!("{} and {}", tally(own), tally(mate)),
            };
            let mut parts: Vec<String> = labels.iter().take(MOST_LISTED).map(imbalance).collect();
            parts.extend(
                (labels.len() > MOST_LISTED)
                    .then(|| format!("and {} more", labels.len() - MOST_LISTED)),
            );
            let excuse = match spare {
                0 => "every edge inside needs a partner".to_owned(),
                _ => format!(
                    "only the {} on the rim can do without a partner",
                    counted(spare, "edge")
                ),
            };
            Some(format!("{}: {excuse}", parts.join("; ")))
        }
        _ => None,
    }));
    reasons
}

fn abridged(mut items: Vec<String>) -> String {
    if items.len() > MOST_LISTED {
        let more = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{more} more"));
    }
    listed(items)
}
