//! Development tasks: `cargo xtask gen-tables`, `gen-types`, `web` and `bench`.

mod bench;
mod generated;
mod tables;
mod web;
mod workspace;

use std::ffi::OsString;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the 24 cube rotations as Rust source in rotamatch-core
    GenTables {
        /// Change nothing, and fail if the file is stale
        #[arg(long)]
        check: bool,
    },
    /// Write the page's message types as TypeScript
    GenTypes {
        /// Change nothing, and fail if the file is stale
        #[arg(long)]
        check: bool,
    },
    /// Build the browser page, target/web/rotamatch.html
    Web,
    /// Time the release build on seeded workloads, and check its answers
    Bench(bench::BenchArgs),
    /// The benchmark's plain solvers, from standard input to standard output
    #[command(hide = true)]
    Plain { workload: bench::rig::Workload },
    /// Run a command, and print what it used on standard error
    #[command(hide = true)]
    Measure {
        #[arg(last = true)]
        command: Vec<OsString>,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::GenTables { check } => tables::sync(&workspace::root().join(tables::PATH), check),
        Task::GenTypes { check } => web::sync_types(check),
        Task::Web => web::build(),
        Task::Bench(args) => bench::run(&args),
        Task::Plain { workload } => bench::plain::run(workload),
        Task::Measure { command } => bench::timing::measure(&command),
    }
}
