//! Colours for names: a known name gets its own, and the rest get ones far from all others. Where
//! another hue would mislead, hatching tells names apart.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;

use super::colour_names::colour_called;
use crate::text::token;

/// What an area is filled with. It prints as the value of SVG's `fill`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Paint {
    pub(super) rgb: [u8; 3],
    /// One of the [`HATCHINGS`], from 1, or 0 for none.
    hatching: u8,
}

/// There are four directions, each with its lines close or wide apart.
const HATCHINGS: u8 = 8;

/// What the name of a hatched paint starts with in SVG. The hatching and the colour follow.
const HATCHED: &str = "url(#h";

/// For names that may be colours, but none that is known.
const NEUTRALS: [u32; 3] = [0xe8e8e8, 0xc4c4c4, 0xa0a0a0];

/// Known colours nearer than this, squared, look alike on paper.
const ALIKE_ON_PAPER: u32 = 9 * 42 * 42;

const BORDER_GREY: Paint = Paint::plain(0x808080);

/// The first choices, which stay apart for most kinds of colour vision (Okabe and Ito's set).
const FAVOURITES: [u32; 7] = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7];

/// Colours nearer than this, squared, could be taken for each other.
const TOO_NEAR: u32 = 3 * 90 * 90;

const WHITE: Paint = Paint::plain(0xffffff);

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
    /// The number of the hatching on it, or 0.
    #[serde(default)]
    pub hatching: u8,
}

impl Swatch {
    /// How `name` is drawn beside the `known` ones. Unless either has a colour in it, it keeps that of
    /// the swatch that it `renames`.
    pub fn new(name: &str, known: &[Self], renames: Option<&Self>) -> Self {
        // A hue that was the former name's own would contradict the new one.
        let may_stay =
            |former: &&Self| mentioned(name).is_none() && mentioned(&former.name).is_none();
        match renames.filter(may_stay) {
            Some(former) => Self { name: name.to_owned(), ..former.clone() },
            None => for_names([name].into_iter(), known)[0].named(name),
        }
    }
}

impl Paint {
    const fn plain(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { rgb: [red, green, blue], hatching: 0 }
    }

    fn of(rgb: [u8; 3]) -> Self {
        Self { rgb, hatching: 0 }
    }

    fn code(self) -> String {
        format!("{:02x}{:02x}{:02x}", self.rgb[0], self.rgb[1], self.rgb[2])
    }

    pub(crate) fn named(self, name: impl Into<String>) -> Swatch {
        Swatch {
            name: name.into(),
            fill: format!("#{}", self.code()),
            ink: self.ink().to_owned(),
            hatching: self.hatching,
        }
    }

    /// Whether black reads better on it than white.
    pub(crate) fn is_light(self) -> bool {
        let [red, green, blue] = self.rgb.map(|channel| u32::from(channel).pow(2));
        21 * red + 72 * green + 7 * blue > 100 * 116 * 116
    }

    pub(crate) fn ink(self) -> &'static str {
        if self.is_light() { "#000" } else { "#fff" }
    }

    /// A colour that is still like this one, and the less so the higher `degree`, up to 3.
    fn shaded(self, degree: u8) -> Self {
        let towards = if self.is_light() { 0 } else { 255 };
        Self::of(self.rgb.map(|channel| {
            (i32::from(channel) + (towards - i32::from(channel)) * i32::from(degree) / 5) as u8
        }))
    }

    fn distance(self, other: Self) -> u32 {
        (0..3)
            .map(|at| [3, 4, 2][at] * u32::from(self.rgb[at].abs_diff(other.rgb[at])).pow(2))
            .sum()
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hatching {
            0 => write!(f, "#{}", self.code()),
            hatching => write!(f, "{HATCHED}{hatching}{})", self.code()),
        }
    }
}

