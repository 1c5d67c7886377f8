//! Telling the user what the reader of a puzzle file guessed, and what else it could have meant.

use rotamatch_io::tiles::{Assumption, Document, Rule};
use rotamatch_io::{listed, printable};

use crate::runtime::output;

fn flags(rules: &[Rule]) -> String {
    let flag = |rule: &Rule| {
        let value = rule.value();
        let is_plain = value.chars().all(|c| c.is_alphanumeric() || ",:".contains(c));
        let quoted = shlex::try_quote(&value).ok().filter(|_| !is_plain);
        let gap = if value.starts_with('-') { '=' } else { ' ' };
        format!("--{}{gap}{}", rule.key(), printable(quoted.as_deref().unwrap_or(&value)))
    };
    format!("`{}`", Vec::from_iter(rules.iter().map(flag)).join(" "))
}

pub(crate) fn announce(document: &Document, name: &str) {
    if !document.assumed().is_empty() {
        let rules = document.assumed().iter().filter_map(Assumption::rule);
        let pins = match listed(rules.map(|rule| format!("`{rule}`"))) {
            lines if lines.is_empty() => lines,
            lines => format!("\n  to pin that, add {lines} to the file"),
        };
        output::note(format_args!("assuming {}{pins}", document.assumptions().join("; ")));
    }
    for rival in document.rivals() {
        let flag = flags(rival.rule().as_slice());
        output::note(format_args!("the file could also mean {rival}; for that, pass {flag}"));
    }
    document.warnings().iter().for_each(|warning| output::warning(warning.in_file(name)));
}

/// After a "no solution" that rests on guesses: says so, and which other ones would solve.
pub(crate) fn doubt(leads: &[Vec<Rule>]) {
    let readings: Vec<String> = leads.iter().map(|rules| flags(rules)).collect();
    let others = match readings[..] {
        [] => String::new(),
        _ => format!("; there is a solution with {}", readings.join(", and with ")),
    };
    output::note(format_args!("this verdict rests on what was assumed{others}"));
}
