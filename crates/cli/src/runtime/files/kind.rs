//! The kinds of file that are written, and how each is known again.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rotamatch_io::contest::{Problem, Verdict};
use rotamatch_io::is_untouched_drawing;

use crate::runtime::output::name_of;

/// No drawing, saved file or report is longer.
const MOST_BYTES: u64 = 64 << 20;

/// Endings of picture formats that are not SVG.
const OTHER_PICTURES: [&str; 14] = [
    "pdf", "png", "dxf", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff", "eps", "ps", "dwg",
    "svgz",
];

/// Endings of the answer that belongs to a test.
const ANSWERS: [&str; 3] = ["ans", "out", "a"];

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

/// The answer file beside the test at `path`, if there is one.
pub(crate) fn answer_beside(path: &Path) -> Option<PathBuf> {
    // Polygon adds its ending to the whole name, and the other judges replace the test's own.
    let names = |ending: &str| [path.with_extension(ending), path.with_added_extension(ending)];
    ANSWERS.into_iter().flat_map(names).find(|answer| answer != path && answer.is_file())
}

impl Kind {
    /// Fails if a file of this kind would mislead under the name `path`, whatever is there now.
    pub(super) fn check_name(self, path: &Path) -> Result<()> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match self {
            Self::Drawing if OTHER_PICTURES.contains(&ending.as_str()) => bail!(
                "the drawing is SVG, not {}; name it {}, then open it in a browser and print it to a PDF \
                 at 100%, or convert it with Inkscape",
                ending.to_uppercase(),
                name_of(&path.with_extension("svg"))
            ),
            Self::FailingInput(_) => match answer_beside(path) {
                Some(answer) => bail!(
                    "{} lies beside it, and would no longer be its answer; choose another name",
                    name_of(&answer)
                ),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// Whether other text in the same file would spoil it. A judge may well send a report to its log.
    pub(super) fn stands_alone(self) -> bool {
        !matches!(self, Self::Report | Self::Overview)
    }

    /// Whether the file at `path` is of this kind.
    pub(super) fn is_in(self, path: &Path) -> bool {
        let Ok(file) = File::open(path) else { return false };
        let text_of = |file: File| {
            let mut bytes = Vec::new();
            let _ = file.take(MOST_BYTES).read_to_end(&mut bytes);
            String::from_utf8_lossy(&bytes).into_owned()
        };
        match self {
            Self::Drawing => is_untouched_drawing(&text_of(file)),
            Self::Saved => {
                let text = text_of(file);
                let is_board =
                    text.starts_with(r#"{"status":"#) && text.contains(r#""placements":"#);
                (is_board || text.starts_with(r#"{"pictures":"#)) && text.lines().count() == 1
            }
            Self::Report => Verdict::is_report(&text_of(file)),
            Self::FailingInput(problem) => problem.validate(file).is_ok(),
            Self::Test | Self::Overview => false,
        }
    }

    /// Why a file for which [`is_in`](Self::is_in) fails is kept.
    pub(super) fn objection(self) -> &'static str {
        match self {
            Self::Drawing => "it exists, and is no unchanged drawing of rotamatch's",
            Self::Saved => "it exists, and is no saved board or count",
            Self::Report => "it exists, and is no checker's report",
            Self::FailingInput(_) => "it exists, and is no input that `stress` could have saved",
            Self::Test => "a test of that name exists",
            Self::Overview => "it exists, and is not empty",
        }
    }
}
