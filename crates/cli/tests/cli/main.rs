//! The command as its users meet it.

/// A snapshot without a copy of its long expression.
macro_rules! assert_snapshot {
    ($($argument:expr),*) => {
        insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!($($argument),*) })
    };
}

mod boards;
mod contest;
mod design;
mod drawings;
mod each;
#[cfg(unix)]
mod files;
mod judge;
mod long_runs;
mod manual;
mod photo;
#[cfg(unix)]
mod recipes;
mod rim;
mod shards;
#[cfg(unix)]
mod streams;
mod tiles;
mod tower;
mod whole_input;

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The binary with these shell-quoted arguments, in the repository's root.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rotamatch"));
    command
        .args(shlex::split(arguments).unwrap())
        .current_dir(root())
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR");
    command
}

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let output = command(arguments).stdin(stdin).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap(), stdout, stderr }
}

/// The output of a run that must succeed.
fn answer(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let outcome = run(arguments, input);
    assert_eq!(outcome.status, 0, "{arguments}: {}", outcome.stderr);
    outcome.stdout
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

/// All that a user sees of each titled run, which must end with `status`.
fn transcript(status: i32, runs: &[(&str, &str, &[u8])]) -> String {
    let entry = |&(title, arguments, input): &(&str, &str, &[u8])| {
        let outcome = run(arguments, input);
        assert_eq!(outcome.status, status, "{title}: {}{}", outcome.stdout, outcome.stderr);
        let stderr: String = outcome
            .stderr
            .lines()
            .map(|line| format!("{}\n", format!("2> {line}").trim_end()))
            .collect();
        format!("== {title}\n$ rotamatch {arguments}\n{}{stderr}\n", outcome.stdout)
    };
    runs.iter().map(entry).collect()
}

/// A path in a temporary folder, quoted for [`command`].
fn quoted(folder: &tempfile::TempDir, name: &str) -> String {
    shlex::try_quote(folder.path().join(name).to_str().unwrap()).unwrap().into_owned()
}

#[test]
fn help() {
    let commands = [
        "",
        "cubes",
        "hexagon",
        "tiles",
        "tower",
        "photo",
        "generate",
        "generate cubes",
        "generate hexagon",
        "generate tiles",
        "generate tower",
        "merge",
        "validate",
        "check",
        "stress",
        "completions",
        "man",
    ];
    assert_snapshot!(
        commands.map(|command| answer(&format!("{command} --help"), "")).join("\n--------\n")
    );
}

#[test]
fn the_manual_page_has_every_subcommand_and_its_flags() {
    let page = answer("man", "");
    for part in [
        ".TH rotamatch 1",
        "ROTAMATCH GENERATE TILES",
        "ROTAMATCH MERGE",
        r"\-\-lenient",
        "EXIT STATUS",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn completions_name_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(answer(&format!("completions {shell}"), "").contains("time-limit"), "{shell}");
    }
}
