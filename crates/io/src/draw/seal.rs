//! A drawing carries a digest of itself, so that one that was touched up can be told from ours.

use std::hash::Hasher;

const OPENING: &str = "<!-- Drawn by rotamatch, digest ";

/// The last lines of the file that begins with `body`. Line ends do not count, as Git may change them.
fn ending(body: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    for line in body.lines() {
        hasher.write(line.as_bytes());
        hasher.write(b"\n");
    }
    format!("{OPENING}{:016x} -->\n</svg>\n", hasher.finish())
}

/// Closes the `svg` element that `body` opens.
pub(super) fn sealed(body: String) -> String {
    let ending = ending(&body);
    body + &ending
}

/// Whether `file` is a drawing of this crate that nobody has changed.
pub fn is_untouched_drawing(file: &str) -> bool {
    file.rfind(OPENING).is_some_and(|at| {
        let (body, rest) = file.split_at(at);
        rest.lines().eq(ending(body).lines())
    })
}
