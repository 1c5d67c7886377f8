//! `rotamatch photo`.

mod file;

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use rotamatch_core::Control;
use rotamatch_io::photo::{self, Block, Corners, Fit, USUAL_KINDS};
use rotamatch_io::tiles::Outline;

use crate::runtime::files::Files;
use crate::runtime::flags::ForceArgs;
use crate::runtime::input::{self, Input};
use crate::runtime::output;
use crate::runtime::status::Status;
use file::Photograph;

const MOST_MEGABYTES: u64 = 100;

#[derive(Args)]
pub(crate) struct PhotoArgs {
    /// A JPEG or PNG picture of the cards, laid in a block; `-` is standard input
    image: PathBuf,
    /// The block's outer corners, clockwise from the top left, in pixels of the upright picture [default: a guess]
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", value_parser = corners, allow_hyphen_values = true)]
    corners: Option<Corners>,
    /// The cards across and down, from 2x2 to 5x5
    #[arg(long, value_name = "WxH", default_value = "3x3", value_parser = rectangle)]
    board: [usize; 2],
    /// How many different things the edges show; each half of a picture is one
    #[arg(long, value_name = "N", default_value_t = USUAL_KINDS)]
    kinds: usize,
    /// What fits
    #[arg(long = "match", value_name = "RULE", value_enum, default_value_t = Rule::Sign)]
    rule: Rule,
    /// Print the reading as JSON
    #[arg(long)]
    json: bool,
    /// Also draw the corners and a row of edges for each kind, to be checked
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    replace: ForceArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rule {
    /// The two halves of a picture, which are numbered n and -n
    #[value(alias = "halves")]
    Sign,
    /// Each kind fits itself, as colours do
    Same,
}

fn corners(text: &str) -> Result<Corners, &'static str> {
    let numbers: Result<Vec<f64>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[a, b, c, d, e, f, g, h]) => Ok([[a, b], [c, d], [e, f], [g, h]]),
        _ => Err("expected eight numbers with commas between"),
    }
}

fn rectangle(text: &str) -> Result<[usize; 2], &'static str> {
    match text.parse() {
        Ok(Outline::Rectangle(across, down)) => Ok([across, down]),
        _ => Err("expected a block of squares, such as 4x4"),
    }
}

pub(crate) fn run(args: &PhotoArgs) -> Result<Status> {
    let mut files = Files::new(args.replace.force, [&args.image]);
    let drawing = files.claim_drawing(args.svg.as_deref(), args.json)?;
    files.close();
    let input = Input::open(Some(&args.image), &Control::default())?;
    let name = input.name().to_owned();
    let mut bytes = Vec::new();
    let most = MOST_MEGABYTES * 1_000_000;
    input.take(most + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    if bytes.len() as u64 > most {
        bail!("{name}: the file has more than {MOST_MEGABYTES} MB");
    }
    let photograph = Photograph::decode(&bytes).with_context(|| name.clone())?;
    let picture = photograph.picture()?;

    let corners = args.corners.unwrap_or_else(|| photo::guess_corners(&picture));
    if args.corners.is_none() {
        let numbers = corners.concat().iter().map(f64::to_string).collect::<Vec<_>>().join(",");
        output::note(format_args!("guessed `--corners {numbers}`; `--svg` shows them"));
    }
    let [across, down] = args.board;
    let fit = match args.rule {
        Rule::Sign => Fit::Halves,
        Rule::Same => Fit::Same,
    };
    let reading = photo::read(&picture, Block { corners, across, down }, args.kinds, fit);
    let reading = reading.map_err(|fault| input::blame(&name, &fault))?;
    if let Some(file) = drawing {
        file.write(reading.panel(&picture, &photograph.data_url()?).into_svg().as_bytes())?;
    }
    if args.json {
        reading.write_json(&mut output::Stdout)?;
    } else {
        reading.write_file(&mut output::Stdout)?;
    }
    reading.doubts().iter().for_each(output::warning);
    Ok(Status::ANSWERED)
}
