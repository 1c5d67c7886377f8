//! A cube as six colours.

/// Any number names a colour.
pub type Colour = u32;

/// The colours of a cube, in the order of [`Face`](super::Face).
pub type Cube = [Colour; 6];
