//! Why counting rules a solution out, in the user's own labels.

use rotamatch_core::tiles::{Board, Label, Obstacle, Shape};

use crate::tiles::document::Document;
use crate::words::{counted, listed};

/// More reasons of one kind than this are summed up.
const MOST_LISTED: usize = 6;

/// The `obstacles` in words.
pub(super) fn reasons(document: &Document, obstacles: &[Obstacle]) -> Vec<String> {
    if obstacles.is_empty() {
        return Vec::new();
    }
    let name = |label: Label| document.any_of(label);
    let rules = document.puzzle.rules();
    let border = rules.border.map(name).unwrap_or_default();
    let is_square = document.puzzle.board().shape() == Shape::Square;

    let mut reasons = Vec::new();
    for wanted in [true, false] {
        let homeless = obstacles.iter().filter_map(|obstacle| match *obstacle {
            Obstacle::Homeless { piece, opposite } if opposite == wanted => {
                Some(document.located(piece))
            }
            _ => None,
        });
        let pieces: Vec<String> = homeless.collect();
        let (has, fits) = if pieces.len() == 1 { ("has", "fits") } else { ("have", "fit") };
        match (abridged(pieces), wanted) {
            (pieces, _) if pieces.is_empty() => {}
            (pieces, true) => {
                let rule = if is_square { " (see the rule `sides`)" } else { "" };
                reasons.push(format!(
                    "{pieces} {has} the border on opposite sides: is the side order right?{rule}"
                ));
            }
            (pieces, false) => {
                reasons.push(format!("{pieces} {fits} no cell with the border {border} on the rim"))
            }
        }
    }
    reasons.extend(obstacles.iter().filter_map(|obstacle| match obstacle {
        Obstacle::ShortBorder { label, found, needed } => {
            Some(match (rules.border, rules.uniform_border) {
                (Some(_), _) => format!(
                    "the rim has {}, but the pieces have {found} {border}",
                    counted(needed, "edge")
                ),
                (None, true) if *needed == document.puzzle.board().rim_length() => {
                    format!(
                        "the rim has {}, but the commonest label, {}, is on {found}",
                        counted(needed, "edge"),
                        name(*label)
                    )
                }
                _ => format!(
                    "the frame needs {needed} {}, but the pieces have {found}",
                    name(*label)
                ),
            })
        }
        Obstacle::RimPieces { rim_sides, found, needed } => {
            let (piece, cell, rim) = match (is_square, rim_sides) {
                (true, 2) if !has_strip(document.puzzle.board()) => {
                    ("corner piece", "corner", String::new())
                }
                (true, 1) => ("edge piece", "edge cell", String::new()),
                _ => ("piece", "cell", format!(" with {} on the rim", counted(rim_sides, "side"))),
            };
            Some(format!("{} for {}{rim}", counted(found, piece), counted(needed, cell)))
        }
        Obstacle::Unmatched { labels, spare } => {
            let tally = |&(label, count): &(Label, usize)| {
                let inside = if rules.border == Some(label)
                    || rules.frame.contains(&Some(document.puzzle.mate(label)))
                {
                    " off the rim"
                } else {
                    ""
                };
                format!("{count} {}{inside}", name(label))
            };
            let imbalance = |[own, mate]: &[(Label, usize); 2]| {
                if own == mate {
                    format!("{}, an odd number", tally(own))
                } else {
                    format!("{} and {}", tally(own), tally(mate))
                }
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
        Obstacle::Displaced { piece } => {
            Some(format!("{} fits only cells that hints have taken", document.located(*piece)))
        }
        Obstacle::BorderInside { piece } => Some(format!(
            "the hint for {} turns a {border} inwards, but the rim needs them all",
            document.located(*piece)
        )),
        Obstacle::UnclosedBorder { labels, suspects } => {
            Some(unclosed_border(document, labels, suspects))
        }
        _ => None,
    }));
    reasons
}

/// Whether a square has the rim on two opposite sides and no other, which makes it no corner.
fn has_strip(board: &Board) -> bool {
    (0..board.cells().len())
        .any(|cell| matches!(board.rim_sides(cell).collect::<Vec<_>>()[..], [0, 2] | [1, 3]))
}

fn unclosed_border(
    document: &Document,
    labels: &[[(Label, usize); 2]],
    suspects: &[usize],
) -> String {
    let tally = |(label, count): (Label, usize)| format!("{count} {}", document.any_of(label));
    let imbalance = |&[after, before]: &[(Label, usize); 2]| {
        format!(
            "{} just clockwise of the border for {} just anticlockwise of it",
            tally(after),
            tally(before)
        )
    };
    let suspects = abridged(suspects.iter().map(|&piece| document.located(piece)).collect());
    let check = if suspects.is_empty() { suspects } else { format!("; check {suspects}") };
    format!(
        "the border cannot close, with {}: most likely a rim piece is typed anticlockwise{check}",
        labels.first().map(imbalance).unwrap_or_default()
    )
}

fn abridged(mut items: Vec<String>) -> String {
    if items.len() > MOST_LISTED {
        let more = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{more} more"));
    }
    listed(items)
}
