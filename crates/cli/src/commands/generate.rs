//! `rotamatch generate`.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Subcommand, ValueEnum, value_parser};
use rotamatch_io::contest::{Generator, Problem, Recipe};
use rotamatch_io::counted;

use super::design::{self, DesignArgs};
use super::tower;
use crate::runtime::draft;
use crate::runtime::files::{Destination, Files, Kind};
use crate::runtime::flags::ForceArgs;
use crate::runtime::output;
use crate::runtime::output::name_of;
use crate::runtime::status::Status;

/// A suite is made in memory.
const MOST_SUITE_CASES: u32 = 100_000;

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
        #[arg(long, value_name = "N", conflicts_with = "suite", value_parser = value_parser!(u32).range(1..=1_000_000))]
        cubes: Option<u32>,
        /// Draw every case from K colours
        #[arg(long, value_name = "K", conflicts_with = "suite", value_parser = value_parser!(u32).range(1..=6_000_000))]
        colours: Option<u32>,
    },
    /// Input for Hexagon Perplexagon
    #[command(after_help = kinds(Problem::Hexagon))]
    Hexagon(DataArgs),
    /// An edge-matching puzzle with exactly one distinct solution
    Tiles(DesignArgs),
    /// An Instant Insanity set with exactly one distinct solution
    Tower(tower::DesignArgs),
}

#[derive(Args)]
struct DataArgs {
    /// Cases in a file
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=i32::MAX.into()))]
    cases: u32,
    /// The same seed gives the same bytes everywhere
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Make only these kinds of case [default: a mix of all]
    #[arg(long, value_name = "KIND,KIND", value_delimiter = ',')]
    kind: Vec<String>,
    /// With --out, write named files, each for a reason, and say which mistakes each catches
    #[arg(long, requires = "out", conflicts_with_all = ["kind", "files"])]
    suite: bool,
    /// Write numbered input and answer files into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many pairs of files --out writes
    #[arg(long, value_name = "N", default_value_t = 10, requires = "out", value_parser = value_parser!(u32).range(1..=100_000))]
    files: u32,
    /// How --out names the answer files
    #[arg(long, default_value = "kattis", requires = "out")]
    layout: Layout,
    #[command(flatten)]
    replace: ForceArgs,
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
        Puzzle::Tower(args) => return tower::design(args),
        Puzzle::Hexagon(data) => (Problem::Hexagon, data),
        Puzzle::Cubes { data, cubes, colours } => {
            [recipe.cubes, recipe.colours] =
                [cubes, colours].map(|count| count.map(|count| count as usize));
            (Problem::Cubes, data)
        }
    };
    recipe.kinds.clone_from(&data.kind);
    let mut generator = Generator::new(problem, &recipe, data.seed)
        .map_err(|fault| anyhow!("{}", fault.message()))?;
    let mut files = Files::new(data.replace.force, None::<PathBuf>);
    let Some(folder) = &data.out else {
        files.close();
        buffered(&mut output::Stdout, |out| generator.write(out, data.cases as usize))?;
        return Ok(Status::ANSWERED);
    };

    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", name_of(folder)))?;
    if data.suite {
        return write_suite(problem, data, folder, files);
    }
    let digits = data.files.to_string().len().max(2);
    let stems = (1..=data.files).map(|number| folder.join(format!("{number:0digits$}")));
    let tests: Vec<Test> =
        stems.map(|stem| Test::claim(&mut files, stem, data.layout)).collect::<Result<_>>()?;
    for test in &tests {
        test.write(problem, |mut out| generator.write(&mut out, data.cases as usize))
            .with_context(|| format!("cannot write the test {}", name_of(&test.stem)))?;
    }
    Ok(Status::ANSWERED)
}

fn write_suite(
    problem: Problem,
    data: &DataArgs,
    folder: &Path,
    mut files: Files,
) -> Result<Status> {
    ensure!(
        data.cases <= MOST_SUITE_CASES,
        "a file of a suite has at most {}",
        counted(MOST_SUITE_CASES, "case")
    );
    let suite = problem.suite(data.seed, data.cases as usize)?;
    let names: Vec<_> =
        (1..).zip(&suite).map(|(number, file)| format!("{number:02}-{}", file.name)).collect();
    let claim = |name: &String| Test::claim(&mut files, folder.join(name), data.layout);
    let tests: Vec<Test> = names.iter().map(claim).collect::<Result<_>>()?;
    let mut table = String::new();
    for ((test, file), name) in tests.iter().zip(&suite).zip(&names) {
        test.write(problem, |out| out.write_all(&file.input))
            .with_context(|| format!("cannot write the test {}", name_of(&test.stem)))?;
        let catches = if file.catches.is_empty() {
            String::new()
        } else {
            format!("  catches {}", file.catches.join(", "))
        };
        table += &format!("{name:<24}{:>10}{catches}\n", counted(file.cases, "case"));
    }
    output::Stdout.write_all(table.as_bytes())?;
    Ok(Status::ANSWERED)
}

fn buffered<W: Write>(
    out: W,
    write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    write(&mut out).and_then(|()| out.flush())
}

/// The files of one test: its input, then its answers.
struct Test {
    stem: PathBuf,
    files: Vec<Destination>,
}

impl Test {
    /// An answer in the other layout belongs to the test too, and would go stale if it were left.
    fn claim(files: &mut Files, stem: PathBuf, layout: Layout) -> Result<Self> {
        let [own, other] = match layout {
            Layout::Kattis => ["ans", "out"],
            Layout::Oj => ["out", "ans"],
        };
        let [input, own, other] = ["in", own, other].map(|ending| stem.with_extension(ending));
        let paths = [&*input, &own].into_iter().chain(Some(&*other).filter(|path| path.is_file()));
        let files =
            paths.map(|path: &Path| files.claim(path, Kind::Test)).collect::<Result<_>>()?;
        Ok(Self { stem, files })
    }

    /// Writes all of its files, or none.
    fn write(
        &self,
        problem: Problem,
        cases: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let draft =
            |file: &Destination| file.draft()?.context("a test must be made of plain files");
        let mut drafts: Vec<_> = self.files.iter().map(draft).collect::<Result<_>>()?;
        buffered(&mut drafts[0], |out| cases(out))?;
        for at in 1..drafts.len() {
            let input = drafts[0].read_back()?;
            buffered(&mut drafts[at], |out| problem.write_answers(input, out))?;
        }
        Ok(draft::publish(drafts)?)
    }
}
