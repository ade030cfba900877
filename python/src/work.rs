//! Long work that answers Ctrl-C.
//!
//! Python handles a signal only on its main thread. So the work runs on a thread of its own, while the caller's waits
//! and looks for signals. After one, the caller goes on at once, and the work ends at its next [`Stop::check`].

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::prelude::*;

use crate::refusal::Result;

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Ends the thread if nobody waits for it any more. It unwinds, so that it can be called from any callback.
    pub(crate) fn check(&self) {
        if self.0.load(Ordering::Relaxed) {
            resume_unwind(Box::new(()));
        }
    }
}

/// Runs `work` without the GIL, and raises whatever a signal's handler raises meanwhile.
pub(crate) fn watched<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
) -> Result<T> {
    let stop = Stop::default();
    let worker_stop = stop.clone();
    let (sender, mut receiver) = channel();
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || drop(sender.send(work(&worker_stop))))
        .map_err(PyErr::from)?;
    loop {
        // A receiver can be lent to another thread only for it alone.
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(BETWEEN_LOOKS)) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| stop.0.store(true, Ordering::Relaxed))?
            }
            Err(RecvTimeoutError::Disconnected) => {
                resume_unwind(worker.join().expect_err("a worker that sent nothing has panicked"))
            }
        }
    }
}

/// The same, but work that is sure to be short saves the start of a thread.
pub(crate) fn watched_if<T: Send + 'static>(
    py: Python<'_>,
    may_be_long: bool,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if may_be_long { watched(py, |_| work()) } else { py.detach(work) }
}
