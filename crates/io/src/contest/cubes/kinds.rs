//! The kinds of generated Colored Cubes cases: the cubes from `core`, and names for their colours.

use rotamatch_core::Random;
use rotamatch_core::cubes::{self, Cube, Pattern};

use super::data::{Data, LONGEST_NAME, MOST_CUBES, Name};
use crate::contest::statement::{Kind, Recipe};
use crate::cubes::read;
use crate::words::letters;

const EVERYDAY: [&str; 24] = [
    "red",
    "green",
    "blue",
    "yellow",
    "cyan",
    "magenta",
    "white",
    "black",
    "gray",
    "orange",
    "purple",
    "pink",
    "brown",
    "lime",
    "navy",
    "teal",
    "olive",
    "gold",
    "silver",
    "violet",
    "sky-blue",
    "dark-red",
    "sea-green",
    "light-gray",
];

macro_rules! kind {
    ($name:literal, $about:literal, $share:literal, $suits:expr, $make:expr) => {
        Kind { name: $name, about: $about, share: $share, suits: $suits, make: $make }
    };
}

pub(super) const KINDS: &[Kind<Data>] = &[
    kind!(
        "random",
        "random faces, from 1 to 24 colours",
        2,
        |recipe| allows(recipe, 1, 1),
        |_, recipe, random| { everyday(random_cubes(recipe, random), random) }
    ),
    kind!(
        "alike",
        "all alike, but turned",
        1,
        |recipe| allows(recipe, 1, 1),
        |_, recipe, random| { patterned(Pattern::Alike, recipe, random) }
    ),
    kind!(
        "mirror",
        "mirror images of one cube",
        1,
        |recipe| allows(recipe, 2, 6),
        |_, recipe, random| { patterned(Pattern::Mirrored, recipe, random) }
    ),
    kind!(
        "hidden-target",
        "the best target is none of the cubes",
        1,
        |recipe| allows(recipe, 3, 6),
        |_, recipe, random| { patterned(Pattern::HiddenTarget, recipe, random) }
    ),
    kind!(
        "greedy-trap",
        "aligning the cubes one by one is not enough",
        1,
        allows_trap,
        |_, recipe, random| { patterned(Pattern::GreedyTrap, recipe, random) }
    ),
    kind!(
        "rotations",
        "cases that need each of the 24 rotations in turn",
        3,
        |recipe| allows(recipe, 2, 6),
        |made, recipe, random| {
            let count = recipe.cubes.unwrap_or(MOST_CUBES);
            everyday(
                cubes::generate(
                    Pattern::Turned(made % 24 * (count - 1)),
                    count,
                    recipe.colours.unwrap_or(6),
                    random,
                ),
                random,
            )
        }
    ),
    kind!(
        "one-cube",
        "a single cube",
        1,
        |recipe| allows(recipe, 1, 1) && recipe.cubes.unwrap_or(1) == 1,
        |_, recipe, random| {
            everyday(random_cubes(&Recipe { cubes: Some(1), ..recipe.clone() }, random), random)
        }
    ),
    kind!(
        "all-different",
        "no colour twice: 24 colours on four cubes",
        1,
        allows_all_different,
        |_, recipe, random| {
            let count = recipe.cubes.unwrap_or(MOST_CUBES) as u32;
            everyday(
                (0..count).map(|cube| [0, 1, 2, 3, 4, 5].map(|face| 6 * cube + face)).collect(),
                random,
            )
        }
    ),
    kind!(
        "long-names",
        "names of 24 characters that differ only at the end",
        1,
        |recipe| allows(recipe, 1, 1),
        |_, recipe, random| {
            let stem = format!("{}-{}", word(11, random), word(12, random));
            let name = |colour| {
                format!("{}{}", &stem[..LONGEST_NAME - letters(colour).len()], letters(colour))
            };
            // Endings of two lengths could otherwise make one name.
            named(&random_cubes(recipe, random), |colour| {
                name(if recipe.colours > Some(26) { colour + FIVE_LETTERS } else { colour })
            })
        }
    ),
    kind!(
        "near-names",
        "all names differ, but only in one letter or in the order of letters",
        1,
        |recipe| allows(recipe, 2, 1)
            && recipe.cubes <= Some(MOST_CUBES)
            && allows_all_different(recipe),
        |made, recipe, random| {
            let count = recipe.cubes.unwrap_or(MOST_CUBES) as u32;
            // Any two names that a program takes for one make the answer too low, if they are on two cubes.
            let cubes: Vec<_> =
                (0..count).map(|cube| [0, 1, 2, 3, 4, 5].map(|face| face * count + cube)).collect();
            let mut letters: Vec<_> = ('a'..='z').collect();
            random.shuffle(&mut letters);
            named(&cubes, |colour| near_name(&letters, made, colour))
        }
    ),
    kind!(
        "prefixes",
        "names that are the start of other names",
        1,
        |recipe| allows(recipe, 1, 1),
        |_, recipe, random| {
            let stem = word(16, random);
            let name = |colour: usize| match colour.checked_sub(stem.len()) {
                None => stem[..=colour].to_owned(),
                Some(beyond) => format!("{stem}-{}", letters(beyond)),
            };
            named(&random_cubes(recipe, random), name)
        }
    ),
    kind!(
        "fresh-names",
        "names that no earlier case had",
        1,
        |recipe| allows(recipe, 1, 1),
        |made, recipe, random| {
            let many = Recipe {
                cubes: recipe.cubes.or(Some(MOST_CUBES)),
                colours: recipe.colours.or(Some(18)),
                kinds: Vec::new(),
            };
            named(&random_cubes(&many, random), |colour| {
                format!("{}-new-{}", letters(made), letters(colour))
            })
        }
    ),
];

