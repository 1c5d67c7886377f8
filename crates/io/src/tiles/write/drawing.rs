//! A report as an SVG file.

use rotamatch_core::tiles::Placement;

use super::score::layout_panel;
use super::svg::titled_panel;
use crate::draw::Panel;
use crate::tiles::ask::{Finding, Report};
use crate::tiles::document::Document;
use crate::tiles::read::layout::Layout;
use crate::words::counted;

const MOST_BOARDS: usize = 4;

impl Report<'_> {
    /// The board that was found, or else the loose pieces. `None` if the puzzle was not read.
    pub fn drawing(&self) -> Option<String> {
        let document = self.document?;
        let titled = |state: &str, solution: Option<&[Placement]>| {
            let pieces =
                counted(solution.map_or(document.puzzle.pieces().len(), <[_]>::len), "piece");
            titled_panel(format!("{pieces}, {state}"), document, solution).into_svg()
        };
        Some(match (&self.finding, &self.fullest) {
            (_, Some(fullest)) => board(document, &fullest.placements),
            (
                Finding::Solution { placements: solution }
                | Finding::ListEntry { placements: solution, .. }
                | Finding::ListEnd { first: solution, .. },
                _,
            ) => titled("solved", Some(solution)),
            (Finding::Best(best), _) => board(document, &best.placements),
            (Finding::Verified(layouts), _) => {
                let panels =
                    layouts.iter().take(MOST_BOARDS).map(|layout| layout_panel(document, layout));
                Panel::gallery(&panels.into_iter().collect::<Vec<_>>(), layouts.len() as u64, "")
            }
            (Finding::NoSolution, _) => titled("no solution", None),
            _ => titled("not solved", None),
        })
    }
}

fn board(document: &Document, placements: &[Placement]) -> String {
    layout_panel(document, &Layout::new(document, placements)).into_svg()
}

impl Layout {
    /// An SVG file of the board.
    #[doc(hidden)]
    pub fn drawing(&self, document: &Document) -> String {
        layout_panel(document, self).into_svg()
    }
}
