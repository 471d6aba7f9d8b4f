//! Running a search without the GIL, while Ctrl-C and notices still reach Python.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use taquin_front::request::Request;

use taquin::{Cache, Cancel, Event, Guide, Options, Solver, TableBounds};

const POLL_EVERY: Duration = Duration::from_millis(40);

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

/// Threads, memory and cache folder.
type Settings = (Option<NonZeroUsize>, Option<u64>, Option<PathBuf>);

/// What outlives a call, so that calls share tables and plans.
#[derive(Clone)]
struct Kept {
    process: u32,
    settings: Settings,
    solver: Arc<Solver>,
    guide: Arc<Mutex<Guide>>,
    table_bounds: Arc<TableBounds>,
}

/// Only the last solver stays: more would multiply the memory. This is locked only while the GIL
/// is held, as it is during a fork, so no child finds it locked.
static KEPT: Mutex<Option<Kept>> = Mutex::new(None);

fn kept(request: &Request) -> Kept {
    let folder = Cache::standard().map(|cache| cache.folder().to_owned());
    let (process, settings) =
        (std::process::id(), (request.limits.threads, request.limits.memory, folder));
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    // A forked child has its parent's locks, without the threads that would release them.
    let own = kept.take().filter(|kept| kept.process == process);
    let (guide, table_bounds) =
        own.as_ref().map(|own| (own.guide.clone(), own.table_bounds.clone())).unwrap_or_default();
    let solver = own
        .filter(|own| own.settings == settings)
        .map(|own| own.solver)
        .unwrap_or_else(|| Arc::new(request.limits.solver()));
    kept.insert(Kept { process, settings, solver, guide, table_bounds }).clone()
}

/// One call's solver and options.
pub struct Session {
    pub solver: Arc<Solver>,
    guide: Arc<Mutex<Guide>>,
    pub table_bounds: Arc<TableBounds>,
    pub options: Options,
    pub cancel: Cancel,
    notices: Arc<Mutex<Vec<String>>>,
}

impl Session {
    pub fn new(request: &Request, options: Options, flag: Option<&Flag>) -> Self {
        let cancel = flag.map_or_else(Cancel::new, |flag| flag.0.clone());
        let notices = Arc::<Mutex<Vec<String>>>::default();
        let heard = notices.clone();
        let options = options.cancel(cancel.clone()).on_event(move |event| {
            if let Event::Notice(notice) = event {
                heard.lock().unwrap_or_else(PoisonError::into_inner).push(notice.to_owned());
            }
        });
        let Kept { solver, guide, table_bounds, .. } = kept(request);
        Self { solver, guide, table_bounds, options, cancel, notices }
    }

    pub fn guide(&self) -> MutexGuard<'_, Guide> {
        self.guide.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Self) -> T + Send) -> PyResult<T> {
        self.run_polling(py, work, |_| Ok(()))
    }

    /// If `poll` raises, the search is cancelled.
    pub fn run_polling<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Self) -> T + Send,
        poll: impl Fn(Python) -> PyResult<()> + Sync,
    ) -> PyResult<T> {
        let attend = |py: Python| {
            let mut notices = self.notices.lock().unwrap_or_else(PoisonError::into_inner);
            let taken = std::mem::take(&mut *notices);
            drop(notices);
            log(py, taken)?;
            poll(py)
        };
        interruptible(py, &self.cancel, || work(self), attend)
    }
}

/// Python handles signals on its main thread only, so `work` gets a thread of its own. If a
/// signal's handler or `poll` raises, `cancel` tells it to end.
pub fn interruptible<T: Send>(
    py: Python,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send,
    poll: impl Fn(Python) -> PyResult<()> + Sync,
) -> PyResult<T> {
    let attend = || Python::attach(|py| py.check_signals().and_then(|()| poll(py)));
    py.detach(|| {
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _running = running;
                work()
            });
            while ended.recv_timeout(POLL_EVERY) == Err(RecvTimeoutError::Timeout) {
                attend().inspect_err(|_| cancel.cancel())?;
            }
            let answer = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            attend().map(|()| answer)
        })
    })
}

pub fn log(py: Python, notices: Vec<String>) -> PyResult<()> {
    notices.into_iter().try_for_each(|notice| {
        let logger = py.import("logging")?.call_method1("getLogger", ("taquin",))?;
        logger.call_method1("warning", ("%s", notice)).map(drop)
    })
}
