//! A board as a link to the Eternity II viewer.

use rotamatch_core::tiles::Placement;

use crate::diagnostic::Diagnostic;
use crate::tiles::document::Document;
use crate::tiles::document::viewer::{PLAIN_ORDER, View};

const VIEWER: &str = "https://e2.bucas.name/";
const MOST_PIECES: usize = 256;

/// The link that shows `placements` in the viewer. With none, it shows an empty board.
///
/// # Errors
/// If the viewer cannot draw the puzzle, or would give the board another score.
pub(super) fn viewer_link(
    document: &Document,
    placements: &[Placement],
) -> Result<String, Diagnostic> {
    let view = View::of(document)?;
    let puzzle = &document.puzzle;
    let spots = view.width * view.height;
    let mut motifs = vec![[0; 4]; spots];
    let mut numbers = vec![0; spots];
    for placement in placements {
        let spot = view.spots[placement.cell];
        let edges = puzzle.edges(placement);
        motifs[spot] = std::array::from_fn(|side| view.motifs[&edges[side]]);
        numbers[spot] = placement.piece + 1;
    }
    if let Some(objection) = view.other_score(document, placements) {
        return Err(Diagnostic::new(objection));
    }
    let edges: String =
        motifs.as_flattened().iter().map(|&motif| &PLAIN_ORDER[motif..=motif]).collect();
    let View { width, height, .. } = view;
    let mut link =
        format!("{VIEWER}#puzzle=rotamatch&board_w={width}&board_h={height}&board_edges={edges}");
    if view.spots.len() <= MOST_PIECES {
        link.push_str("&board_pieces=");
        link.extend(numbers.iter().map(|number| format!("{number:03}")));
    }
    Ok(link)
}
