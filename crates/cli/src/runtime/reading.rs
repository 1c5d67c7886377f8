//! Telling the user how a list of pieces was read.

use std::io::{self, IsTerminal, Write};

use rotamatch_io::{Diagnostic, Ignored, counted, listed, printable};

use super::output;

/// A note names this many things that were not read. JSON has them all.
const MOST_NAMED: usize = 8;

pub(crate) fn note_assumptions(phrases: &[String]) {
    if !phrases.is_empty() {
        let phrases = phrases.join("; ");
        output::note(format_args!(
            "assuming {phrases}\n  `--clean` prints the puzzle as it was read, with every rule stated"
        ));
    }
}

/// The first of the things that were not read, in words.
pub(crate) fn named(ignored: &[Ignored]) -> String {
    let mut names: Vec<String> = ignored.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    if ignored.len() > names.len() {
        names.push(format!("{} more", ignored.len() - names.len()));
    }
    listed(names)
}

pub(crate) fn note_ignored(ignored: &[Ignored]) {
    if !ignored.is_empty() {
        output::note(format_args!("not read: {}", named(ignored)));
    }
}

pub(crate) fn warn(warnings: &[Diagnostic], file_name: &str) {
    for warning in warnings {
        output::warning(warning.in_file(file_name));
    }
}

/// Prints a clean `file`, which has this number of comments with data that was `left_over`.
pub(crate) fn print_clean(file: &str, left_over: usize) -> io::Result<()> {
    // A file gets the labels as they are, but a terminal must not act on them.
    if io::stdout().is_terminal() {
        let shown: String = file.lines().map(|line| format!("{}\n", printable(line))).collect();
        output::Stdout.write_all(shown.as_bytes())?;
    } else {
        output::Stdout.write_all(file.as_bytes())?;
    }
    if left_over > 0 {
        let comments = counted(left_over, "comment");
        output::note(format_args!(
            "data that was not understood stands in {comments}, and is no part of this puzzle"
        ));
    }
    Ok(())
}
