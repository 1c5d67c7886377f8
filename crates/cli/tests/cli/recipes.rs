//! The manual's shell recipes, in a plain `sh` and with a blank in every path.

use std::fs;

use crate::root;
use crate::streams::in_shell;

/// The `sh` block of a page that holds `words`.
fn recipe(page: &str, words: &str) -> String {
    let text = fs::read_to_string(root().join("docs").join(page)).unwrap();
    let mut blocks = text.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    blocks.find(|block| block.contains(words)).unwrap().to_owned()
}

/// Runs `script` with rotamatch installed under an awkward path, and the other tools as no-ops.
fn installed(script: &str) -> String {
    let start = r#"set -e; mkdir "it's a \$path"; cd it*; mkdir bin; ln -s "$(command -v rotamatch)" bin
        for tool in bt verifyproblem python3; do printf '#!/bin/sh\n' > bin/$tool; chmod +x bin/$tool; done
        PATH="$PWD/bin:$PATH"; hash -r"#;
    in_shell(&format!("{start}\n{script}"))
}

#[test]
fn the_packages_have_validators_that_run() {
    for (words, statement, checker) in [
        ("bt validate", "statement", "output_validator"),
        ("verifyproblem", "problem_statement", "output_validators/edges"),
    ] {
        let script = format!(
            "{}{}cat {statement}/problem.en.tex; mkdir feedback; test=data/secret/01
            input_validators/strict/run < $test.in || echo $?
            {checker}/run $test.in $test.ans feedback < $test.ans || echo $?",
            recipe("contest.md", "validator() {"),
            recipe("contest.md", words)
        );
        assert_eq!(installed(&script), "\\problemname{Hexagon Perplexagon}\n42\n42\n");
    }
}

#[test]
fn the_shards_of_an_earlier_puzzle_are_not_merged() {
    let shards = recipe("counting.md", "#SBATCH");
    let merge = recipe("counting.md", "parallel");
    let merge = merge.lines().last().unwrap();
    let script = format!(
        "mkdir -p fixtures/tiles; puzzle=fixtures/tiles/framed-4x4.txt; cp {}/$puzzle $puzzle
        for SLURM_ARRAY_TASK_ID in 1 2 3 4 5 6 7 8; do SLURM_CPUS_PER_TASK=1\n{shards}done > log > log
        {merge}; echo 'flip: yes' >> $puzzle; {merge} > total || echo $?",
        shlex::try_quote(root().to_str().unwrap()).unwrap()
    );
    assert_eq!(installed(&script), "pictures: 4\ndistinct: 1\n1\n");
}
