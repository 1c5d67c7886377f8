//! Telling the user what the reader of a puzzle file guessed, and what else it could have meant.

use rotamatch_io::listed;
use rotamatch_io::tiles::{Document, Guess, Rule};

use crate::runtime::input::flag;
use crate::runtime::output;

fn lines<'a>(rules: impl IntoIterator<Item = &'a Rule>) -> String {
    listed(rules.into_iter().map(|rule| format!("`{rule}`")))
}

/// How to ask for `rules`: by flags, unless there are none for them.
fn asking(rules: &[Rule]) -> String {
    match rules {
        [Rule::Pair(..), ..] => format!("the lines {}", lines(rules)),
        _ => format!(
            "`{}`",
            Vec::from_iter(rules.iter().map(|rule| flag(rule.key(), &rule.value()))).join(" ")
        ),
    }
}

pub(crate) fn announce(document: &Document, name: &str) {
    let assumed = document.assumed();
    if !assumed.is_empty() {
        let phrases = Vec::from_iter(assumed.iter().map(|guess| guess.phrase.as_str())).join("; ");
        output::note(format_args!(
            "assuming {phrases}\n  `--clean` prints the puzzle as it was read, with every rule stated"
        ));
    }
    for Guess { phrase, rule, .. } in document.rivals() {
        output::note(format_args!(
            "the file could also mean {phrase}; for that, pass {}",
            asking(rule.as_slice())
        ));
    }
    document.warnings().iter().for_each(|warning| output::warning(warning.in_file(name)));
}

/// After a "no solution" that rests on guesses: says so, and which other ones would solve.
pub(crate) fn doubt(leads: &[Vec<Rule>]) {
    let mut text = "this verdict rests on what was assumed".to_owned();
    leads
        .iter()
        .for_each(|rules| text += &format!("\n  there is a solution with {}", asking(rules)));
    if leads.iter().flatten().any(|rule| matches!(rule, Rule::Sides(_))) {
        text +=
            "\n  orders that swap left and right give mirror images, and only one is your puzzle";
    }
    output::note(text);
}
