//! What the explanations and the drawings of all puzzles are made with.

mod colour_names;
mod frame;
mod ink;
mod label;
mod page;
pub(crate) mod palette;
mod panel;
mod print;
mod seal;

pub(crate) use frame::{Frame, FrameCell};
pub use ink::Ink;
pub(crate) use label::{Label, Room};
pub(crate) use page::{Heading, is_legible, mark};
pub use palette::Swatch;
pub use panel::Panel;
pub(crate) use panel::{DARK, Point, Weight, escaped, polygon};
pub(crate) use print::{Cutouts, Packing};
pub use print::{OtherSolutions, Pages, Printing, Sheet};
pub use seal::is_untouched_drawing;
