//! Spreading work over threads, where the `threads` feature is on.

use crate::base::error::Result;

/// A number of threads to work on.
pub(crate) struct Workers(#[cfg(feature = "threads")] rayon::ThreadPool);

#[cfg(feature = "threads")]
impl Workers {
    /// 0 means one thread for each core.
    pub(crate) fn new(threads: usize) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map(Self).map_err(|error| {
            crate::base::error::Error::too_large(format!("the threads cannot be started: {error}"))
                .with_fix("use fewer")
                .with_settings(crate::base::setting::settings!(Threads))
        })
    }

    /// Maps each item, keeping their order. Each thread makes one scratch value, and reuses it.
    pub(crate) fn map<T: Sync, S: Default + Send, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut S, &T) -> U + Sync,
    ) -> Vec<U> {
        use std::sync::{Mutex, PoisonError};

        use rayon::prelude::*;

        // Small chunks even out the load, because the hard items of a batch tend to come together.
        let chunk = (items.len() / (64 * self.0.current_num_threads())).clamp(1, 64);
        let scratches: Vec<Mutex<S>> = (0..self.0.current_num_threads()).map(|_| Mutex::default()).collect();
        let work_on = |items: &[T]| {
            let scratch = &scratches[self.0.current_thread_index().unwrap_or(0)];
            let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
            items.iter().map(|item| work(&mut scratch, item)).collect::<Vec<U>>()
        };
        let done: Vec<Vec<U>> = self.0.install(|| items.par_chunks(chunk).with_max_len(1).map(work_on).collect());
        done.into_iter().flatten().collect()
    }
}

#[cfg(not(feature = "threads"))]
impl Workers {
    pub(crate) fn new(_: usize) -> Result<Self> {
        Ok(Self())
    }

    pub(crate) fn map<T, S: Default, U>(&self, items: &[T], work: impl Fn(&mut S, &T) -> U) -> Vec<U> {
        let mut scratch = S::default();
        items.iter().map(|item| work(&mut scratch, item)).collect()
    }
}
