//! The titles above a judge file's first count, and the counts themselves.

use crate::diagnostic::{Diagnostic, Place};
use crate::text::{Span, Text, token};
use crate::words::{grouped, quoted};

/// The lines of prose that may stand above a file's first count.
#[derive(Default)]
pub(crate) struct Titles {
    first: Option<Place>,
    lines: usize,
}

impl Titles {
    /// A file with more titles than this is no judge file, and is refused before it has all been read.
    const MOST: usize = 100;

    /// Skips the line that starts at `span` as a title, unless there have been too many.
    pub(crate) fn skip(&mut self, text: &mut Text, span: &Span) -> bool {
        if self.lines == Self::MOST {
            return false;
        }
        self.lines += 1;
        self.first.get_or_insert_with(|| text.place(span.clone()));
        text.skip_line();
        true
    }

    /// The fault of a file that ended before its first count.
    pub(crate) fn no_count(&self, text: &Text, what: &str) -> Diagnostic {
        let fault = match &self.first {
            Some(place) => place.fault("the input has no count"),
            None => text.end_place().fault("the input is empty"),
        };
        fault.expected(format!("the number of {what}"))
    }
}

/// The count at `span`, of at most `most` of `what`.
pub(crate) fn count(text: &Text, span: &Span, what: &str, most: u64) -> Result<u64, Diagnostic> {
    let value = text.value(span);
    let message = match token::whole_number(&value) {
        Some(count) if count <= most => return Ok(count),
        Some(_) => format!("the count {} is too large", quoted(&value)),
        None if !token::looks_numeric(&value) => {
            format!("a count is missing: found {}", quoted(&value))
        }
        None if value.starts_with(['-', '−']) => {
            format!("the count {} is negative", quoted(&value))
        }
        None => format!("the count {} is not a whole number", quoted(&value)),
    };
    let limit =
        if most < u32::MAX.into() { format!(", at most {}", grouped(most)) } else { String::new() };
    Err(text.place(span.clone()).fault(message).expected(format!("the number of {what}{limit}")))
}
