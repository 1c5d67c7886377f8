//! A type for each kind of number, so that a cell cannot be taken for a piece or a label.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;
    fn get(self) -> usize;

    fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count).map(Self::new)
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u16);

        impl Id for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                debug_assert!(index <= u16::MAX.into());
                Self(index as u16)
            }

            #[inline(always)]
            fn get(self) -> usize {
                self.0.into()
            }
        }
    )*};
}

ids! {
    /// A cell of the board.
    CellId,
    /// A label, renumbered from 0.
    LabelId,
    /// A piece, as the puzzle lists it.
    PieceId,
    /// A kind of piece: all the pieces that are equal.
    KindId,
    /// A kind in one pose. Its number is `16 * kind + pose`, as no kind has over 12 poses.
    Way,
}

impl Way {
    #[inline(always)]
    pub(crate) fn of(kind: KindId, pose: usize) -> Self {
        Self::new(kind.get() << 4 | pose)
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> KindId {
        KindId(self.0 >> 4)
    }

    /// Which of its kind's different poses it is.
    #[inline(always)]
    pub(crate) fn pose(self) -> usize {
        self.get() & 15
    }
}

/// A way laid in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub(crate) cell: CellId,
    pub(crate) way: Way,
}

/// A way for each cell.
pub(crate) type Picture = Per<CellId, Way>;

impl Picture {
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.entries().map(|(cell, &way)| Move { cell, way })
    }
}

/// A `T` for each `I`. Only an `I` indexes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Per<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> Per<I, T> {
    pub(crate) fn filled(count: usize, value: T) -> Self
    where
        T: Clone,
    {
        vec![value; count].into()
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.len()).map(I::new)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (I, &T)> {
        self.ids().zip(&self.0)
    }
}

impl<I, T> From<Vec<T>> for Per<I, T> {
    fn from(items: Vec<T>) -> Self {
        Self(items, PhantomData)
    }
}

impl<I, T> FromIterator<T> for Per<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for Per<I, T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<I, T> DerefMut for Per<I, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for Per<I, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: I) -> &T {
        #[cfg(test)]
        crate::testing::touch();
        &self.0[id.get()]
    }
}

impl<I: Id, T> IndexMut<I> for Per<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.get()]
    }
}
