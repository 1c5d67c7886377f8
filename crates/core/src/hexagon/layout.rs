//! Pieces on the table, edge by edge. This explains and checks; it shares nothing with the search.

use super::piece::Pieces;

/// Which piece lies where. Position 0 is the centre, 1 the top, and 2 to 6 follow clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Layout(pub(super) [u8; 7]);

/// A piece as it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The number of the piece, from 0.
    pub piece: usize,
    /// Sixths of a full turn, clockwise.
    pub turn: usize,
    /// The values, clockwise from the top.
    pub edges: [u8; 6],
}

/// Two neighbours in the ring whose shared edge disagrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The two pieces, in clockwise order.
    pub pieces: [usize; 2],
    /// What each shows on the shared edge.
    pub values: [u8; 2],
}

/// How far the ring gets round a centre that has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// The centre and a longest run of ring pieces that agree, clockwise from the top.
    pub laid: Vec<Placement>,
    /// Why each piece left cannot come next or, with all seven laid, why the ring does not close.
    pub clashes: Vec<Clash>,
}

/// Turns `piece` to meet the centre at `position`; the centre itself gets its 1 on top.
fn lay(pieces: &Pieces, piece: usize, position: usize, laid: &[Placement]) -> Placement {
    let (side, value) = match position {
        0 => (0, 1),
        _ => ((position + 2) % 6, laid[0].edges[position - 1]),
    };
    let mut edges = pieces[piece].edges();
    let turn = (6 + side - edges.iter().take_while(|&&edge| edge != value).count()) % 6;
    edges.rotate_right(turn);
    Placement { piece, turn, edges }
}

/// The clash, if any, between the ring piece at `position` and the one after it.
fn clash_after(position: usize, first: &Placement, second: &Placement) -> Option<Clash> {
    let values = [first.edges[(position + 1) % 6], second.edges[(position + 4) % 6]];
    (values[0] != values[1]).then_some(Clash { pieces: [first.piece, second.piece], values })
}

impl Layout {
    /// The layout with these pieces by position, if they are 0 to 6, each once.
    pub fn new(order: [u8; 7]) -> Option<Self> {
        (0..7).all(|piece| order.contains(&piece)).then_some(Self(order))
    }

    /// The pieces by position.
    #[inline]
    pub fn order(self) -> [u8; 7] {
        self.0
    }

    /// The pieces by position, each turned to agree with the centre.
    pub fn placements(self, pieces: &Pieces) -> [Placement; 7] {
        let centre = lay(pieces, self.0[0].into(), 0, &[]);
        std::array::from_fn(|position| lay(pieces, self.0[position].into(), position, &[centre]))
    }

    /// The first edge of the ring that disagrees, clockwise from the top. A solution has none.
    pub fn clash(self, pieces: &Pieces) -> Option<Clash> {
        let laid = self.placements(pieces);
        (1..7).find_map(|position| clash_after(position, &laid[position], &laid[position % 6 + 1]))
    }
}

/// Where the ring round `centre` gets stuck, or `None` if it can be closed.
///
/// # Panics
/// If `centre` is above 6.
pub fn dead_end(pieces: &Pieces, centre: usize) -> Option<DeadEnd> {
    extend(pieces, vec![lay(pieces, centre, 0, &[])])
}

fn extend(pieces: &Pieces, laid: Vec<Placement>) -> Option<DeadEnd> {
    let last = laid.len() - 1;
    if last == 6 {
        let clashes = vec![clash_after(6, &laid[6], &laid[1])?];
        return Some(DeadEnd { laid, clashes });
    }
    let mut furthest = DeadEnd { laid: laid.clone(), clashes: Vec::new() };
    for piece in (0..7).filter(|&piece| laid.iter().all(|other| other.piece != piece)) {
        let next = lay(pieces, piece, last + 1, &laid);
        match clash_after(last, &laid[last], &next).filter(|_| last > 0) {
            Some(clash) if furthest.laid.len() == laid.len() => furthest.clashes.push(clash),
            Some(_) => {}
            None => {
                let end = extend(pieces, [&laid[..], &[next]].concat())?;
                if end.laid.len() > furthest.laid.len() {
                    furthest = end;
                }
            }
        }
    }
    Some(furthest)
}
