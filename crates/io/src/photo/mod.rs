//! Reads a block of square cards from a photograph.
//!
//! The block is straightened, and each card is found in it. Each edge is then compared with every other,
//! the edges are grouped into kinds, and the kinds are paired by how well their cuts continue each other.
//! No trained model takes part.
//!
//! A reading is a proposal for a person to confirm. Nearly every wrong one has a solution too, so nothing
//! here solves.

mod block;
mod cards;
mod compare;
mod grid;
mod guess;
mod kinds;
mod pairing;
mod picture;
mod reading;
mod svg;
#[cfg(test)]
mod tests;

pub use block::{Block, Corners};
pub use guess::guess_corners;
pub use picture::Picture;
pub use reading::{Edge, Fit, MOST_KINDS, Reading, USUAL_KINDS, read};
