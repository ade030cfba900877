//! Short work without the GIL.
//!
//! A thread that finds the GIL taken goes to sleep, and waking can take longer than a search. But a thread that asks for
//! route after route holds the GIL for only a few microseconds each time, so another does better to wait for that awake.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pyo3::marker::Ungil;
use pyo3::prelude::*;

/// About what a sleep would cost.
const LONGEST_SPIN: Duration = Duration::from_micros(20);

/// Whether a thread has gone back to Python since the GIL was last released here. It is only a hint, and guards nothing.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(crate) fn released<T: Ungil>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    py.detach(|| {
        IS_TAKEN.store(false, Ordering::Relaxed);
        let outcome = work();
        let began = Instant::now();
        while IS_TAKEN.swap(true, Ordering::Relaxed) && began.elapsed() < LONGEST_SPIN {
            std::hint::spin_loop();
        }
        outcome
    })
}
