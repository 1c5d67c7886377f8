//! A plan as text that can be checked by hand.

use std::collections::HashMap;
use std::io::{self, Write};

use rotamatch_core::cubes::{Colour, Cube, Face, Plan, Rotation};
use unicode_width::UnicodeWidthStr;

use super::case::Case;
use crate::draw::palette::{self, Paint};
use crate::draw::{Ink, Swatch};
use crate::words::{FACE_NAMES, counted, grouped, printable};

/// The column and the row of each face in an unfolded cube.
pub(super) const NET: [(usize, usize); 6] = [(1, 1), (2, 1), (1, 0), (1, 2), (0, 1), (3, 1)];

/// Only the target and this many cubes get colours of their own.
const COLOURED_CUBES: usize = 20;

pub(super) fn headline(case: &Case, plan: &Plan) -> String {
    let proof = if plan.is_optimal() {
        String::new()
    } else {
        format!(" (unproven: at least {})", grouped(plan.lower_bound()))
    };
    format!("Case {}: {}{proof}", case.number, counted(plan.repaints(), "repaint"))
}

/// How to turn a cube by `rotation`. Two faces settle that.
pub fn in_words(rotation: Rotation) -> String {
    let [front, top] = [Face::Front, Face::Top]
        .map(|position| FACE_NAMES[rotation.inverse().destination(position) as usize]);
    match rotation {
        Rotation::IDENTITY => "leave it as it lies".to_owned(),
        _ => format!("turn it so that its {front} face is in front and its {top} face on top"),
    }
}

/// Colours for the target and the first `cubes` cubes.
pub(super) fn colours(
    case: &Case,
    plan: &Plan,
    cubes: usize,
    kept: &[Swatch],
) -> HashMap<Colour, Paint> {
    let mut shown: Vec<Colour> =
        case.cubes.iter().take(cubes).flatten().copied().chain(plan.target()).collect();
    shown.sort_unstable();
    shown.dedup();
    let colours = palette::for_names(shown.iter().map(|&colour| case.names.get(colour)), kept);
    shown.into_iter().zip(colours).collect()
}

struct Explainer<'a> {
    case: &'a Case,
    plan: &'a Plan,
    colours: HashMap<Colour, Paint>,
    ink: Ink,
}

/// The target as a net, what to do to each cube, and the table that adds up to the answer.
pub(crate) fn write_explanation(
    out: &mut impl Write,
    case: &Case,
    plan: &Plan,
    ink: Ink,
) -> io::Result<()> {
    let colours =
        if ink == Ink::Plain { HashMap::new() } else { colours(case, plan, COLOURED_CUBES, &[]) };
    let explainer = Explainer { case, plan, colours, ink };
    writeln!(out, "{}\n\nThe target, unfolded:", ink.bold(&headline(case, plan)))?;
    explainer.net(out)?;
    explainer.instructions(out)?;
    explainer.table(out)
}

impl Explainer<'_> {
    /// A colour's name, and its width in columns.
    fn name(&self, colour: Colour) -> (String, usize) {
        let name = printable(self.case.names.get(colour)).into_owned();
        let width = name.width();
        (self.colours.get(&colour).map_or(name.clone(), |&rgb| self.ink.on(rgb, &name)), width)
    }

    fn net(&self, out: &mut impl Write) -> io::Result<()> {
        let names = self.plan.target().map(|colour| self.name(colour));
        let room = names.iter().map(|name| name.1).fold("bottom:".len(), usize::max);
        let face_at = |spot| NET.iter().position(|&other| other == spot);
        let rule =
            |faces: usize| format!("+{}", format!("{}+", "-".repeat(room + 2)).repeat(faces));
        let indent = " ".repeat(room + 3);
        writeln!(out, "  {indent}{}", rule(1))?;
        for row in 0..3 {
            let margin = if row == 1 { "" } else { &indent };
            let faces: Vec<usize> = (0..4).filter_map(|column| face_at((column, row))).collect();
            let titles: String = faces
                .iter()
                .map(|&face| format!(" {:<room$} |", format!("{}:", FACE_NAMES[face])))
                .collect();
            let colours: String = faces
                .iter()
                .map(|&face| format!(" {}{} |", names[face].0, " ".repeat(room - names[face].1)))
                .collect();
            writeln!(out, "  {margin}|{titles}\n  {margin}|{colours}")?;
            writeln!(out, "  {}", if row < 2 { rule(4) } else { format!("{indent}{}", rule(1)) })?;
        }
        writeln!(out)
    }

    fn instructions(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, (cube, &rotation)) in
            self.case.cubes.iter().zip(self.plan.rotations()).enumerate()
        {
            let repaints = self.plan.repaints_of(index, cube);
            writeln!(out, "Cube {}: {}", index + 1, counted(repaints.clone().count(), "repaint"))?;
            for repaint in repaints {
                let from = self.name(repaint.from).0;
                let to = self.name(repaint.to).0;
                writeln!(
                    out,
                    "  repaint the {} face from {from} to {to}",
                    FACE_NAMES[repaint.face as usize]
                )?;
            }
            writeln!(out, "  {}", in_words(rotation))?;
        }
        Ok(())
    }

    fn table(&self, out: &mut impl Write) -> io::Result<()> {
        let target = self.plan.target();
        let turned = || {
            self.case
                .cubes
                .iter()
                .zip(self.plan.rotations())
                .map(|(cube, rotation)| rotation.apply(cube))
        };
        let mut rooms = [self.case.cubes.len().to_string().len().max("bottom".len()); 6];
        let mut sums = [0; 6];
        for cube in turned().chain([target]) {
            for face in 0..6 {
                rooms[face] = rooms[face].max(self.name(cube[face]).1 + 1);
                sums[face] += usize::from(cube[face] != target[face]);
            }
        }
        let margin = format!("cube {}", self.case.cubes.len()).len().max("repaints".len());
        let plain = |text: String| (text.clone(), text.len());
        let cells_of = |cube: Cube| -> Vec<(String, usize)> {
            let mark = |face: usize| if cube[face] == target[face] { "" } else { "*" };
            (0..6)
                .map(|face| {
                    let (name, width) = self.name(cube[face]);
                    (name + mark(face), width + mark(face).len())
                })
                .collect()
        };
        writeln!(
            out,
            "\nTurned but not yet painted; * marks a face that differs from the target:"
        )?;
        let mut row = |head: &str, cells: Vec<(String, usize)>, tail: &str| {
            let cells: String = cells
                .iter()
                .zip(rooms)
                .map(|((text, width), room)| format!("  {text}{}", " ".repeat(room - width)))
                .collect();
            writeln!(out, "{}", format!("  {head:<margin$}{cells}{tail}").trim_end())
        };
        row("", FACE_NAMES.map(|name| plain(name.to_owned())).into(), "")?;
        for (index, cube) in turned().enumerate() {
            row(&format!("cube {}", index + 1), cells_of(cube), "")?;
        }
        row("target", cells_of(target), "")?;
        row(
            "repaints",
            sums.map(|sum| plain(sum.to_string())).into(),
            &format!("  = {}\n", self.plan.repaints()),
        )?;
        writeln!(out)
    }
}
