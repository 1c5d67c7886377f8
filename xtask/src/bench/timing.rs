//! Whole-process time and memory.

use std::ffi::OsString;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;
use wait4::Wait4;

/// A command runs again until it has had this many runs or this many seconds.
const RUNS: usize = 9;
const SECONDS: f64 = 6.0;

/// The least of each measure over the runs, and what was printed.
pub(super) struct Measured {
    pub(super) cpu: f64,
    pub(super) wall: f64,
    pub(super) megabytes: f64,
    pub(super) output: String,
}

/// An input, saved once for all its runs.
pub(super) struct Sample(NamedTempFile);

impl Sample {
    pub(super) fn new(text: &str) -> Result<Self> {
        let mut file = NamedTempFile::new()?;
        file.write_all(text.as_bytes())?;
        Ok(Self(file))
    }

    /// A child's peak memory starts from its parent's, so a fresh xtask stands between.
    pub(super) fn run(&self, command: &[OsString]) -> Result<Measured> {
        let done = Command::new(std::env::current_exe()?)
            .args(["measure", "--"])
            .args(command)
            .stdin(self.0.reopen()?)
            .output()?;
        let report = String::from_utf8_lossy(&done.stderr);
        ensure!(done.status.success(), "{command:?} failed: {report}");
        let (cpu, wall, megabytes) = serde_json::from_str(&report)?;
        Ok(Measured { cpu, wall, megabytes, output: String::from_utf8(done.stdout)? })
    }

    pub(super) fn best_run(&self, command: &[OsString]) -> Result<Measured> {
        let start = Instant::now();
        let mut best = self.run(command)?;
        for _ in (1..RUNS).take_while(|_| start.elapsed().as_secs_f64() < SECONDS) {
            let Measured { cpu, wall, megabytes, .. } = self.run(command)?;
            best.cpu = best.cpu.min(cpu);
            best.wall = best.wall.min(wall);
            best.megabytes = best.megabytes.min(megabytes);
        }
        Ok(best)
    }
}

pub(crate) fn measure(command: &[OsString]) -> Result<()> {
    let (program, arguments) = command.split_first().context("no command")?;
    let start = Instant::now();
    let used = Command::new(program)
        .args(arguments)
        .stderr(Stdio::null())
        .spawn()
        .context("cannot start it")?
        .wait4()?;
    // Status 3 is rotamatch's time limit, which the output shows too.
    ensure!(matches!(used.status.code(), Some(0 | 3)), "it ended with {}", used.status);
    let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    eprint!("[{cpu},{},{}]", start.elapsed().as_secs_f64(), used.rusage.maxrss as f64 / 1e6);
    Ok(())
}
