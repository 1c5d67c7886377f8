//! Names that say where a side lies: `top`, `top_edge`, `upperLeft`, `N`, `ne` or `edge 2`.

use crate::lists::prose::SideNames;
use crate::words::parts_of;

pub(in crate::tiles) const SIDES: SideNames =
    SideNames { places, side: spelled_out, go_round: true };

/// The words for up, right, down and left.
pub(super) const DIRECTIONS: [&[&str]; 4] = [
    &["top", "up", "upper", "north"],
    &["right", "east"],
    &["bottom", "down", "lower", "base", "south"],
    &["left", "west"],
];

/// The same as initials. The names of one piece all come from one of these, so that `w` is not taken
/// for west beside `top`.
const INITIALS: [&str; 3] = ["nesw", "trbl", "urdl"];

/// Words that only say that a name is that of a side.
const NOUNS: [&str; 8] = ["edge", "side", "colour", "color", "label", "value", "face", "border"];

/// Compass points count clockwise, from 0 for north to 7 for north-west.
const NORTH: usize = 0;
const SOUTH: usize = 4;
const NORTH_WEST: usize = 7;

/// Of `names`, the places of those that name the 3, 4 or 6 sides of a piece, clockwise from the top.
fn places(names: &[&str]) -> Option<Vec<usize>> {
    if names.iter().all(|name| name.is_empty()) {
        return None;
    }
    let names: Vec<Vec<String>> = names.iter().map(|name| parts_of(name)).collect();
    let by_compass = |initials: &str| sorted(&names, |name| compass_point(name, initials));
    by_compass("")
        .or_else(|| INITIALS.into_iter().find_map(by_compass))
        .or_else(|| sorted(&names, side_number))
}

/// The places of the `names` that have a rank, in the order of their ranks, if they make a piece.
fn sorted(names: &[Vec<String>], rank: impl Fn(&[String]) -> Option<usize>) -> Option<Vec<usize>> {
    let mut ranked: Vec<(usize, usize)> =
        names.iter().enumerate().filter_map(|(at, name)| Some((rank(name)?, at))).collect();
    ranked.sort_unstable();
    if !matches!(ranked.len(), 3 | 4 | 6) || ranked.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return None;
    }
    // A triangle starts at its horizontal side.
    if ranked.len() == 3 && ranked[0].0 != NORTH {
        let base = ranked.iter().position(|&(rank, _)| rank == SOUTH);
        ranked.rotate_left(base.unwrap_or(0));
    }
    Some(ranked.into_iter().map(|(_, at)| at).collect())
}

fn spelled_out(word: &str) -> Option<usize> {
    compass_point(&parts_of(word), "")
}

fn compass_point(name: &[String], initials: &str) -> Option<usize> {
    let mut directions = Vec::new();
    for word in name.iter().filter(|word| !NOUNS.contains(&word.as_str())) {
        let mut rest = word.as_str();
        while !rest.is_empty() {
            // `upper` is tried before `up`.
            let spelled =
                (0..4).flat_map(|at| DIRECTIONS[at].iter().rev().map(move |&word| (at, word)));
            let mut known = spelled.chain((0..initials.len()).map(|at| (at, &initials[at..=at])));
            let (direction, after) =
                known.find_map(|(at, word)| Some((at, rest.strip_prefix(word)?)))?;
            directions.push(direction);
            rest = after;
        }
    }
    directions.sort_unstable();
    match directions[..] {
        [only] => Some(2 * only),
        [0, 3] => Some(NORTH_WEST),
        [first, second] if first + 1 == second => Some(first + second),
        _ => None,
    }
}

/// The rank of `edge 2` or `s3`. These ranks lie beyond the compass points.
fn side_number(name: &[String]) -> Option<usize> {
    let [noun, number] = name else { return None };
    let is_side = NOUNS.contains(&noun.as_str()) || noun == "e" || noun == "s";
    let number: u8 = number.parse().ok().filter(|_| is_side)?;
    Some(NORTH_WEST + 1 + usize::from(number))
}
