//! Telling the user what the reader of a puzzle file guessed, and what else it could have meant.

use rotamatch_io::listed;
use rotamatch_io::tiles::{Document, Guess, Rule};

use crate::runtime::input::flag;
use crate::runtime::{output, reading};

fn lines<'a>(rules: impl IntoIterator<Item = &'a Rule>) -> String {
    listed(rules.into_iter().map(|rule| format!("`{rule}`")))
}

/// How to ask for `rules`: by flags, unless there are none for them.
fn asking(rules: &[Rule]) -> String {
    match rules {
        [Rule::Pair(..), ..] => format!("the lines {}", lines(rules)),
        _ => format!(
            "`{}`",
            rules.iter().map(|rule| flag(rule.key(), &rule.value())).collect::<Vec<_>>().join(" ")
        ),
    }
}

pub(crate) fn announce(document: &Document, name: &str) {
    let phrases: Vec<String> = document.assumed().into_iter().map(|guess| guess.phrase).collect();
    reading::note_assumptions(&phrases);
    reading::note_ignored(document.ignored());
    for Guess { phrase, rule, .. } in document.rivals() {
        output::note(format_args!(
            "the file could also mean {phrase}; for that, pass {}",
            asking(rule.as_slice())
        ));
    }
    reading::warn(document.warnings(), name);
}

/// After a "no solution" that rests on guesses: says so, and which other ones would solve.
pub(crate) fn doubt(leads: &[Vec<Rule>]) {
    let mut text = "this verdict rests on what was assumed".to_owned();
    for rules in leads.iter() {
        text += &format!("\n  there is a solution with {}", asking(rules));
    }
    if leads.iter().flatten().any(|rule| matches!(rule, Rule::Sides(_))) {
        text +=
            "\n  orders that swap left and right give mirror images, and only one is your puzzle";
    }
    output::note(text);
}
