//! Checking a layout, edge by edge. This shares nothing with the searches, not even the arithmetic
//! of turning a piece, so that it can be trusted to check them.

use super::checked::Puzzle;
use super::rules::{Label, Placement, Pose};

/// One way in which a layout breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are numbers of pieces, cells, sides and hints")]
pub enum Flaw {
    /// The placement at this index names a piece or a cell that does not exist.
    Unknown { placement: usize },
    /// The piece is laid more than once.
    PieceRepeated { piece: usize },
    /// The piece is not laid.
    PieceMissing { piece: usize },
    /// The cell has more than one piece; the first counts.
    CellRepeated { cell: usize },
    /// The cell has no piece.
    CellEmpty { cell: usize },
    /// The rules do not let the piece in this cell be turned or flipped like that.
    Pose { cell: usize },
    /// The hint at this index does not hold.
    Hint { hint: usize },
    /// This side lies on the rim, but does not show the border or fit the frame.
    Border { cell: usize, side: usize },
    /// This side does not fit the one that touches it, which is in a later cell.
    Seam { cell: usize, side: usize },
}

/// How good a layout is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// The seams that agree. One beside an empty cell does not.
    pub matched: usize,
    /// All the seams of the board: the places where two cells touch.
    pub seams: usize,
    /// All that is wrong; nothing, for a solution.
    pub flaws: Vec<Flaw>,
}

/// What the piece shows, clockwise from side 0.
fn shown(piece: &[Label], Pose { turn, flipped }: Pose) -> Vec<Label> {
    let mut edges = piece.to_vec();
    if flipped {
        edges[1..].reverse();
    }
    edges.rotate_right(turn % piece.len());
    edges
}

/// Checks `placements`, in any order, against the pieces, the hints, the rim and the seams.
/// Any placements will do. Takes linear time.
///
/// ```
/// use rotamatch_core::tiles::{self, Board, Flaw, Placement, Puzzle, Rules};
///
/// let pieces = vec![vec![1, 2, 3, 4], vec![5, 6, 7, 2]];
/// let puzzle = Puzzle::new(Board::rectangle(2, 1)?, pieces, Rules::default(), Vec::new())?;
/// let layout = |turn| [Placement::new(0, 0, 0, false), Placement::new(1, 1, turn, false)];
/// assert_eq!(tiles::verify(&puzzle, &layout(0)).flaws, []);
/// assert_eq!(tiles::verify(&puzzle, &layout(1)).flaws, [Flaw::Seam { cell: 0, side: 1 }]);
/// # Ok::<(), tiles::PuzzleError>(())
/// ```
pub fn verify(puzzle: &Puzzle, placements: &[Placement]) -> Verification {
    let board = puzzle.board();
    let rules = puzzle.rules();
    let pieces = puzzle.pieces();
    let mut laid = vec![None; board.cells().len()];
    let mut uses = vec![0usize; pieces.len()];
    let mut flaws = Vec::new();
    for (index, &Placement { piece, cell, turn, flipped }) in placements.iter().enumerate() {
        if piece >= pieces.len() || cell >= laid.len() {
            flaws.push(Flaw::Unknown { placement: index });
        } else if laid[cell].is_some() {
            flaws.push(Flaw::CellRepeated { cell });
        } else {
            let is_turned = !turn.is_multiple_of(pieces[piece].len());
            flaws.extend(
                (is_turned && !rules.turn || flipped && !rules.flip).then_some(Flaw::Pose { cell }),
            );
            uses[piece] += 1;
            laid[cell] = Some((piece, shown(&pieces[piece], Pose { turn, flipped })));
        }
    }
    flaws.extend(uses.iter().enumerate().filter_map(|(piece, uses)| match uses {
        0 => (!rules.spare).then_some(Flaw::PieceMissing { piece }),
        1 => None,
        _ => Some(Flaw::PieceRepeated { piece }),
    }));
    for (index, hint) in puzzle.hints().iter().enumerate() {
        let holds = laid[hint.cell].as_ref().is_some_and(|(piece, edges)| {
            *piece == hint.piece
                && hint.pose.is_none_or(|pose| shown(&pieces[*piece], pose) == *edges)
        });
        flaws.extend((!holds).then_some(Flaw::Hint { hint: index }));
    }

    let mut matched = 0;
    let mut seams = 0;
    let label = |cell: usize, side: usize| laid[cell].as_ref().map(|(_, edges)| edges[side]);
    // A uniform border is taken to be the label that most of the rim shows.
    let mut on_rim: Vec<_> = (0..laid.len())
        .flat_map(|cell| board.rim_sides(cell).filter_map(move |side| label(cell, side)))
        .collect();
    on_rim.sort_unstable();
    let commonest = on_rim.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0]);
    let border = rules.border.or(commonest.filter(|_| rules.uniform_border));
    for cell in 0..laid.len() {
        flaws.extend(label(cell, 0).is_none().then_some(Flaw::CellEmpty { cell }));
        for side in 0..board.shape().sides() {
            match (board.neighbour(cell, side), label(cell, side)) {
                (None, Some(own))
                    if border.is_some_and(|border| border != own)
                        || puzzle
                            .frame_at(cell, side)
                            .is_some_and(|label| puzzle.mate(label) != own) =>
                {
                    flaws.push(Flaw::Border { cell, side })
                }
                (Some((other, facing)), own) if other > cell => {
                    seams += 1;
                    match own.zip(label(other, facing)) {
                        Some((own, theirs)) if puzzle.mate(own) == theirs => matched += 1,
                        Some(_) => flaws.push(Flaw::Seam { cell, side }),
                        None => {}
                    }
                }
                _ => {}
            }
        }
    }
    Verification { matched, seams, flaws }
}
