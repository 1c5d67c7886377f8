//! An order of a board's cells in which each touches as many earlier ones as it can.

/// Where a [`Spiral`] starts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    Middle,
    /// In a corner. The rim counts as a neighbour that is filled.
    Rim,
}

/// A side of the cell at this depth of the order.
pub(crate) struct Seam {
    pub(crate) depth: u16,
    pub(crate) side: u8,
}

/// Where one cell touches those before it.
pub(crate) struct Visit {
    /// The side of the cell just before it, if that is a neighbour.
    pub(crate) side_of_last: Option<u8>,
    /// The sides of its other earlier neighbours.
    pub(crate) earlier_seams: Vec<Seam>,
}

pub(crate) struct Spiral {
    pub(crate) cells: Vec<u16>,
    pub(crate) visits: Vec<Visit>,
}

/// What the order needs to know of a cell.
pub(super) struct Site {
    /// Each neighbour, and the side of it that touches this cell.
    pub(super) neighbours: Vec<(usize, usize)>,
    pub(super) rim_sides: usize,
    /// Its distance from the middle of the board, in any unit.
    pub(super) distance: i64,
}

impl Spiral {
    /// Takes time quadratic in the cells.
    pub(super) fn new(sites: &[Site], start: Start) -> Self {
        let mut spiral = Self { cells: Vec::new(), visits: Vec::new() };
        let mut depths: Vec<Option<u16>> = vec![None; sites.len()];
        for depth in 0..sites.len() as u16 {
            let last = depth.checked_sub(1);
            let seams = |cell: usize| {
                sites[cell].neighbours.iter().filter_map(|&(other, side)| {
                    Some(Seam { depth: depths[other]?, side: side as u8 })
                })
            };
            let merit = |&cell: &usize| {
                let filled = seams(cell).count();
                let rim = if start == Start::Rim { sites[cell].rim_sides } else { 0 };
                let follows = seams(cell).any(|seam| Some(seam.depth) == last);
                (filled > 0, filled + rim, filled, follows, -sites[cell].distance)
            };
            let open = (0..sites.len()).rev().filter(|&cell| depths[cell].is_none());
            let Some(cell) = open.max_by_key(merit) else { break };
            let (of_last, earlier_seams): (Vec<Seam>, Vec<Seam>) =
                seams(cell).partition(|seam| Some(seam.depth) == last);
            spiral.cells.push(cell as u16);
            spiral
                .visits
                .push(Visit { side_of_last: of_last.first().map(|seam| seam.side), earlier_seams });
            depths[cell] = Some(depth);
        }
        spiral
    }
}
