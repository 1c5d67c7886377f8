//! The faces of a cube and its 24 rotations.

use super::rotation_table::ROTATIONS;

/// A face, in the judge's order. As a number it is an index into a [`Cube`](super::Cube).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Face {
    Front,
    Right,
    Top,
    Bottom,
    Left,
    Back,
}

impl Face {
    /// All six, in order.
    pub const ALL: [Self; 6] =
        [Self::Front, Self::Right, Self::Top, Self::Bottom, Self::Left, Self::Back];
}

/// The inverse of each rotation: `SOURCES[r][position]` is the face that lands there.
pub(super) const SOURCES: [[u8; 6]; 24] = {
    let mut sources = [[0; 6]; 24];
    let mut at = 0;
    while at < 24 * 6 {
        sources[at / 6][ROTATIONS[at / 6][at % 6] as usize] = (at % 6) as u8;
        at += 1;
    }
    sources
};

/// The row that takes the front and the right face to these positions; two faces settle it.
pub(super) const fn row_taking(front: u8, right: u8) -> u8 {
    let mut row = 0;
    while ROTATIONS[row][0] != front || ROTATIONS[row][1] != right {
        row += 1;
    }
    row as u8
}

/// One of the 24 ways to turn a cube. None is a reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rotation(pub(super) u8);

impl Rotation {
    /// Leaves the cube as it lies.
    pub const IDENTITY: Self = Self(row_taking(0, 1));

    /// All 24, in the order of the generated table.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..24).map(Self)
    }

    /// Where `face` goes.
    pub fn destination(self, face: Face) -> Face {
        Face::ALL[usize::from(ROTATIONS[usize::from(self.0)][face as usize])]
    }

    /// The rotation that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let [front, right, ..] = SOURCES[usize::from(self.0)];
        Self(row_taking(front, right))
    }

    /// What `faces` shows once it is turned.
    #[inline]
    pub fn apply<T: Copy>(self, faces: &[T; 6]) -> [T; 6] {
        SOURCES[usize::from(self.0)].map(|face| faces[usize::from(face)])
    }
}
