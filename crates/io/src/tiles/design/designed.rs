//! A finished design as a puzzle file or as JSON, with the command that gives it again.

use std::io::{self, Write};

use rotamatch_core::tiles::{Design, Target};
use serde::Serialize;

use super::request::DesignRequest;
use crate::json::write_json_line;
use crate::tiles::document::Document;
use crate::tiles::document::stated_rules::Rules;
use crate::tiles::write::file::write_file;
use crate::tiles::write::json::Rating;
use crate::tiles::write::sheet::mark;

const LEVELS: [(&str, Target); 3] =
    [("easy", Target::Easy), ("medium", Target::Medium), ("hard", Target::Hard)];

/// A puzzle with exactly one distinct solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Designed {
    /// The puzzle with its names.
    pub document: Document,
    /// The same without, and what is known of it.
    pub design: Design,
    /// The maker's words that no piece shows.
    pub unused: Vec<String>,
    /// What gives this design and tries no other.
    pub(super) request: DesignRequest,
}

#[derive(Serialize)]
struct Json<'a> {
    pieces: Vec<Vec<&'a str>>,
    rules: Rules<'a>,
    #[serde(flatten)]
    rating: Rating,
    unused: &'a [String],
    complete: bool,
    command: String,
    file: &'a str,
}

/// A level by its name, or a number of layouts.
///
/// # Errors
/// With what was expected.
pub fn read_target(text: &str) -> Result<Target, &'static str> {
    let level = LEVELS.iter().find(|level| level.0.eq_ignore_ascii_case(text)).map(|level| level.1);
    let layouts = text.parse().ok().filter(|layouts| (1.0..=1e280).contains(layouts));
    level
        .or(layouts.map(Target::Layouts))
        .ok_or("expected easy, medium, hard, or a number such as 5000 or 1e6")
}

impl Designed {
    fn command(&self) -> String {
        let DesignRequest { outline, shape, labels, options, seed, target, .. } = &self.request;
        let for_shell = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let difficulty = target.and_then(|target| match target {
            Target::Layouts(layouts) => Some(layouts.to_string()),
            _ => LEVELS.iter().find(|level| level.1 == target).map(|level| level.0.to_owned()),
        });
        let switch = |is_on: bool, flag: &str| is_on.then(|| flag.to_owned());
        let spares = self.design.puzzle.pieces().len() - self.design.puzzle.board().cells().len();
        let flags = [
            Some(format!("--board {outline} --pieces {}", format!("{shape:?}").to_lowercase())),
            labels.as_ref().map(|labels| format!("--labels {}", for_shell(&labels.to_string()))),
            options.matching.map(|rule| format!("--match {rule}")),
            options.border.as_deref().map(|border| format!("--border={}", for_shell(border))),
            switch(options.uniform_border == Some(true), "--uniform-border"),
            switch(self.request.has_frame, "--frame"),
            (spares > 0).then(|| format!("--spares {spares}")),
            switch(options.no_turn == Some(true), "--no-turn"),
            switch(options.flip == Some(true), "--flip"),
            switch(self.request.allows_alike, "--allow-alike"),
            difficulty.map(|difficulty| format!("--difficulty {difficulty}")),
            // The proof took longer than the designer waits by itself.
            switch(self.request.has_time_limit, "--time-limit 1000000"),
        ];
        let flags = flags.into_iter().flatten().collect::<Vec<_>>().join(" ");
        format!("rotamatch generate tiles {flags} --seed {seed}")
    }

    /// Writes the puzzle file.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_file(&self, out: &mut impl Write) -> io::Result<()> {
        let facts = format!(
            "exactly one distinct solution; difficulty {}; puzzle {}; made by version {}",
            self.design.difficulty,
            mark(&self.document),
            env!("CARGO_PKG_VERSION")
        );
        write_file(out, &self.document, &[self.command(), facts])
    }

    /// Writes one line of JSON.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let document = &self.document;
        let mut file = Vec::new();
        self.write_file(&mut file)?;
        let named = |piece: &Vec<_>| piece.iter().map(|&label| document.name(label)).collect();
        let json = Json {
            pieces: document.puzzle.pieces().iter().map(named).collect(),
            rules: Rules::of(document),
            rating: Some(self.design.difficulty).into(),
            unused: &self.unused,
            complete: self.design.complete,
            command: self.command(),
            file: &String::from_utf8_lossy(&file),
        };
        write_json_line(out, &json)
    }
}
