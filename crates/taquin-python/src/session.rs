//! Running a search without the GIL, while Ctrl-C and notices still reach Python.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use taquin::internal::request::Request;
use taquin::internal::units::{parse_memory, parse_time};
use taquin::{Cache, Cancel, Event, Options, Solver};

use crate::errors::Answer;

const POLL_EVERY: Duration = Duration::from_millis(40);
/// More threads than this would only waste memory.
const MAX_THREADS: usize = 1024;

/// Stops searches from another thread.
#[pyclass(frozen)]
pub struct Flag(Cancel);

#[pymethods]
impl Flag {
    #[new]
    fn new() -> Self {
        Self(Cancel::new())
    }

    fn cancel(&self) {
        self.0.cancel();
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// The request's time limit.
#[pyfunction]
pub fn seconds(request: std::collections::HashMap<String, String>) -> Answer<Option<f64>> {
    Ok(Request(request).parsed_by("time_limit", parse_time)?.map(|time| time.as_secs_f64()))
}

/// Threads, memory and cache folder.
type Settings = (Option<NonZeroUsize>, Option<u64>, Option<PathBuf>);

/// The last solver stays, so that calls share its tables. Keeping more would multiply the memory.
static SOLVER: Mutex<Option<(Settings, Arc<Solver>)>> = Mutex::new(None);

fn solver(request: &Request) -> Answer<Arc<Solver>> {
    let folder = Cache::standard().map(|cache| cache.folder().to_owned());
    let settings = (request.parsed("threads")?, request.parsed_by("memory", parse_memory)?, folder);
    let mut kept = SOLVER.lock().unwrap_or_else(PoisonError::into_inner);
    kept.take_if(|(known, _)| *known != settings);
    let (_, solver) = kept.get_or_insert_with(|| {
        let mut builder = Solver::builder();
        if let Some(threads) = settings.0 {
            builder = builder.threads(threads.get().min(MAX_THREADS));
        }
        if let Some(memory) = settings.1 {
            builder = builder.memory(memory);
        }
        (settings, Arc::new(builder.build()))
    });
    Ok(solver.clone())
}

/// One call's solver and options.
pub struct Session {
    pub solver: Arc<Solver>,
    pub options: Options,
    pub cancel: Cancel,
    notices: Arc<Mutex<Vec<String>>>,
}

impl Session {
    pub fn new(request: &Request, options: Options, flag: Option<&Flag>) -> Answer<Self> {
        let cancel = flag.map_or_else(Cancel::new, |flag| flag.0.clone());
        let notices = Arc::<Mutex<Vec<String>>>::default();
        let heard = notices.clone();
        let options = options.cancel(cancel.clone()).on_event(move |event| {
            if let Event::Notice(notice) = event {
                heard.lock().unwrap_or_else(PoisonError::into_inner).push(notice.to_owned());
            }
        });
        Ok(Self { solver: solver(request)?, options, cancel, notices })
    }

    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Self) -> T + Send) -> PyResult<T> {
        self.run_polling(py, work, |_| Ok(()))
    }

    /// Python handles signals on its main thread only, so `work` gets a thread of its own. If a
    /// signal's handler or `poll` raises, the search is cancelled.
    pub fn run_polling<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Self) -> T + Send,
        poll: impl Fn(Python) -> PyResult<()> + Sync,
    ) -> PyResult<T> {
        let attend = || {
            Python::attach(|py| {
                let mut notices = self.notices.lock().unwrap_or_else(PoisonError::into_inner);
                let taken = std::mem::take(&mut *notices);
                drop(notices);
                log(py, taken)?;
                py.check_signals()?;
                poll(py)
            })
        };
        py.detach(|| {
            std::thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker = scope.spawn(move || {
                    let _running = running;
                    work(self)
                });
                while ended.recv_timeout(POLL_EVERY) == Err(RecvTimeoutError::Timeout) {
                    attend().inspect_err(|_| self.cancel.cancel())?;
                }
                let answer = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                attend().map(|()| answer)
            })
        })
    }
}

pub fn log(py: Python, notices: Vec<String>) -> PyResult<()> {
    notices.into_iter().try_for_each(|notice| {
        let logger = py.import("logging")?.call_method1("getLogger", ("taquin",))?;
        logger.call_method1("warning", ("%s", notice)).map(drop)
    })
}
