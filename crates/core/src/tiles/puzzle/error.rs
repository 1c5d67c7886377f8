//! Why some parts make no puzzle.

use super::grid::Cell;

/// Why some parts do not make a puzzle. Hints and pairs are named by their index.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum PuzzleError {
    #[error("a board has from 1 to 1,024 cells")]
    BoardSize,
    #[error("a board's rows times its columns, gaps included, come to at most 100,000")]
    BoardSpan,
    #[error("squares cannot fill a triangle or a hexagon")]
    OutlineOfSquares,
    #[error("the cell in row {}, column {} is out of step with the others", .0.row, .0.col)]
    OffGrid(Cell),
    #[error("the board has {cells} cells, but there are {pieces} pieces")]
    PieceCount { cells: usize, pieces: usize },
    #[error("there are more than 1,024 pieces")]
    TooManyPieces,
    #[error("the rim has {edges} edges, but the frame has {labels} labels")]
    FrameLength { edges: usize, labels: usize },
    #[error("the border does not fit this label of the frame")]
    FrameOffBorder(usize),
    #[error("piece {0} does not have one label for each side")]
    SideCount(usize),
    #[error("both labels of a pair are in other pairs too")]
    PairsChained(usize),
    #[error("the border cannot be one of several labels that are paired with one")]
    SynonymAsBorder,
    #[error("the hint names a piece or a cell that does not exist")]
    HintOutOfRange(usize),
    #[error("an earlier hint has the same piece or the same cell")]
    HintRepeated(usize),
    #[error("the rules do not let the piece be turned or flipped like that")]
    HintPose(usize),
    #[error("the piece cannot fit the border or the frame there")]
    HintOffBorder(usize),
    #[error("the piece cannot fit its neighbour from an earlier hint")]
    HintClash(usize),
}
