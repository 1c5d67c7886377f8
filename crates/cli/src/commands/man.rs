//! `rotamatch man`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;

use crate::runtime::output;
use crate::runtime::status::Status;

/// One page, with a section for each subcommand.
pub(super) fn run(command: Command) -> Result<Status> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let top = Man::new(command.clone());
    let mut page = Vec::new();
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_options_section(&mut page)?;
    subcommands(&command, &mut page)?;
    page.extend(body(|text| top.render_extra_section(text), ".SH \"EXIT STATUS\"")?);
    output::Stdout.write_all(&page)?;
    Ok(Status::ANSWERED)
}

/// A section with `heading` in place of its own.
fn body(render: impl Fn(&mut Vec<u8>) -> io::Result<()>, heading: &str) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    render(&mut text)?;
    let text = String::from_utf8_lossy(&text);
    let lines = text.lines().filter(|line| !line.starts_with(".ie ") && !line.starts_with(".el "));
    let lines = lines.map(|line| match line.strip_prefix(".SH ") {
        Some("RULES" | "Rules") => ".SS Rules",
        Some(_) => heading,
        None => line,
    });
    Ok(lines.flat_map(|line| line.bytes().chain(*b"\n")).collect())
}

fn subcommands(parent: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let man = Man::new(command.clone());
        let name = command.get_bin_name().unwrap_or_default();
        page.extend(body(
            |text| man.render_description_section(text),
            &format!(".SH \"{}\"", name.to_uppercase()),
        )?);
        page.extend(body(|text| man.render_synopsis_section(text), ".PP")?);
        page.extend(body(|text| man.render_options_section(text), ".PP")?);
        if command.get_after_help().is_some() {
            page.extend(body(|text| man.render_extra_section(text), ".PP\n.nf")?);
            page.extend(b".fi\n");
        }
        subcommands(command, page)?;
    }
    Ok(())
}