/// The definitions of the hatched paints that `svg` uses.
pub(super) fn patterns(svg: &str) -> String {
    let used = svg
        .split(&format!(r#"fill="{HATCHED}"#))
        .skip(1)
        .filter_map(|rest| rest.get(..7))
        .collect::<BTreeSet<_>>();
    let pattern = |name: &str| {
        let (hatching, code) = name.split_at_checked(1)?;
        let hatching: u32 = hatching.parse().ok()?;
        let pitch = if hatching > 4 { 14 } else { 7 };
        let angle = 45 * hatching;
        Some(format!(
            r##"<pattern id="h{name}" width="{pitch}" height="{pitch}" patternUnits="userSpaceOnUse" patternTransform="rotate({angle})"><rect width="{pitch}" height="{pitch}" fill="#{code}"/><rect width="{pitch}" height="1.6" fill="#808080" opacity="0.5"/></pattern>
"##
        ))
    };
    used.into_iter().filter_map(pattern).collect()
}

/// A colour's name, with or without hyphens, or a hexadecimal colour.
fn known(name: &str) -> Option<Paint> {
    let name = name.replace(['-', '_', ' '], "").to_lowercase();
    if let Some(code) = colour_called(&name) {
        return Some(Paint::plain(code));
    }
    // The parser also takes bare digits, and words such as `face`, for hexadecimal.
    let is_word = name.bytes().all(|byte| byte.is_ascii_lowercase())
        && !name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_colour = token::hex_colour_digits(&name).is_some() || is_word && name != "transparent";
    if !is_colour {
        return None;
    }
    let [red, green, blue, _] = csscolorparser::parse(&name).ok()?.to_rgba8();
    Some(Paint::of([red, green, blue]))
}

/// The colour that some of the words of `name` spell, as many as can be: `dark red head`.
fn mentioned(name: &str) -> Option<Paint> {
    let words: Vec<&str> = name
        .split(|c: char| c.is_ascii() && !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    known(name).or_else(|| {
        (1..=3).rev().find_map(|length| words.windows(length).find_map(|run| known(&run.concat())))
    })
}

/// Gives a colour to each name that has none yet.
fn complete(fixed: Vec<Option<Paint>>) -> Vec<Paint> {
    let favourites = FAVOURITES.map(Paint::plain);
    let grid = (0..125u8)
        .map(|code| Paint::of([code / 25, code / 5 % 5, code % 5].map(|level| 48 + 48 * level)));
    let mut offers: Vec<(Paint, u32)> =
        favourites.into_iter().chain(grid).map(|colour| (colour, u32::MAX)).collect();
    let take = |offers: &mut [(Paint, u32)], taken: Paint| {
        for (colour, gap) in offers {
            *gap = colour.distance(taken).min(*gap);
        }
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
    /// A printer blurs shades, so colours that are nearly one get hatchings.
    Paper,
    LowInk,
}

/// Which names could be the names of colours, and so get no hue at random.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    /// They are colours, so every word could.
    Colours,
    /// They may be anything, so a word could only if another of them is a known colour.
    Labels,
}

/// Numbers and letters suggest no colour, so any will do for them.
fn is_word(name: &str) -> bool {
    name.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>() > 2
}

/// A colour for each group of names: the one that a name spells, and grey for the `border`'s group.
pub(crate) fn for_groups(
    groups: &[Vec<&str>],
    border: Option<&str>,
    subject: Subject,
    medium: Medium,
) -> Vec<Paint> {
    let kept = match medium {
        Medium::Screen(kept) => kept,
        Medium::Paper => &[],
        Medium::LowInk => return vec![WHITE; groups.len()],
    };
    let is_on_paper = matches!(medium, Medium::Paper);
    let kept: HashMap<&str, Paint> = kept
        .iter()
        .filter_map(|swatch| {
            Some((
                &*swatch.name,
                Paint { hatching: swatch.hatching.min(HATCHINGS), ..known(&swatch.fill)? },
            ))
        })
        .collect();
    let mut taken: HashSet<Paint> = HashSet::new();
    // Two labels that shared a colour as halves may no longer be a pair.
    let keeps = |group: &Vec<&str>| {
        group.iter().find_map(|name| kept.get(name).copied()).filter(|&colour| taken.insert(colour))
    };
    let mut fixed: Vec<_> = groups.iter().map(keeps).collect();
    taken.extend(kept.values());
    // `blue` has the first claim, before `blue jay`.
    for spelled in [known, mentioned] {
        for (group, fixed) in groups.iter().zip(&mut fixed).filter(|(_, fixed)| fixed.is_none()) {
            let shades = |colour: Paint| {
                if !is_on_paper {
                    let shade = (0..4)
                        .map(|degree| colour.shaded(degree))
                        .find(|&shade| taken.insert(shade));
                    return shade.or(Some(colour));
                }
                let hatched = |hatching: u8| Paint { hatching, ..colour };
                let is_apart = |own: &Paint| {
                    taken.iter().all(|other| {
                        other.hatching != own.hatching || other.distance(*own) > ALIKE_ON_PAPER
                    })
                };
                let apart = (0..=HATCHINGS).map(hatched).find(is_apart).unwrap_or(colour);
                taken.insert(apart);
                Some(apart)
            };
            *fixed = group.iter().find_map(|name| spelled(name)).and_then(shades);
        }
    }
    if let Some(at) =
        groups.iter().position(|group| border.is_some_and(|border| group.contains(&border)))
    {
        fixed[at].get_or_insert(BORDER_GREY);
    }
    if subject == Subject::Colours
        || is_on_paper && groups.iter().flatten().any(|name| known(name).is_some())
    {
        let all = NEUTRALS.into_iter().flat_map(|code| {
            (1..=HATCHINGS).map(move |hatching| Paint { hatching, ..Paint::plain(code) })
        });
        let mut neutrals =
            all.clone().filter(|neutral| !taken.contains(neutral)).chain(all.cycle());
        for (group, fixed) in groups.iter().zip(&mut fixed) {
            if fixed.is_none() && group.iter().all(|name| is_word(name)) {
                *fixed = neutrals.next();
            }
        }
    }
    let mut colours = complete(fixed.into_iter().chain(kept.into_values().map(Some)).collect());
    colours.truncate(groups.len());
    colours
}

/// A colour for each face's name. If all are initials such as `R` and `G`, they get what those stand for.
pub(crate) fn for_faces<'a>(names: impl Iterator<Item = &'a str>, medium: Medium) -> Vec<Paint> {
    const WORDS: [&str; 7] = ["red", "green", "blue", "yellow", "white", "orange", "purple"];
    let names: Vec<_> = names.into_iter().collect();
    let word = |name: &&str| WORDS.into_iter().find(|word| word[..1].eq_ignore_ascii_case(name));
    let are_initials = names.len() > 1 && names.iter().all(|name| word(name).is_some());
    let groups = names
        .iter()
        .map(|name| [*name].into_iter().chain(word(name).filter(|_| are_initials)).collect());
    for_groups(&groups.into_iter().collect::<Vec<_>>(), None, Subject::Colours, medium)
}

pub(crate) fn for_names<'a>(names: impl Iterator<Item = &'a str>, kept: &[Swatch]) -> Vec<Paint> {
    for_faces(names, Medium::Screen(kept))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colour_names_are_known() {
        assert_eq!(known("Light-Sky-Blue"), Some(Paint::of([135, 206, 250])));
        assert_eq!(known("#FF8000"), Some(Paint::of([255, 128, 0])));
        assert_eq!(mentioned("red head"), Some(Paint::of([255, 0, 0])));
        assert_eq!(mentioned("tail/Dark_Red"), Some(Paint::of([139, 0, 0])));
        for name in ["123", "face", "zaffre", "transparent", "rgb(1,2,3)", "#12"] {
            assert_eq!(known(name), None, "{name}");
        }
    }

    #[test]
    fn a_name_keeps_its_colour_and_shares_it_with_no_other() {
        let first = for_names(["chrome-yellow", "yellow", "zaffre"].into_iter(), &[]);
        assert_eq!(first[..2], [Paint::of([204, 204, 0]), Paint::of([255, 255, 0])]);
        let later = for_names(["lime", "ash", "zaffre"].into_iter(), &[first[2].named("zaffre")]);
        assert!(later[2] == first[2] && later[1] != first[2]);
    }

    #[test]
    fn a_word_gets_the_colour_that_it_names_or_none() {
        let names = ["lemon", "scarlet", "vert", "BLEU", "红色", "🟡", "zaffre", "glaucous"];
        let paints = for_names(names.into_iter(), &[]);
        let codes = [0xfff44f, 0xff2400, 0x008000, 0x0000ff, 0xff0000, 0xffff00];
        assert_eq!(paints[..6], codes.map(Paint::plain));
        assert_eq!([paints[6].rgb, paints[7].rgb], [[0xe8; 3]; 2]);
        assert_eq!([paints[6].hatching, paints[7].hatching], [1, 2]);
    }

    #[test]
    fn colours_that_are_nearly_one_are_hatched_on_paper() {
        for names in [["white", "snow", "ivory"], ["salmon", "coral", "tomato"]] {
            let paints =
                for_groups(&names.map(|name| vec![name]), None, Subject::Labels, Medium::Paper);
            let hatchings: Vec<u8> = paints.iter().map(|paint| paint.hatching).collect();
            assert_eq!(hatchings, [0, 1, 2], "{names:?}");
            assert_eq!(paints[1].rgb, known(names[1]).unwrap().rgb);
            assert_eq!(
                patterns(&format!(r#"<a fill="{}"/>"#, paints[2])).matches("<pattern").count(),
                1
            );
        }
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
