//! Counts, as text and as JSON.

use std::io::{self, Write};

use rotamatch_core::tiles::Count;
use serde::Serialize;

use super::reasons::{Grounds, write_reasons};
use crate::json::write_json_line;
use crate::tiles::document::Document;

/// Both counts, marked if there may be more.
///
/// # Errors
/// If `out` fails.
pub fn write_count(out: &mut impl Write, document: &Document, count: Count) -> io::Result<()> {
    let mark = if count.complete { "" } else { " or more (incomplete)" };
    writeln!(out, "pictures: {}{mark}\ndistinct: {}{mark}", count.pictures, count.distinct)?;
    if count.distinct == 0 { write_reasons(out, document) } else { Ok(()) }
}

/// Both counts as one line of JSON.
///
/// # Errors
/// If `out` fails.
pub fn write_count_json(out: &mut impl Write, document: &Document, count: Count) -> io::Result<()> {
    #[derive(Serialize)]
    struct CountJson<'a> {
        pictures: u64,
        distinct: u64,
        complete: bool,
        #[serde(flatten)]
        grounds: Option<Grounds<'a>>,
    }
    let grounds = (count.distinct == 0).then(|| Grounds::of(document));
    write_json_line(
        out,
        &CountJson {
            pictures: count.pictures,
            distinct: count.distinct,
            complete: count.complete,
            grounds,
        },
    )
}
