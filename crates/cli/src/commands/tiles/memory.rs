//! `--memory`: how much a search may take, so that the system need not kill it.

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use rotamatch_core::tiles::Attempt;
use sysinfo::System;

/// The bytes that were `asked` for, or else the `usual` ones, unless that is over half of what is free.
pub(super) fn allowed(asked: Option<ByteSize>, usual: usize) -> Result<usize> {
    let mut system = System::new();
    system.refresh_memory();
    // A container has a limit of its own. A system that is not known reports nothing.
    let limits =
        [Some(system.available_memory()), system.cgroup_limits().map(|limits| limits.total_memory)];
    let free = limits.into_iter().flatten().filter(|&bytes| bytes > 0).min().unwrap_or(u64::MAX);
    let least = Attempt::LEAST_MEMORY as u64;
    let bytes = asked.map_or((usual as u64).min(free / 2).max(least), |size| size.as_u64());
    let shown = |bytes: u64| ByteSize(bytes).display().si();
    ensure!(
        bytes >= least,
        "--memory {} is too little: the search needs at least {}",
        shown(bytes),
        shown(least)
    );
    ensure!(
        bytes <= free,
        "the search would take {} of memory, but only {} is free; pass less with --memory",
        shown(bytes),
        shown(free)
    );
    Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
}
