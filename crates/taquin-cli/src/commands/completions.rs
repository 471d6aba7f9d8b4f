//! `taquin completions`.

use std::io::{self, Write};

use clap::CommandFactory;

use crate::status::{OutputError, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write for
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "taquin", &mut script);
    io::stdout().write_all(&script).map_err(OutputError)?;
    Ok(Status::Done)
}
