//! Colours for names: a known name gets its own, and the rest get ones far from all others.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::text::token;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rgb(pub(super) [u8; 3]);

const BORDER_GREY: Rgb = Rgb([0x80; 3]);

/// The first choices, which stay apart for most kinds of colour vision (Okabe and Ito's set).
const FAVOURITES: [u32; 7] = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7];

/// Colours nearer than this, squared, could be taken for each other.
const TOO_NEAR: u32 = 3 * 90 * 90;

const WHITE: Rgb = Rgb([0xff; 3]);

/// How a label or a cube's colour is drawn.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Swatch {
    /// What it is called.
    pub name: String,
    /// Its colour, for CSS or SVG.
    pub fill: String,
    /// The colour of text on it.
    pub ink: String,
}

impl Swatch {
    /// How `name` is drawn beside the `known` ones. Unless it has a colour in it, it keeps that of
    /// the swatch that it `renames`.
    pub fn new(name: &str, known: &[Self], renames: Option<&Self>) -> Self {
        match renames.filter(|_| mentioned(name).is_none()) {
            Some(former) => Self { name: name.to_owned(), ..former.clone() },
            None => for_names([name].into_iter(), known)[0].named(name),
        }
    }
}

impl Rgb {
    pub(crate) fn named(self, name: impl Into<String>) -> Swatch {
        Swatch { name: name.into(), fill: self.to_string(), ink: self.ink().to_owned() }
    }

    /// Whether black reads better on it than white.
    pub(crate) fn is_light(self) -> bool {
        let [red, green, blue] = self.0.map(|channel| u32::from(channel).pow(2));
        21 * red + 72 * green + 7 * blue > 100 * 116 * 116
    }

    pub(crate) fn ink(self) -> &'static str {
        if self.is_light() { "#000" } else { "#fff" }
    }

    /// A colour that is still like this one, and the less so the higher `degree`, up to 3.
    fn shaded(self, degree: u8) -> Self {
        let towards = if self.is_light() { 0 } else { 255 };
        Self(self.0.map(|channel| {
            (i32::from(channel) + (towards - i32::from(channel)) * i32::from(degree) / 5) as u8
        }))
    }

    fn distance(self, other: Self) -> u32 {
        (0..3).map(|at| [3, 4, 2][at] * u32::from(self.0[at].abs_diff(other.0[at])).pow(2)).sum()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

/// A CSS name, with or without hyphens, or a hexadecimal colour.
fn known(name: &str) -> Option<Rgb> {
    let name = name.replace(['-', '_', ' '], "").to_lowercase();
    // The parser also takes bare digits, and words such as `face`, for hexadecimal.
    let is_word = name.bytes().all(|byte| byte.is_ascii_lowercase())
        && !name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_colour = token::hex_colour_digits(&name).is_some() || is_word && name != "transparent";
    if !is_colour {
        return None;
    }
    let [red, green, blue, _] = csscolorparser::parse(&name).ok()?.to_rgba8();
    Some(Rgb([red, green, blue]))
}

/// The colour that some of the words of `name` spell, as many as can be: `dark red head`.
fn mentioned(name: &str) -> Option<Rgb> {
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    known(name).or_else(|| {
        (1..=3).rev().find_map(|length| words.windows(length).find_map(|run| known(&run.concat())))
    })
}

/// Gives a colour to each name that has none yet.
fn complete(fixed: Vec<Option<Rgb>>) -> Vec<Rgb> {
    let favourites = FAVOURITES.map(|code| Rgb([16, 8, 0].map(|shift| (code >> shift) as u8)));
    let grid = (0..125u8)
        .map(|code| Rgb([code / 25, code / 5 % 5, code % 5].map(|level| 48 + 48 * level)));
    let mut offers: Vec<(Rgb, u32)> =
        favourites.into_iter().chain(grid).map(|colour| (colour, u32::MAX)).collect();
    let take = |offers: &mut [(Rgb, u32)], taken: Rgb| {
        offers.iter_mut().for_each(|(colour, gap)| *gap = colour.distance(taken).min(*gap))
    };
    for &colour in fixed.iter().flatten() {
        take(&mut offers, colour);
    }
    let clear: Vec<bool> =
        offers[..FAVOURITES.len()].iter().map(|offer| offer.1 > TOO_NEAR / 2).collect();

    let mut turn = 0;
    let mut next = || {
        let favourite = (0..FAVOURITES.len()).find(|&at| clear[at] && offers[at].1 > 0);
        let farthest =
            (0..offers.len()).max_by_key(|&at| offers[at].1).filter(|&at| offers[at].1 > 0);
        turn += 1;
        let colour = offers[favourite.or(farthest).unwrap_or(turn * 47 % offers.len())].0;
        take(&mut offers, colour);
        colour
    };
    fixed.into_iter().map(|colour| colour.unwrap_or_else(&mut next)).collect()
}

/// What colours are for.
#[derive(Clone, Copy)]
pub(crate) enum Medium<'a> {
    /// The names of these swatches keep their colours. A colour that several names spell is shaded.
    Screen(&'a [Swatch]),
    /// A printer blurs shades, so only the first name gets a colour that several spell.
    Paper,
    LowInk,
}

/// A colour for each group of names: the one that a name spells, and grey for the `border`'s group.
pub(crate) fn for_groups(groups: &[Vec<&str>], border: Option<&str>, medium: Medium) -> Vec<Rgb> {
    let (kept, degrees) = match medium {
        Medium::Screen(kept) => (kept, 0..4),
        Medium::Paper => (&[][..], 0..1),
        Medium::LowInk => return vec![WHITE; groups.len()],
    };
    let kept: HashMap<&str, Rgb> =
        kept.iter().filter_map(|swatch| Some((&*swatch.name, known(&swatch.fill)?))).collect();
    let mut taken: HashSet<Rgb> = HashSet::new();
    // Two labels that shared a colour as halves may no longer be a pair.
    let keeps = |group: &Vec<&str>| {
        group.iter().find_map(|name| kept.get(name).copied()).filter(|&colour| taken.insert(colour))
    };
    let mut fixed: Vec<_> = groups.iter().map(keeps).collect();
    taken.extend(kept.values());
    // `blue` has the first claim, before `blue jay`.
    for spelled in [known, mentioned] {
        for (group, fixed) in groups.iter().zip(&mut fixed).filter(|(_, fixed)| fixed.is_none()) {
            let shades = |colour: Rgb| {
                degrees
                    .clone()
                    .map(|degree| colour.shaded(degree))
                    .find(|&shade| taken.insert(shade))
            };
            *fixed = group.iter().find_map(|name| spelled(name)).and_then(shades);
        }
    }
    if let Some(at) =
        groups.iter().position(|group| border.is_some_and(|border| group.contains(&border)))
    {
        fixed[at].get_or_insert(BORDER_GREY);
    }
    let mut colours = complete(fixed.into_iter().chain(kept.into_values().map(Some)).collect());
    colours.truncate(groups.len());
    colours
}

/// A colour for each face's name. If all are initials such as `R` and `G`, they get what those stand for.
pub(crate) fn for_faces<'a>(names: impl Iterator<Item = &'a str>, medium: Medium) -> Vec<Rgb> {
    const WORDS: [&str; 7] = ["red", "green", "blue", "yellow", "white", "orange", "purple"];
    let names: Vec<_> = names.into_iter().collect();
    let word = |name: &&str| WORDS.into_iter().find(|word| word[..1].eq_ignore_ascii_case(name));
    let are_initials = names.len() > 1 && names.iter().all(|name| word(name).is_some());
    let groups = names
        .iter()
        .map(|name| [*name].into_iter().chain(word(name).filter(|_| are_initials)).collect());
    for_groups(&groups.into_iter().collect::<Vec<_>>(), None, medium)
}

