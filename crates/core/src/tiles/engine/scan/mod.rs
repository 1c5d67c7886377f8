//! The engine that fills cells in a fixed order, from compiled tables.

pub(crate) mod remainder;
pub(crate) mod search;
pub(crate) mod tables;
