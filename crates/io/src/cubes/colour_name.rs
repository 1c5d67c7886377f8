//! A colour's name without the syntax round it.

use crate::diagnostic::{Diagnostic, Place};
use crate::text::token::{self, BRACKETS};
use crate::words::quoted;

/// The colour that a value names, if it is `written` without quotes of its own. Brackets round a cube
/// and a stop after it are no part of a name, so this is empty for a value that has nothing else.
///
/// # Errors
/// If a bracket stands inside the value, as in `Cube(red`.
pub(crate) fn without_syntax(
    written: &str,
    place: impl Fn() -> Place,
) -> Result<String, Diagnostic> {
    let is_stopped = written.ends_with('.') && !written.ends_with("..");
    let inner = &written[..written.len() - usize::from(is_stopped)];
    let inner = inner.trim_start_matches(&BRACKETS[..3]).trim_end_matches(&BRACKETS[3..]);
    let name = token::unquoted(inner);
    if name.len() == inner.len() && name.contains(BRACKETS) {
        let fault = place().fault(format!("{} has a bracket inside it", quoted(written)));
        return Err(
            fault.help("take out what is no colour, or put a name with a bracket in double quotes")
        );
    }
    Ok(name.into_owned())
}