pub(crate) fn for_names<'a>(names: impl Iterator<Item = &'a str>, kept: &[Swatch]) -> Vec<Rgb> {
    for_faces(names, Medium::Screen(kept))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colour_names_are_known() {
        assert_eq!(known("Light-Sky-Blue"), Some(Rgb([135, 206, 250])));
        assert_eq!(known("#FF8000"), Some(Rgb([255, 128, 0])));
        assert_eq!(mentioned("red head"), Some(Rgb([255, 0, 0])));
        assert_eq!(mentioned("tail/Dark_Red"), Some(Rgb([139, 0, 0])));
        for name in ["123", "face", "lemon", "transparent", "rgb(1,2,3)", "#12"] {
            assert_eq!(known(name), None, "{name}");
        }
    }

    #[test]
    fn a_name_keeps_its_colour_and_shares_it_with_no_other() {
        let first = for_names(["chrome-yellow", "yellow", "lemon"].into_iter(), &[]);
        assert_eq!(first[..2], [Rgb([204, 204, 0]), Rgb([255, 255, 0])]);
        let later = for_names(["lime", "ash", "lemon"].into_iter(), &[first[2].named("lemon")]);
        assert!(later[2] == first[2] && later[1] != first[2]);
    }

    #[test]
    fn the_judges_24_names_get_colours_far_apart() {
        let names: Vec<String> = (0..21).map(|number| number.to_string()).collect();
        let colours =
            for_names(names.iter().map(String::as_str).chain(["orange", "skyblue", "yellow"]), &[]);
        for (at, colour) in colours.iter().enumerate() {
            assert!(
                colours[..at].iter().all(|other| other.distance(*colour) > TOO_NEAR / 2),
                "{colour}"
            );
        }
    }
}
