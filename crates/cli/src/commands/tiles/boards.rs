//! Boards that need not be solutions: `--best`, `--verify` and `--url`.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use rotamatch_core::Progress;
use rotamatch_core::tiles::{self as solver, Best, Placement};
use rotamatch_io::Panel;
use rotamatch_io::tiles::{self as format, Layout};

use super::{Run, guesses, stopped};
use crate::runtime::files::Destination;
use crate::runtime::input::{self, Input};
use crate::runtime::status::Status;
use crate::runtime::{output, watch};

const DRAWN_BOARDS: usize = 4;

impl Run<'_> {
    pub(super) fn link(&self, placements: &[Placement]) -> Result<String> {
        format::viewer_link(self.document, placements)
            .map_err(|fault| anyhow!("there is no link: {}", fault.message()))
    }

    fn draw(&self, layouts: &[Layout], drawing: Option<Destination>) -> Result<()> {
        let panels = layouts
            .iter()
            .take(DRAWN_BOARDS)
            .map(|layout| format::layout_panel(self.document, layout));
        let page = || Panel::page(&Vec::from_iter(panels), layouts.len() as u64);
        drawing.map_or(Ok(()), |drawing| drawing.write(page().as_bytes()))
    }

    pub(super) fn best(
        &self,
        out: &mut impl Write,
        drawing: Option<Destination>,
        file: Option<Destination>,
    ) -> Result<Status> {
        let save = |best: &Best| {
            let Some(file) = &file else { return Ok(()) };
            let mut line = Vec::new();
            self.json.best(&mut line, Some(best))?;
            file.write(&line)
        };
        let mut has_failed = false;
        let improved = |best: &Best| match save(best) {
            Err(error) if !std::mem::replace(&mut has_failed, true) => {
                output::warning(format_args!("{error:#}"))
            }
            _ => {}
        };
        let describe = |progress: Progress, _| {
            (
                progress
                    .matched
                    .map(|(matched, seams)| format::score(matched, seams))
                    .unwrap_or_default(),
                None,
            )
        };
        let (puzzle, seed) = (self.document.puzzle(), self.args.seed.unwrap_or(1));
        let best = watch::with_progress(&self.control, describe, || {
            solver::best(puzzle, seed, &self.control, improved)
        });

        // The board is printed even if its link or its files fail.
        let (layout, link) = (
            Layout::new(self.document, &best.placements),
            self.args.url.then(|| self.link(&best.placements)),
        );
        match &link {
            _ if self.args.show.json => self.json.best(out, Some(&best))?,
            Some(Ok(link)) => {
                writeln!(out, "{link}")?;
                output::note(format::score(best.matched, best.seams));
            }
            _ => format::write_best(out, self.document, &best, self.ink)?,
        }
        if self.args.show.explain && !self.args.show.json {
            format::faults(self.document, &layout)
                .iter()
                .try_for_each(|fault| writeln!(out, "  {fault}"))?;
        }
        out.flush()?;
        save(&best).and(self.draw(&[layout], drawing)).and(link.transpose())?;
        if best.solvable == Some(false) {
            guesses::doubt(self.document);
        }
        Ok(if best.optimal { Status::ANSWERED } else { stopped("a board was proven best") })
    }

    pub(super) fn verify(
        &self,
        out: &mut impl Write,
        path: &Path,
        drawing: Option<Destination>,
    ) -> Result<Status> {
        let is_stdin = |path: Option<&Path>| path.is_none_or(|path| path == "-");
        ensure!(
            !is_stdin(Some(path)) || !is_stdin(self.args.file.as_deref()),
            "the puzzle and the layout cannot both come from standard input"
        );
        let mut input = Input::open(Some(path), &self.control)?;
        let layouts = match Layout::read(self.args.reading.spelling().of(&mut input), self.document)
        {
            Err(fault) if input::was_stopped(&fault) => return Ok(stopped("the layout was read")),
            read => read.map_err(|fault| input::blame(input.name(), &fault))?,
        };
        for (number, layout) in (1..).zip(&layouts) {
            match self.args {
                args if args.show.json => self.json.verification(out, layout)?,
                args if args.url => writeln!(out, "{}", self.link(layout.placements())?)?,
                _ => {
                    if layouts.len() > 1 {
                        write!(out, "Board {number}: ")?;
                    }
                    format::write_verification(out, self.document, layout)?
                }
            }
        }
        out.flush()?;
        self.draw(&layouts, drawing)?;
        Ok(if layouts.iter().all(Layout::is_solution) {
            Status::ANSWERED
        } else {
            Status::REJECTED
        })
    }
}
