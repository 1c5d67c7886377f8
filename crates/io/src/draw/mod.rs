//! What the explanations and the drawings of all three puzzles are made with.

mod ink;
mod label;
pub(crate) mod palette;
mod panel;
mod print;

pub use ink::Ink;
pub(crate) use label::Label;
pub use palette::Swatch;
pub use panel::Panel;
pub(crate) use panel::{DARK, Point, escaped, polygon};
pub use print::Printing;
pub(crate) use print::sheet;
