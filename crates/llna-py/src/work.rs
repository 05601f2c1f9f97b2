//! Running work on other threads, while the calling one waits without the GIL and heeds Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use llna::Host;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{exception, guarded};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const MAX_IDLE_POOLS: usize = 8;

/// Pools between two calls, and the process that started their threads. Each call has a pool to
/// itself, so that calls from several Python threads run side by side. It is locked only while the
/// GIL is held, and so never during a fork.
static IDLE: Mutex<(u32, Vec<ThreadPool>)> = Mutex::new((0, Vec::new()));

fn idle_pools(_: Python<'_>) -> MutexGuard<'static, (u32, Vec<ThreadPool>)> {
    let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    if idle.0 != std::process::id() {
        // A fork copies the pools without their threads, so they cannot even be shut down.
        std::mem::forget(std::mem::replace(&mut *idle, (std::process::id(), Vec::new())));
    }
    idle
}

fn borrow_pool(py: Python<'_>, threads: usize) -> PyResult<ThreadPool> {
    let pools = &mut idle_pools(py).1;
    match pools.iter().rposition(|pool| pool.current_num_threads() == threads) {
        Some(found) => Ok(pools.remove(found)),
        None => ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            PyRuntimeError::new_err(format!("{threads} threads could not be started: {error}"))
        }),
    }
}

fn return_pool(py: Python<'_>, pool: ThreadPool) {
    let pools = &mut idle_pools(py).1;
    if pools.len() == MAX_IDLE_POOLS {
        pools.remove(0);
    }
    pools.push(pool);
}

/// The [`Host`] of one call.
#[derive(Default)]
pub struct Call {
    cancelled: AtomicBool,
    notes: Mutex<Vec<String>>,
}

impl Call {
    /// The notes so far.
    pub fn notes(&self) -> Vec<String> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Fails once the caller has gone.
    pub fn check(&self) -> Result<(), llna::Error> {
        self.advance(0).continue_value().ok_or(llna::Error::Cancelled)
    }
}

impl Host for Call {
    fn advance(&self, _: usize) -> ControlFlow<()> {
        match self.cancelled.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    fn note(&self, text: &str) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).push(text.into());
    }

    fn advise(&self, message: &netio::Message) {
        self.note(&message.worded(crate::hints::word));
    }
}

/// Runs `work` on `threads` threads. An interrupt returns at once; as `work` owns all that it
/// uses, it is left to stop by itself when it next reports progress.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Call) -> anyhow::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (pool, call) = (borrow_pool(py, threads)?, Arc::new(Call::default()));
    let ((sender, mut receiver), host) = (mpsc::channel(), Arc::clone(&call));
    pool.spawn(move || {
        // After an interrupt nobody listens.
        let _ = sender.send(guarded(|| work(&host).map_err(exception)));
    });
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(outcome) => {
                return_pool(py, pool);
                return outcome;
            }
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| call.cancelled.store(true, Ordering::Relaxed))?
            }
            Err(error) => return Err(PyRuntimeError::new_err(error.to_string())),
        }
    }
}
