//! The kinds of file that are written, and how each is known again.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use rotamatch_io::contest::{Problem, Verdict};

/// Every kind but judge input shows itself within this many bytes.
const HEAD_BYTES: u64 = 4 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Drawing,
    /// One board or one count, in JSON.
    Saved,
    /// A checker's verdict.
    Report,
    /// What `stress` saves.
    FailingInput(Problem),
    /// A test's input or answer. A hand-made one looks like a generated one, so none is replaced.
    Test,
    /// testlib's log of a validator, which is empty.
    Overview,
}

impl Kind {
    /// Whether the file at `path` is of this kind.
    pub(super) fn is_in(self, path: &Path) -> bool {
        let Ok(file) = File::open(path) else { return false };
        let head = |file: File| {
            let mut bytes = Vec::new();
            let _ = file.take(HEAD_BYTES).read_to_end(&mut bytes);
            String::from_utf8_lossy(&bytes).into_owned()
        };
        match self {
            Self::Drawing => is_svg(&head(file)),
            Self::Saved => {
                let text = head(file);
                let is_board =
                    text.starts_with(r#"{"status":"#) && text.contains(r#""placements":"#);
                (is_board || text.starts_with(r#"{"pictures":"#)) && text.lines().count() == 1
            }
            Self::Report => Verdict::is_report(&head(file)),
            Self::FailingInput(problem) => problem.validate(file).is_ok(),
            Self::Test | Self::Overview => false,
        }
    }

    /// Why a file for which [`is_in`](Self::is_in) fails is kept.
    pub(super) fn objection(self) -> &'static str {
        match self {
            Self::Drawing => "it exists, and is no drawing",
            Self::Saved => "it exists, and is no saved board or count",
            Self::Report => "it exists, and is no checker's report",
            Self::FailingInput(_) => "it exists, and is no input that `stress` could have saved",
            Self::Test => "a test of that name exists",
            Self::Overview => "it exists, and is not empty",
        }
    }
}

/// Whether the first element, after any declarations and comments, is `svg`.
fn is_svg(text: &str) -> bool {
    let mut tags = text.trim_start_matches('\u{feff}').trim_start().split('<');
    tags.next() == Some("")
        && tags.find(|tag| !tag.starts_with(['?', '!'])).is_some_and(|tag| tag.starts_with("svg"))
}
