//! The graph method in words, on the user's own cubes.

use std::io::{self, Write};

use rotamatch_core::cubes::{Colour, Cube, Face};
use rotamatch_core::tower::{Obstacle, obstacles};

use super::ask::{Finding, Report};
use super::shown::Shown;
use super::stack::{SUBGRAPHS, colours, turned};
use crate::cubes::Case;
use crate::words::{counted, listed, printable, quoted};

/// The columns that a paragraph may take.
const WIDTH: usize = 96;

/// Why there is no stack, where counting shows that.
pub(crate) fn reasons(case: &Case) -> Vec<String> {
    let cubes = case.cubes.len();
    let name = |colour| quoted(case.names.get(colour));
    let reason = |obstacle| match obstacle {
        Obstacle::FewColours(colours) => Some(format!(
            "each side needs {cubes} different colours, but the cubes have only {colours}"
        )),
        Obstacle::Scarce { colours: scarce, filled } => {
            let scarce = listed(scarce.iter().map(|&(colour, faces)| {
                format!("{} is on only {}", name(colour), counted(faces, "face"))
            }));
            Some(if colours(case).len() == cubes {
                format!("each of the 4 sides needs every colour, but {scarce}")
            } else {
                format!(
                    "the sides have {} faces, but the colours can fill only {filled}: each fills at most 4, and {scarce}",
                    4 * cubes
                )
            })
        }
        Obstacle::Abundant { colour, faces, hidden } => Some(format!(
            "{} is on {faces} faces, and tops and bottoms can hide at most {hidden}, so it shows more than once on one of the 4 sides",
            name(colour)
        )),
        _ => None,
    };
    obstacles(&case.cubes).into_iter().filter_map(reason).collect()
}

/// The paths and cycles that run from the colours on the side `from` to those on `to`.
fn walks(case: &Case, turned: &[Cube], [from, to]: [Face; 2]) -> Vec<String> {
    let name = |colour: Colour| printable(case.names.get(colour));
    let showing =
        |side: Face, colour: Colour| turned.iter().position(|cube| cube[side as usize] == colour);
    let starts = turned.iter().map(|cube| cube[from as usize]);
    let mut is_walked = vec![false; turned.len()];
    let mut walks = Vec::new();
    // A path starts where no arrow ends. What is left after the paths is cycles.
    for start in starts.clone().filter(|&colour| showing(to, colour).is_none()).chain(starts) {
        let mut at = start;
        let mut arrows = String::new();
        while let Some(cube) =
            showing(from, at).filter(|&cube| !std::mem::replace(&mut is_walked[cube], true))
        {
            at = turned[cube][to as usize];
            arrows += &format!(" -{}-> {}", cube + 1, name(at));
        }
        walks.extend((!arrows.is_empty()).then(|| format!("{}{arrows}", name(start))));
    }
    walks
}

/// The steps of the method: each a paragraph, and the lines that show it for these cubes.
fn lesson(Shown { case, numbers }: &Shown, finding: &Finding) -> Vec<(String, Vec<String>)> {
    let name = |colour: Colour| printable(case.names.get(colour));
    let edges = numbers.iter().zip(&case.cubes).map(|(number, cube)| {
        let pairs =
            [0, 1, 2].map(|face| format!("{} -- {}", name(cube[face]), name(cube[5 - face])));
        format!("cube {number}: {}", pairs.join(",  "))
    });
    let graph = "Only opposite faces matter: any pair of them can face front and back, either way round, and then \
                 either of the other two can face right and left. So draw a graph with a point for each colour, and for \
                 each pair of opposite faces an edge with its cube's number.";
    let ends = if colours(case).len() == case.cubes.len() { "exactly" } else { "at most" };
    let wanted = format!(
        "The front and the back take one edge of each cube, and each colour has {ends} two ends among those: one for \
         the front and one for the back. The right and the left take a second such subgraph, which shares no edge with the first."
    );
    let mut steps = vec![(graph.to_owned(), edges.collect()), (wanted, Vec::new())];
    match finding {
        Finding::Stack { rotations } | Finding::ListEntry { rotations, .. } => {
            let texts = [
                "Here is the first subgraph. Follow its arrows, and put the colour at each arrow's start in front and the one at \
                 its end behind. No colour starts two arrows or ends two, so neither side repeats one.",
                "Here is the second. Spin each cube round its front face until the start of its arrow is on the right, which \
                 leaves the front and the back as they are.",
            ];
            let turned = turned(case, rotations);
            steps.extend(
                texts
                    .into_iter()
                    .zip(SUBGRAPHS)
                    .map(|(text, subgraph)| (text.to_owned(), walks(case, &turned, subgraph))),
            );
        }
        Finding::NoSolution if reasons(case).is_empty() => {
            steps.push(("This graph has no two such subgraphs. Counting faces does not show that, but the search has ruled out every choice.".to_owned(), Vec::new()));
        }
        Finding::NoSolution => steps.push((
            "This graph has no two such subgraphs, as counting faces shows.".to_owned(),
            Vec::new(),
        )),
        _ => steps.push(("The search for them was stopped.".to_owned(), Vec::new())),
    }
    steps
}

impl Report<'_> {
    /// The graph method, on the obstacle if there is one: paragraphs, each with the lines that show it.
    #[doc(hidden)]
    pub fn lesson(&self) -> Vec<(String, Vec<String>)> {
        let Some((shown, document)) = self.shown().zip(self.document) else { return Vec::new() };
        let mut steps = lesson(&shown, &self.finding);
        if shown.numbers.len() < document.cubes().len() {
            steps[0].0 += &format!(
                " Only cubes {} are drawn, since they alone rule a stack out.",
                listed(&shown.numbers)
            );
        }
        steps
    }

    /// The lesson as text, to stand above the answer.
    pub(super) fn write_lesson(&self, out: &mut impl Write) -> io::Result<()> {
        for (paragraph, lines) in self.lesson() {
            writeln!(out, "{}\n", textwrap::fill(&paragraph, WIDTH))?;
            if !lines.is_empty() {
                writeln!(out, "  {}\n", lines.join("\n  "))?;
            }
        }
        Ok(())
    }

    /// Why there is no stack: the obstacle if there is one, and what counting shows of that or of the set.
    pub(super) fn reasons(&self) -> Vec<String> {
        let Some(Shown { case, numbers }) = self.shown() else { return Vec::new() };
        let is_part = self.document.is_some_and(|document| numbers.len() < document.cubes().len());
        let among = if is_part { "among those, " } else { "" };
        let counted = reasons(&case).into_iter().map(|reason| format!("{among}{reason}"));
        self.describe_obstacle().into_iter().chain(counted).collect()
    }
}
