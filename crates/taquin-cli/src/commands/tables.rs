//! `taquin tables`.

use std::io::Write;

use anyhow::Context;
use indicatif::HumanBytes;
use taquin::{Cache, CachedTable, Size, Stopped};

use crate::args::Common;
use crate::output::{self, Stdout};
use crate::status::{OutputError, Status};
use crate::{opening, progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build the strongest tables for a size that fit in --memory
    Build {
        /// ROWSxCOLS, or one number for a square
        #[arg(value_name = "SIZE")]
        board_size: Size,
        #[command(flatten)]
        common: Box<Common>,
    },
    /// List the cached tables
    List,
    /// Check every cached table against its checksum
    Verify,
    /// Delete the cached tables
    Remove,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let cache = Cache::standard().context("there is no cache folder: set TAQUIN_CACHE_DIR")?;
    let folder = cache.folder().display();
    let tables = || cache.tables().with_context(|| format!("cannot read {folder}"));
    let mut out = output::stdout();
    let mut status = Status::Done;
    match &args.action {
        Action::Build { board_size, common } => {
            status = build(&mut out, &cache, *board_size, common)?
        }
        Action::List => {
            let tables = tables()?;
            tables.iter().try_for_each(|table| row(&mut out, table, ""))?;
            let bytes = HumanBytes(tables.iter().map(CachedTable::bytes).sum());
            progress::notice(&format!("{} tables, {bytes}, in {folder}", tables.len()));
        }
        Action::Verify => {
            for table in tables()? {
                let verdict = table.verify().map_or_else(
                    |error| format!("  damaged: {}", progress::harmless(&error.to_string())),
                    |()| "  ok".into(),
                );
                status =
                    status.max(if verdict == "  ok" { Status::Done } else { Status::Unsolved });
                row(&mut out, &table, &verdict)?;
            }
            if status != Status::Done {
                progress::notice("a damaged table is never used, and is rebuilt when it is needed");
            }
        }
        Action::Remove => {
            let freed = cache
                .clear()
                .map_err(OutputError)
                .with_context(|| format!("cannot empty {folder}"))?;
            progress::notice(&format!("removed {} from {folder}", HumanBytes(freed)));
        }
    }
    Ok(status)
}

fn build(out: &mut Stdout, cache: &Cache, size: Size, common: &Common) -> anyhow::Result<Status> {
    let options = common.options(None).goal(opening::goal_without_input(common, size)?);
    let built = common.solver().build_tables(size, &options)?;
    progress::clear();
    let names = match built {
        Ok(names) => names,
        Err(stopped) => {
            progress::error(&match stopped {
                Stopped::MemoryLimit => {
                    format!("no tables for {size} fit in memory: raise --memory")
                }
                _ => format!("the build stopped ({stopped}); finished tables are kept"),
            });
            return Ok(Status::Limit);
        }
    };
    if names.is_empty() {
        progress::notice(&format!("{size} boards are answered at once, and keep no tables"));
    }
    let mut tables = cache.tables().unwrap_or_default();
    tables.retain(|table| names.iter().any(|name| name == table.name()));
    tables.iter().try_for_each(|table| row(out, table, ""))?;
    Ok(if tables.len() == names.len() { Status::Done } else { Status::OutputFailed })
}

fn row(out: &mut Stdout, table: &CachedTable, verdict: &str) -> Result<(), OutputError> {
    let (name, bytes) =
        (table.name().escape_debug().to_string(), HumanBytes(table.bytes()).to_string());
    writeln!(out, "{name:<32} {bytes:>11}{verdict}").and_then(|()| out.flush()).map_err(OutputError)
}
