//! What the sanitizers of C and C++ compilers print.

use std::env;
use std::ffi::OsString;
use std::process::ExitStatus;

pub(super) const RECIPE: &str = "If the program is C or C++, compile it with\n  \
    -g -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS\nand run this again. The report then names the line.";

/// The names of C++ templates would fill a report before the program's own line, so each call is given only by
/// its place. A failed assertion of the library gets a report too.
const SHORT_REPORTS: &str = r##"stack_trace_format="#%n %S":handle_abort=1:"##;

/// The leak check ends a program before its output is flushed.
const NO_LEAK_CHECK: &str = ":detect_leaks=0";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    Fault,
    /// No judge minds memory that is still held at the end.
    Leak,
}

/// What the report at the start of `text` is about, if one starts there.
pub(super) fn finding(text: &[u8]) -> Option<Finding> {
    let text = String::from_utf8_lossy(text);
    let line = text.lines().next()?;
    // UBSan names a place first, which a program's own message about a runtime error does not.
    let is_undefined = line
        .split_once(": runtime error: ")
        .is_some_and(|(place, _)| place.ends_with(|c: char| c.is_ascii_digit() || c == '>'));
    let is_heading =
        line.contains("Sanitizer: ") && (line.contains("ERROR: ") || line.contains("WARNING: "));
    if line.contains("ERROR: LeakSanitizer") {
        Some(Finding::Leak)
    } else {
        (is_undefined || is_heading).then_some(Finding::Fault)
    }
}

/// The variables that the program is run with. The user's own options go after our defaults.
pub(super) fn options() -> [(&'static str, OsString); 2] {
    [("ASAN_OPTIONS", SHORT_REPORTS), ("LSAN_OPTIONS", "")].map(|(name, defaults)| {
        let mut options = OsString::from(defaults);
        options.push(env::var_os(name).unwrap_or_default());
        options.push(NO_LEAK_CHECK);
        (name, options)
    })
}

/// Whether a program that ends like this has crashed as compiled code does, and not by an exception.
#[cfg(unix)]
pub(super) fn could_explain(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;

    use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    // A shell that ran the program passes the signal on as a status.
    let signal = status.signal().or(status.code().map(|code| code - 128));
    signal
        .is_some_and(|signal| [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP].contains(&signal))
}

/// Windows ends such a program with a status whose highest bit is set.
#[cfg(not(unix))]
pub(super) fn could_explain(status: ExitStatus) -> bool {
    status.code().is_some_and(i32::is_negative)
}
