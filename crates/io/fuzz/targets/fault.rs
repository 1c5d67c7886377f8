//! What must hold of every fault.

use rotamatch_io::Diagnostic;

/// It is safe to print, it is short, and its place is one that the input has.
pub fn check(fault: &Diagnostic, input: &[u8]) {
    let shown = fault.to_string();
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    assert!(shown.len() < 8 << 10 && !fault.message().is_empty(), "{shown}");
    if let Some((line, column)) = fault.position() {
        let line_ends = input.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        assert!((1..=line_ends as u64 + 1).contains(&line), "{shown}");
        assert!((1..=input.len() as u64 + 1).contains(&column), "{shown}");
    }
}
