//! What every workload is run with.

use std::ffi::OsString;

use anyhow::Result;
use clap::ValueEnum;

use super::timing::{Measured, Sample};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Workload {
    Cubes,
    Hexagon,
    ManyCubes,
    Small,
    Tiles,
    Grid,
    Tower,
    Best,
    Ablation,
    BestAblation,
}

pub(super) struct Bench {
    pub(super) binary: OsString,
    pub(super) peer: Option<Vec<OsString>>,
    pub(super) seed: u64,
}

impl Workload {
    pub(super) fn name(self) -> String {
        self.to_possible_value().map_or(String::new(), |value| value.get_name().to_owned())
    }
}

impl Bench {
    /// The best of several runs of rotamatch with these blank-separated arguments.
    pub(super) fn ours(&self, arguments: &str, input: &Sample) -> Result<Measured> {
        input.best_run(&self.command(arguments))
    }

    pub(super) fn once(&self, arguments: &str, input: &Sample) -> Result<Measured> {
        input.run(&self.command(arguments))
    }

    fn command(&self, arguments: &str) -> Vec<OsString> {
        std::iter::once(self.binary.clone())
            .chain(arguments.split(' ').map(OsString::from))
            .collect()
    }

    pub(super) fn theirs(&self, workload: Workload, input: &Sample) -> Result<Measured> {
        let plain = vec![std::env::current_exe()?.into(), "plain".into(), workload.name().into()];
        input.best_run(self.peer.as_ref().unwrap_or(&plain))
    }

    pub(super) fn rival(&self) -> &str {
        if self.peer.is_some() { "peer" } else { "plain solver" }
    }
}

pub(super) fn table(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub(super) fn time(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
