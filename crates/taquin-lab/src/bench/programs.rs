//! The boards to measure on, and the programs to run on them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use taquin::{Board, Goal, Size};
use tempfile::{NamedTempFile, TempDir};

use super::kinds::{Kind, Maker};

#[derive(clap::Args, Clone)]
pub struct Selection {
    /// A file with a board on each line, or a table with a heading and boards in its first column
    #[arg(long)]
    pub boards: Option<PathBuf>,
    /// The size of the random boards that are used without a file
    #[arg(long, default_value = "4")]
    pub size: Size,
    /// Their kind
    #[arg(long, default_value = "random")]
    pub kind: Kind,
    /// How much a kind mixes
    #[arg(long, default_value_t = 4)]
    pub amount: usize,
    /// How many boards [default: 100, or all of the file]
    #[arg(long)]
    pub count: Option<usize>,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub struct Boards {
    pub boards: Vec<Board>,
    pub goal: Goal,
    file: NamedTempFile,
}

impl Selection {
    pub fn random(size: Size, count: usize) -> Self {
        Self { boards: None, size, kind: Kind::Random, amount: 0, count: Some(count), seed: 1 }
    }

    pub fn load(&self) -> anyhow::Result<Boards> {
        let mut maker = Maker::new(self.kind, self.size, self.amount, self.seed)?;
        let boards: Vec<Board> = match &self.boards {
            Some(path) => {
                let text = fs::read_to_string(path)
                    .with_context(|| format!("cannot read {}", path.display()))?;
                let cells = text.lines().filter_map(|line| line.split('\t').next());
                let boards = cells.filter(|cell| cell.contains(|c: char| c.is_ascii_digit()));
                boards
                    .take(self.count.unwrap_or(usize::MAX))
                    .map(str::parse)
                    .collect::<Result<_, _>>()?
            }
            None => {
                (0..self.count.unwrap_or(100)).map(|_| maker.next()).collect::<Result<_, _>>()?
            }
        };
        ensure!(!boards.is_empty(), "there are no boards");
        let file = NamedTempFile::new()?;
        fs::write(&file, boards.iter().map(|board| format!("{board}\n")).collect::<String>())?;
        Ok(Boards { boards, goal: maker.goal, file })
    }
}

pub struct Timed {
    pub seconds: f64,
    pub output: String,
}

/// Runs a whole process from a file to a file, so that no reader holds it up.
pub fn time(command: &mut Command, boards: &Boards) -> anyhow::Result<Timed> {
    let (output, errors) = (NamedTempFile::new()?, NamedTempFile::new()?);
    command.stdin(File::open(&boards.file)?).stdout(output.reopen()?).stderr(errors.reopen()?);
    let start = Instant::now();
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(status.success(), "{command:?} failed: {}", fs::read_to_string(errors)?);
    Ok(Timed { seconds, output: fs::read_to_string(output)? })
}

/// The release binary, with a cache that starts empty unless one is given.
pub struct Taquin {
    program: PathBuf,
    cache: PathBuf,
    _temporary: Option<TempDir>,
}

impl Taquin {
    pub fn new(program: Option<PathBuf>, cache: Option<PathBuf>) -> anyhow::Result<Self> {
        let (program, temporary) = (program.map_or_else(Self::build, Ok)?, TempDir::new()?);
        let cache = cache.unwrap_or_else(|| temporary.path().to_owned());
        Ok(Self { program, cache, _temporary: Some(temporary) })
    }

    /// With the same cache.
    pub fn with_program(&self, program: &Path) -> Self {
        Self { program: program.to_owned(), cache: self.cache.clone(), _temporary: None }
    }

    fn build() -> anyhow::Result<PathBuf> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let arguments = "build --release --quiet --package taquin-cli --message-format json";
        let built = Command::new(env!("CARGO"))
            .args(arguments.split(' '))
            .current_dir(root)
            .stderr(Stdio::inherit())
            .output()?;
        let messages =
            serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
        let program = messages
            .flatten()
            .filter_map(|message| Some(message["executable"].as_str()?.into()))
            .last();
        program.context("taquin did not build")
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split_whitespace()).env("TAQUIN_CACHE_DIR", &self.cache);
        command
    }
}
