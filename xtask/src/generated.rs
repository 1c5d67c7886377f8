//! Source files that a task writes, and CI checks.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Makes the file at `path` hold `wanted`; with `check`, fails unless it does already.
pub(crate) fn sync(path: &Path, wanted: &str, task: &str, check: bool) -> Result<()> {
    if fs::read(path).is_ok_and(|found| found == wanted.as_bytes()) {
        return Ok(());
    }
    ensure!(!check, "{} is stale: run `cargo xtask {task}`", path.display());
    fs::write(path, wanted).with_context(|| format!("cannot write {}", path.display()))
}
