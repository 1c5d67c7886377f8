//! The browser page: Rust to WebAssembly, its binding, and the TypeScript round it, in one file.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{generated, workspace};

const TARGET: &str = "wasm32-unknown-unknown";
const MOST_BYTES: u64 = 3_000_000;
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub(crate) fn build() -> Result<()> {
    let root = workspace::root();
    let source = root.join("crates/web");
    ensure!(
        Command::new("node").arg("--version").output().is_ok(),
        "the page needs Node 20 or later: get it from nodejs.org or your package manager"
    );
    require_target()?;
    let builds = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    run(Command::new("cargo")
        .args(["build", "--release", "--locked", "--package", "rotamatch-web", "--target", TARGET])
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-C target-feature=+simd128")
        .current_dir(root))?;
    Bindgen::new()
        .input_path(builds.join(TARGET).join("release/rotamatch_web.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(source.join("generated"))?;

    if is_stale(&source.join("node_modules/.package-lock.json"), &source.join("package-lock.json"))
    {
        run(Command::new(NPM)
            .args(["ci", "--no-audit", "--no-fund", "--ignore-scripts"])
            .current_dir(&source))?;
    }
    let page = root.join("target/web/rotamatch.html");
    run(Command::new("node").arg("bundle.js").arg(&page).current_dir(&source))?;
    let bytes = fs::metadata(&page)?.len();
    ensure!(bytes <= MOST_BYTES, "the page has {bytes} bytes, and may have {MOST_BYTES}");
    println!("target/web/rotamatch.html: {} kB", bytes / 1000);
    Ok(())
}

/// Writes the page's message types from the Rust ones.
pub(crate) fn sync_types(check: bool) -> Result<()> {
    let printed = Command::new("cargo")
        .args([
            "run",
            "--quiet",
            "--locked",
            "--package",
            "rotamatch-web",
            "--features",
            "ts-rs",
            "--example",
            "messages",
        ])
        .current_dir(workspace::root())
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(printed.status.success(), "the types could not be printed");
    let path = workspace::root().join("crates/web/page/messages.ts");
    generated::sync(&path, str::from_utf8(&printed.stdout)?, "gen-types", check)
}

fn require_target() -> Result<()> {
    let printed =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let folder = String::from_utf8(printed.context("cannot run rustc")?.stdout)?;
    ensure!(
        Path::new(folder.trim()).is_dir(),
        "the page needs Rust's WebAssembly target: run `rustup target add {TARGET}`, or without rustup `.ci/with-targets cargo xtask web`"
    );
    Ok(())
}

fn is_stale(made: &Path, source: &Path) -> bool {
    let changed = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    changed(made) < changed(source)
}

fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed");
    Ok(())
}
