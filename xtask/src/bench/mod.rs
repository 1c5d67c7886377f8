//! `cargo xtask bench`: each workload prints a Markdown table.

mod ablation;
mod best;
mod grid;
mod inputs;
mod judge;
mod many_cubes;
pub(crate) mod plain;
mod planted;
pub(crate) mod rig;
mod small;
mod tiles;
pub(crate) mod timing;
mod tower;

use std::ffi::OsString;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use self::rig::{Bench, Workload};

#[derive(Args)]
pub(crate) struct BenchArgs {
    /// Which workloads to run [default: all]
    workloads: Vec<Workload>,
    /// Compare with this command, which reads standard input, in place of the plain solver
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Draws other inputs of the same kinds
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: &BenchArgs) -> Result<()> {
    let is_comparable = matches!(
        args.workloads[..],
        [Workload::Cubes | Workload::Hexagon | Workload::Small | Workload::Tiles]
    );
    ensure!(
        args.peer.is_none() || is_comparable,
        "--peer needs one workload: cubes, hexagon, small or tiles"
    );
    let words = |peer| {
        shlex::split(peer).filter(|words| !words.is_empty()).context("--peer is not a command")
    };
    let peer = args
        .peer
        .as_deref()
        .map(words)
        .transpose()?
        .map(|words| words.into_iter().map(OsString::from).collect());
    let mut bench = Bench { binary: OsString::new(), peer, seed: args.seed };
    for workload in
        if args.workloads.is_empty() { Workload::value_variants() } else { &args.workloads }
    {
        // A folder of its own keeps the build with switches from taking the ordinary one's place.
        bench.binary = match workload {
            Workload::Ablation | Workload::BestAblation => {
                build(&["--features", "ablation", "--target-dir", "target/ablation"])?
            }
            _ => build(&[])?,
        };
        match workload {
            Workload::Cubes | Workload::Hexagon => judge::run(&bench, *workload)?,
            Workload::ManyCubes => many_cubes::run(&bench)?,
            Workload::Small => small::run(&bench)?,
            Workload::Tiles => tiles::run(&bench)?,
            Workload::Grid => grid::run(&bench)?,
            Workload::Tower => tower::run(&bench)?,
            Workload::Best => best::run(&bench)?,
            Workload::Ablation => ablation::run(&bench)?,
            Workload::BestAblation => best::ablation(&bench)?,
        }
    }
    Ok(())
}

/// Builds the release binary, and asks cargo where it is.
fn build(flags: &[&str]) -> Result<OsString> {
    let built = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--release",
            "--package",
            "rotamatch",
            "--message-format=json-render-diagnostics",
        ])
        .args(flags)
        .current_dir(crate::workspace::root())
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(built.status.success(), "the release build failed");
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    messages
        .flatten()
        .find_map(|message| Some(message["executable"].as_str()?.into()))
        .context("cargo built no binary")
}
