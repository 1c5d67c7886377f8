//! A case with its names, as it is generated and shrunk.

use std::rc::Rc;

use rotamatch_core::cubes::Cube;

/// The judge's limits.
pub(super) const MOST_CUBES: usize = 4;
pub(super) const LONGEST_NAME: usize = 24;

pub(crate) type Name = Rc<str>;
pub(crate) type Data = Vec<[Name; 6]>;

/// The cubes with a number for each name, and one for all that are `same`.
pub(super) fn numbered(case: &Data, same: impl Fn(&str, &str) -> bool) -> Vec<Cube> {
    let names = case.as_flattened();
    let number = |name: &Name| names.iter().take_while(|other| !same(other, name)).count() as u32;
    case.iter().map(|cube| cube.each_ref().map(number)).collect()
}
