//! Spreading work over threads, where the `threads` feature is on.

use crate::base::error::Result;

/// Threads to work on. With just one, the work stays on the caller's.
pub(crate) struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl Workers {
    /// 0 means one thread for each core.
    #[cfg(feature = "threads")]
    pub(crate) fn new(threads: usize) -> Result<Self> {
        use crate::base::error::Error;
        use crate::base::setting::Setting;

        // A platform that cannot tell, such as a browser, has no threads to start.
        if threads == 1 || threads == 0 && !std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
            return Ok(Self { pool: None });
        }
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => Ok(Self { pool: Some(pool) }),
            Err(error) => Err(Error::too_large(format!("the threads cannot be started: {error}"))
                .with_fix("use fewer")
                .with_settings(&[Setting::Threads])),
        }
    }

    #[cfg(not(feature = "threads"))]
    pub(crate) fn new(_: usize) -> Result<Self> {
        Ok(Self {})
    }

    /// The same, with no more than `most` threads.
    pub(crate) fn at_most(threads: usize, most: usize) -> Result<Self> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 && most > 1 { cores() } else { threads };
        Self::new(threads.min(most).max(1))
    }

    pub(crate) fn count(&self) -> usize {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.current_num_threads();
        }
        1
    }

    /// Maps each item, keeping their order. Each thread makes one scratch value, and reuses it.
    pub(crate) fn map<T: Sync, S: Default + Send, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut S, &T) -> U + Sync,
    ) -> Vec<U> {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return map_on(pool, items, work);
        }
        let mut scratch = S::default();
        items.iter().map(|item| work(&mut scratch, item)).collect()
    }
}

#[cfg(feature = "threads")]
fn map_on<T: Sync, S: Default + Send, U: Send>(
    pool: &rayon::ThreadPool,
    items: &[T],
    work: impl Fn(&mut S, &T) -> U + Sync,
) -> Vec<U> {
    use std::sync::{Mutex, PoisonError};

    use rayon::prelude::*;
    // Small chunks even out the load, because the hard items of a batch tend to come together.
    let chunk = (items.len() / (64 * pool.current_num_threads())).clamp(1, 64);
    let scratches: Vec<Mutex<S>> = (0..pool.current_num_threads()).map(|_| Mutex::default()).collect();
    let work_on = |items: &[T]| {
        let scratch = &scratches[pool.current_thread_index().unwrap_or(0)];
        let mut scratch = scratch.lock().unwrap_or_else(PoisonError::into_inner);
        items.iter().map(|item| work(&mut scratch, item)).collect::<Vec<U>>()
    };
    let done: Vec<Vec<U>> = pool.install(|| items.par_chunks(chunk).with_max_len(1).map(work_on).collect());
    done.into_iter().flatten().collect()
}
