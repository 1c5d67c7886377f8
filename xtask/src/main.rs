//! Development tasks: `cargo xtask gen-tables` and `cargo xtask bench`.

mod tables;

use std::path::Path;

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
}

fn workspace_root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::GenTables { check } => tables::sync(&workspace_root().join(tables::PATH), check),
    }
}
