//! The rules, the hints, and how a piece lies.

/// Any number names what an edge shows.
pub type Label = u32;

/// What may be done with the pieces. By default they turn, equal labels fit and the rim is free.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Labels that fit each other, and not themselves.
    pub pairs: Vec<(Label, Label)>,
    /// What every edge on the rim shows.
    pub border: Option<Label>,
    /// Whether the whole rim shows one label, whichever it is.
    pub uniform_border: bool,
    /// What is printed beside each edge of the [rim](super::board::Board::rim), and must be fitted
    /// like a neighbour. Empty if there is no frame.
    pub frame: Vec<Option<Label>>,
    /// Whether there may be more pieces than cells.
    pub spare: bool,
    /// Whether pieces may be turned.
    pub turn: bool,
    /// Whether pieces may be turned over.
    pub flip: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            pairs: Vec::new(),
            border: None,
            uniform_border: false,
            frame: Vec::new(),
            spare: false,
            turn: true,
            flip: false,
        }
    }
}

impl Rules {
    /// Makes the two labels of each pair fit each other, and no longer themselves. A label may be
    /// in several pairs, if its partners are in no other.
    #[must_use]
    pub fn with_pairs(mut self, pairs: impl IntoIterator<Item = (Label, Label)>) -> Self {
        self.pairs.extend(pairs);
        self
    }
}

/// How a piece lies, from the way that it is listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    /// By how many sides it is turned clockwise, after any flip.
    pub turn: usize,
    /// Whether it is turned over, left to right.
    pub flipped: bool,
}

impl Pose {
    /// Turned clockwise by `turn` sides, and not flipped.
    pub fn turned(turn: usize) -> Self {
        Self { turn, flipped: false }
    }

    /// Which of a piece's own `sides` this pose brings to `side` of its cell.
    pub fn own_side(self, sides: usize, side: usize) -> usize {
        // Division is slow, and hardly ever needed.
        let reduced = |number: usize| if number < sides { number } else { number % sides };
        let [side, turn] = [side, self.turn].map(reduced);
        let unturned = side + if side < turn { sides } else { 0 } - turn;
        if self.flipped && unturned > 0 { sides - unturned } else { unturned }
    }
}

/// A piece fixed in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The number of the piece.
    pub piece: usize,
    /// The number of the cell.
    pub cell: usize,
    /// How it lies; `None` leaves that open.
    pub pose: Option<Pose>,
}

impl Hint {
    /// `piece` lies in `cell`, in this pose or in any.
    pub fn new(piece: usize, cell: usize, pose: Option<Pose>) -> Self {
        Self { piece, cell, pose }
    }
}

/// A piece as it lies on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The number of the piece.
    pub piece: usize,
    /// The number of the cell.
    pub cell: usize,
    /// By how many sides it is turned clockwise, after any flip.
    pub turn: usize,
    /// Whether it is turned over, left to right.
    pub flipped: bool,
}

impl Placement {
    /// `piece` lies in `cell`, with this turn and flip.
    pub fn new(piece: usize, cell: usize, turn: usize, flipped: bool) -> Self {
        Self { piece, cell, turn, flipped }
    }

    /// `piece` lies in `cell`, in `pose`.
    pub fn posed(piece: usize, cell: usize, pose: Pose) -> Self {
        Self { piece, cell, turn: pose.turn, flipped: pose.flipped }
    }

    /// How the piece lies.
    pub fn pose(&self) -> Pose {
        Pose { turn: self.turn, flipped: self.flipped }
    }
}
