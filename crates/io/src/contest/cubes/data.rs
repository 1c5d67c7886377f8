//! A case with its names, as it is generated and shrunk.

use std::rc::Rc;

/// The judge's limits.
pub(super) const MOST_CUBES: usize = 4;
pub(super) const LONGEST_NAME: usize = 24;

pub(crate) type Name = Rc<str>;
pub(crate) type Data = Vec<[Name; 6]>;
