//! What the sanitizers of C and C++ compilers print.

use std::env;
use std::ffi::OsString;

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
    match line.contains("ERROR: LeakSanitizer") {
        true => Some(Finding::Leak),
        false => (is_undefined || is_heading).then_some(Finding::Fault),
    }
}

/// The leak check ends a program before its output is flushed, so it is switched off.
pub(super) fn without_leak_check() -> [(&'static str, OsString); 2] {
    ["ASAN_OPTIONS", "LSAN_OPTIONS"].map(|name| {
        let mut options = env::var_os(name).unwrap_or_default();
        options.push(":detect_leaks=0");
        (name, options)
    })
}
