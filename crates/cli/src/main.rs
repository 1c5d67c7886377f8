//! The `rotamatch` command.

mod commands;
mod runtime;

use std::io;
use std::process::ExitCode;

use runtime::output;
use runtime::status::Status;

fn main() -> ExitCode {
    let status = commands::run().unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::ANSWERED;
        }
        output::error(format_args!("{error:#}"));
        Status::BAD_INPUT
    });
    ExitCode::from(status.0)
}
