//! Answers as the judge's text and as JSON.

use std::io::{self, Write};

use rotamatch_core::cubes::{Colour, Face, Plan};

use super::case::Case;
use crate::json;
use crate::words::FACE_NAMES;

/// The judge's line for a proven number of repaints.
#[inline]
pub(crate) fn write_answer(out: &mut impl Write, repaints: usize) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(repaints).as_bytes())?;
    out.write_all(b"\n")
}

/// The plan for `case` as one line of JSON, streamed, since it can be larger than memory.
pub(crate) fn write_json<W: Write>(out: &mut W, case: &Case, plan: &Plan) -> io::Result<()> {
    let name = |out: &mut W, colour: Colour| json::write(out, &case.names.get(colour));
    let comma = |at: usize| if at == 0 { "" } else { "," };
    write!(out, r#"{{"case":{},"repaints":{},"#, case.number, plan.repaints())?;
    write!(
        out,
        r#""lower_bound":{},"optimal":{},"target":["#,
        plan.lower_bound(),
        plan.is_optimal()
    )?;
    for (at, colour) in plan.target().into_iter().enumerate() {
        out.write_all(comma(at).as_bytes())?;
        name(out, colour)?;
    }
    out.write_all(br#"],"cubes":["#)?;
    for (index, (cube, rotation)) in case.cubes.iter().zip(plan.rotations()).enumerate() {
        write!(out, r#"{}{{"rotation":"#, comma(index))?;
        json::write(out, &Face::ALL.map(|face| rotation.destination(face) as u8))?;
        out.write_all(br#","repaint":["#)?;
        for (at, repaint) in plan.repaints_of(index, cube).enumerate() {
            write!(
                out,
                r#"{}{{"face":"{}","from":"#,
                comma(at),
                FACE_NAMES[repaint.face as usize]
            )?;
            name(out, repaint.from)?;
            out.write_all(br#","to":"#)?;
            name(out, repaint.to)?;
            out.write_all(b"}")?;
        }
        out.write_all(b"]}")?;
    }
    out.write_all(b"]}\n")
}