/// One of 24 names of the longest length, made of 26 different `letters`. Each `round` has another
/// weakness of home-made hashes in mind.
fn near_name(letters: &[char], round: usize, colour: usize) -> String {
    let mut name = letters[..LONGEST_NAME].to_vec();
    match round % 4 {
        // A hash that shifts loses the start.
        0 => name[0] = letters[colour],
        // A sum loses the order.
        1 => name.rotate_left(colour),
        // One that looks at a few places loses the others.
        2 if colour > 0 => name[(colour + round / 4) % LONGEST_NAME] = letters[LONGEST_NAME],
        // One for letters loses the hyphens.
        3 => {
            name[0] = letters[LONGEST_NAME + colour / 12];
            name.pop();
            name.insert(1 + colour % 12, '-');
        }
        _ => {}
    }
    String::from_iter(name)
}

/// The index of `aaaaa`.
const FIVE_LETTERS: usize = 26 + 26 * 26 + 26 * 26 * 26 + 26 * 26 * 26 * 26;

/// Whether the recipe is within the parser's limits, and leaves room for this much.
fn allows(recipe: &Recipe, cubes: usize, colours: usize) -> bool {
    recipe.cubes.is_none_or(|count| (cubes..=read::MOST_CUBES).contains(&count))
        && recipe.colours.is_none_or(|count| (colours..=6 * read::MOST_CUBES).contains(&count))
}

fn allows_trap(recipe: &Recipe) -> bool {
    allows(recipe, 3, 4) && recipe.cubes <= Some(MOST_CUBES)
}

fn allows_all_different(recipe: &Recipe) -> bool {
    allows(recipe, 1, recipe.cubes.unwrap_or(MOST_CUBES).saturating_mul(6))
}

fn random_cubes(recipe: &Recipe, random: &mut Random) -> Vec<Cube> {
    let count = recipe.cubes.unwrap_or_else(|| random.pick(&[2, 3, 4, 4]));
    let colours =
        recipe.colours.unwrap_or_else(|| random.pick(&[1, 2, 3, 3, 4, 4, 5, 6, 6, 8, 12, 24]));
    cubes::generate(Pattern::Random, count, colours, random)
}

fn patterned(pattern: Pattern, recipe: &Recipe, random: &mut Random) -> Data {
    let count = recipe.cubes.unwrap_or_else(|| random.between(3, MOST_CUBES));
    let colours = recipe.colours.unwrap_or_else(|| random.between(6, 9));
    everyday(cubes::generate(pattern, count, colours, random), random)
}

fn word(length: usize, random: &mut Random) -> String {
    (0..length).map(|_| letters(random.below(26))).collect()
}

pub(super) fn named(cubes: &[Cube], name: impl Fn(usize) -> String) -> Data {
    let mut names = std::collections::HashMap::new();
    cubes
        .iter()
        .map(|cube| {
            cube.map(|colour| {
                names.entry(colour).or_insert_with(|| Name::from(name(colour as usize))).clone()
            })
        })
        .collect()
}

/// `count` cubes on which no colour repeats, with names of one length that no other `family` has.
pub(crate) fn all_different(count: usize, family: usize) -> Data {
    let cubes: Vec<Cube> =
        (0..count).map(|cube| std::array::from_fn(|face| (6 * cube + face) as u32)).collect();
    named(&cubes, |colour| letters(FIVE_LETTERS + 6 * MOST_CUBES * family + colour))
}

fn everyday(cubes: Vec<Cube>, random: &mut Random) -> Data {
    let mut names = EVERYDAY;
    random.shuffle(&mut names);
    named(&cubes, |colour| {
        names.get(colour).map_or_else(
            || format!("shade-{}", letters(colour - names.len())),
            |&name| name.to_owned(),
        )
    })
}
