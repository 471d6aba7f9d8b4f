//! Running the binary with a cache of its own.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Taquin {
    pub cache: tempfile::TempDir,
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Taquin {
    pub fn new() -> Self {
        Self { cache: tempfile::tempdir().unwrap() }
    }

    /// `arguments` are split at spaces, except between single quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
        for (index, part) in arguments.split('\'').enumerate() {
            command.args(if index % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            });
        }
        command
            .env("TAQUIN_CACHE_DIR", self.cache.path())
            .env_remove("COLUMNS")
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.spawn(arguments);
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            wait(child)
        })
    }
}

pub fn wait(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &str) -> Ran {
    pipe("", arguments)
}

pub fn pipe(input: &str, arguments: &str) -> Ran {
    Taquin::new().run(arguments, input)
}

impl Ran {
    #[track_caller]
    pub fn gave(&self, status: i32, out: &str) -> &Self {
        assert_eq!((self.status, self.out.as_str()), (Some(status), out), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn shows(&self, status: i32, parts: &[&str]) -> &Self {
        let flowing = self.out.split_whitespace().collect::<Vec<_>>().join(" ");
        let has = |part: &&str| self.out.contains(part) || flowing.contains(part);
        assert!(self.status == Some(status) && parts.iter().all(has), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn said(&self, part: &str) -> &Self {
        assert!(self.err.contains(part), "{self:#?}");
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
