//! `rotamatch generate`.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::{Args, Subcommand, ValueEnum, value_parser};
use rotamatch_io::contest::{Generator, Problem, Recipe};
use rotamatch_io::counted;

use super::design::{self, DesignArgs};
use crate::runtime::destination::Destination;
use crate::runtime::output;
use crate::runtime::output::name_of;
use crate::runtime::status::Status;

#[derive(Args)]
pub(crate) struct GenerateArgs {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(Subcommand)]
enum Puzzle {
    /// Input for Colored Cubes
    #[command(after_help = kinds(Problem::Cubes))]
    Cubes {
        #[command(flatten)]
        data: DataArgs,
        /// Put N cubes in every case, even past the judge's 4
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
        cubes: Option<u32>,
        /// Draw every case from K colours
        #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..=6_000_000))]
        colours: Option<u32>,
    },
    /// Input for Hexagon Perplexagon
    #[command(after_help = kinds(Problem::Hexagon))]
    Hexagon(DataArgs),
    /// An edge-matching puzzle with exactly one distinct solution
    Tiles(DesignArgs),
}

#[derive(Args)]
struct DataArgs {
    /// Cases in a file
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=i32::MAX.into()))]
    cases: u32,
    /// The same seed gives the same bytes everywhere
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Make only this kind of case [default: a mix of all]
    #[arg(long)]
    kind: Option<String>,
    /// Write numbered input and answer files into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many pairs of files --out writes
    #[arg(long, value_name = "N", default_value_t = 10, requires = "out", value_parser = value_parser!(u32).range(1..))]
    files: u32,
    /// How --out names the answer files
    #[arg(long, default_value = "kattis", requires = "out")]
    layout: Layout,
}

#[derive(Clone, Copy, ValueEnum)]
enum Layout {
    /// 01.in and 01.ans, for data/secret or data/sample
    Kattis,
    /// 01.in and 01.out, for the test folder of `oj test`
    Oj,
}

fn kinds(problem: Problem) -> String {
    problem
        .kinds()
        .into_iter()
        .fold("Kinds:".to_owned(), |text, (name, about)| format!("{text}\n  {name:<15}{about}"))
}

pub(crate) fn run(args: &GenerateArgs) -> Result<Status> {
    let mut recipe = Recipe::default();
    let (problem, data) = match &args.puzzle {
        Puzzle::Tiles(args) => return design::run(args),
        Puzzle::Hexagon(data) => (Problem::Hexagon, data),
        Puzzle::Cubes { data, cubes, colours } => {
            [recipe.cubes, recipe.colours] =
                [cubes, colours].map(|count| count.map(|count| count as usize));
            (Problem::Cubes, data)
        }
    };
    recipe.kind.clone_from(&data.kind);
    let mut generator = Generator::new(problem, &recipe, data.seed)
        .map_err(|fault| anyhow!("{}", fault.message()))?;
    let Some(folder) = &data.out else {
        let mut out = BufWriter::with_capacity(64 << 10, output::Stdout);
        generator.write(&mut out, data.cases as usize)?;
        out.flush()?;
        return Ok(Status::ANSWERED);
    };

    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", name_of(folder)))?;
    let ending = match data.layout {
        Layout::Kattis => "ans",
        Layout::Oj => "out",
    };
    let digits = data.files.to_string().len().max(2);
    let mut replaced = Vec::new();
    for number in 1..=data.files {
        let mut input = Vec::new();
        generator.write(&mut input, data.cases as usize)?;
        for (ending, bytes) in [(ending, &problem.answers(&input)?), ("in", &input)] {
            let name = format!("{number:0digits$}.{ending}");
            let destination = Destination::new(&folder.join(&name))?;
            replaced.extend(destination.replaces().then_some(name));
            destination.write(bytes)?;
        }
    }
    if let [first, .., last] | [first @ last] = &replaced[..] {
        let which = if first == last { first.clone() } else { format!("from {first} to {last}") };
        output::note(format_args!(
            "replaced {} in {}: {which}",
            counted(replaced.len(), "file"),
            name_of(folder)
        ));
    }
    Ok(Status::ANSWERED)
}
