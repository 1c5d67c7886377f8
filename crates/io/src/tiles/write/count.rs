//! Counts as text.

use std::io::{self, Write};

use rotamatch_core::tiles::Count;

use super::reasons::write_reasons;
use crate::tiles::document::Document;

/// Both counts, marked if there may be more.
pub(in crate::tiles) fn write_count(
    out: &mut impl Write,
    document: &Document,
    count: Count,
) -> io::Result<()> {
    write_figures(out, [count.pictures, count.distinct].map(u128::from), count.complete)?;
    if count.distinct == 0 { write_reasons(out, document) } else { Ok(()) }
}

pub(in crate::tiles) fn write_figures(
    out: &mut impl Write,
    [pictures, distinct]: [u128; 2],
    complete: bool,
) -> io::Result<()> {
    let mark = if complete { "" } else { " or more (incomplete)" };
    writeln!(out, "pictures: {pictures}{mark}\ndistinct: {distinct}{mark}")
}
