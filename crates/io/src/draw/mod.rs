//! What the explanations and the drawings of all puzzles are made with.

mod colour_names;
mod frame;
mod ink;
mod label;
pub(crate) mod palette;
mod panel;
mod print;
mod seal;

pub(crate) use frame::{Frame, FrameCell};
pub use ink::Ink;
pub(crate) use label::{Label, Room};
pub use palette::Swatch;
pub use panel::Panel;
pub(crate) use panel::{DARK, Point, Weight, escaped, polygon};
pub use print::OtherSolutions;
pub(crate) use print::Packing;
pub(crate) use print::{Cutouts, Heading, is_legible, mark};
pub use print::{Pages, Printing, Sheet};
pub use seal::is_untouched_drawing;
