//! The engine that lays one piece at a time along a route, and looks each up by its neighbours.
//!
//! It has no limit on the size of the board, and its route can leave open where on the board the
//! pieces lie, which is what a free rim needs.

mod plane;
pub(crate) mod route;
pub(crate) mod search;
pub(crate) mod starts;
