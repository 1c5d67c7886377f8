//! Names that say where a side lies: `top`, `top_edge`, `upperLeft`, `N`, `ne` or `edge 2`.

use crate::words::parts_of;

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

/// Of `names`, the places of those that name the 3, 4 or 6 sides of a piece, clockwise from the top.
pub(in crate::tiles) fn places(names: &[impl AsRef<str>]) -> Option<Vec<usize>> {
    let names: Vec<Vec<String>> = names.iter().map(|name| parts_of(name.as_ref())).collect();
    let sorted = |rank: &dyn Fn(&[String]) -> Option<usize>| {
        let mut ranked: Vec<(usize, usize)> =
            (0..names.len()).filter_map(|at| Some((rank(&names[at])?, at))).collect();
        ranked.sort_unstable();
        let is_piece = matches!(ranked.len(), 3 | 4 | 6)
            && ranked.windows(2).all(|pair| pair[0].0 != pair[1].0);
        // A triangle starts at its horizontal side.
        let start = ranked
            .iter()
            .position(|&(rank, _)| ranked.len() == 3 && rank == SOUTH && ranked[0].0 != 0);
        ranked.rotate_left(start.unwrap_or(0));
        is_piece.then(|| ranked.into_iter().map(|(_, at)| at).collect())
    };
    let by_initials =
        || INITIALS.into_iter().find_map(|initials| sorted(&|name| compass_point(name, initials)));
    sorted(&|name| compass_point(name, "")).or_else(by_initials).or_else(|| sorted(&side_number))
}

const SOUTH: usize = 4;

/// From 0 for north to 7 for north-west.
fn compass_point(name: &[String], initials: &str) -> Option<usize> {
    let mut directions = Vec::new();
    for word in name.iter().filter(|word| !NOUNS.contains(&word.as_str())) {
        let mut rest = word.as_str();
        while !rest.is_empty() {
            let spelled =
                (0..4).flat_map(|at| DIRECTIONS[at].iter().rev().map(move |&word| (at, word)));
            let known = spelled.chain((0..initials.len()).map(|at| (at, &initials[at..=at])));
            let (direction, after) =
                known.into_iter().find_map(|(at, word)| Some((at, rest.strip_prefix(word)?)))?;
            directions.push(direction);
            rest = after;
        }
    }
    directions.sort_unstable();
    match directions[..] {
        [only] => Some(2 * only),
        [0, 3] => Some(7),
        [first, second] if first + 1 == second => Some(first + second),
        _ => None,
    }
}

/// `edge 2` and `s3`. These ranks lie beyond the compass points.
fn side_number(name: &[String]) -> Option<usize> {
    let [noun, number] = name else { return None };
    (NOUNS.contains(&noun.as_str()) || ["e", "s"].contains(&noun.as_str()))
        .then_some(8 + usize::from(number.parse::<u8>().ok()?))
}
