//! A finished design as a puzzle file or as JSON, with the command that gives it again.

use std::io::{self, Write};

use rotamatch_core::tiles::{Design, Label, Target};
use serde::Serialize;

use super::pairs::Pair;
use super::quiz::{Quiz, QuizRim};
use super::request::DesignRequest;
use super::vocabulary::write_words;
use crate::json::write_json_line;
use crate::tiles::document::Document;
use crate::tiles::document::stated_rules::Rules;
use crate::tiles::write::file::write_file;
use crate::tiles::write::json::Rating;
use crate::tiles::write::painter::printed_name;
use crate::tiles::write::sheet::mark;
use crate::words::{counted, listed, quoted};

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
    /// The questions and answers for which the board has no seam.
    pub left_out: Vec<Pair>,
    /// What gives this design and tries no other.
    pub(super) request: DesignRequest,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Json<'a> {
    pieces: Vec<Vec<&'a str>>,
    rules: Rules<'a>,
    #[serde(flatten)]
    rating: Rating,
    unused: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<Vec<[&'a str; 2]>>,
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

fn for_shell(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

fn quiz_flags(quiz: &Quiz) -> String {
    let rim = match &quiz.rim {
        QuizRim::Blank => String::new(),
        QuizRim::Decoys(decoys) => format!(" --decoys={}", for_shell(&write_words(decoys, ","))),
        QuizRim::Answers => " --rim answers".to_owned(),
    };
    format!("--pairs {}{rim}", for_shell(&quiz.file_name))
}

impl Designed {
    /// What the maker should know of the design, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.unused.is_empty() {
            let words = listed(self.unused.iter().map(|word| quoted(word)));
            notes.push(format!("no piece shows {words}"));
        }
        if !self.left_out.is_empty() {
            let question = |pair: &Pair| format!("{} (line {})", quoted(&pair.question), pair.line);
            notes.push(format!(
                "the board has no seam for {}, left out: {}",
                counted(self.left_out.len(), "pair"),
                listed(self.left_out.iter().map(question))
            ));
        }
        if self.design.are_levels_close {
            notes.push(
                "this board is too small for three levels that are four times apart".to_owned(),
            );
        }
        notes
    }

    fn command(&self) -> String {
        let DesignRequest { outline, shape, labels, options, seed, target, .. } = &self.request;
        let difficulty = target.and_then(|target| match target {
            Target::Layouts(layouts) => Some(layouts.to_string()),
            _ => LEVELS.iter().find(|level| level.1 == target).map(|level| level.0.to_owned()),
        });
        let switch = |is_on: bool, flag: &str| is_on.then(|| flag.to_owned());
        let spares = self.design.puzzle.pieces().len() - self.design.puzzle.board().cells().len();
        let flags = [
            Some(format!("--board {outline} --pieces {}", format!("{shape:?}").to_lowercase())),
            labels.as_ref().map(|labels| format!("--labels {}", for_shell(&labels.to_string()))),
            self.request.quiz.as_ref().map(quiz_flags),
            self.document.title.as_ref().map(|title| format!("--title={}", for_shell(title))),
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
        let is_quiz = self.request.quiz.is_some();
        let name = |&label: &Label| {
            if is_quiz { printed_name(document, label) } else { document.name(label) }
        };
        let left_out = self.left_out.iter().map(|pair| [&*pair.question, &*pair.answer]);
        let json = Json {
            pieces: document
                .puzzle
                .shown_pieces()
                .iter()
                .map(|piece| piece.iter().map(name).collect())
                .collect(),
            left_out: is_quiz.then(|| left_out.collect()),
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
