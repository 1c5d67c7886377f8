//! The rule for labels.

use std::fmt;
use std::str::FromStr;

/// Which labels fit each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Matching {
    /// Equal labels, in any letter case.
    Same,
    /// `3` and `-3`.
    Sign,
    /// `A` and `a`.
    Case,
    /// A stem with one of two marks: `RH` and `RT`, `cat head` and `cat tail`.
    Halves,
    /// A question and its answer, as the named pairs have them. No other label fits anything, and a label is
    /// exactly as it is spelled.
    Answers,
}

impl Matching {
    const NAMES: [(&str, Self); 5] = [
        ("same", Self::Same),
        ("sign", Self::Sign),
        ("case", Self::Case),
        ("halves", Self::Halves),
        ("answers", Self::Answers),
    ];
}

impl FromStr for Matching {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, matching)| matching).ok_or("same, sign, case, halves or answers")
    }
}

impl fmt::Display for Matching {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].0)
    }
}
