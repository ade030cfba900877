//! A derived value that the first reader after an edit brings up to date.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::base::error::Result;

/// Readers take no lock while the value is current. After an edit one of them repairs it, and any others wait.
pub(crate) struct Upkeep<T> {
    current: OnceLock<T>,
    stale: Mutex<Option<T>>,
}

impl<T> Default for Upkeep<T> {
    fn default() -> Self {
        Self { current: OnceLock::new(), stale: Mutex::new(None) }
    }
}

impl<T> From<T> for Upkeep<T> {
    fn from(value: T) -> Self {
        Self { current: value.into(), stale: Mutex::new(None) }
    }
}

impl<T: Clone> Clone for Upkeep<T> {
    fn clone(&self) -> Self {
        let stale = self.lock();
        Self { current: self.current.clone(), stale: Mutex::new(stale.clone()) }
    }
}

impl<T> Upkeep<T> {
    /// Marks the value as out of date.
    #[inline]
    pub(crate) fn outdate(&mut self) {
        if let Some(value) = self.current.take() {
            self.stale = Mutex::new(Some(value));
        }
    }

    /// The value, unless it is out of date.
    #[inline]
    pub(crate) fn peek(&self) -> Option<&T> {
        self.current.get()
    }

    /// Takes it out, unless it is out of date.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.current.take()
    }

    /// The same, to change.
    pub(crate) fn get_mut(&mut self) -> Option<&mut T> {
        self.current.get_mut()
    }

    /// The current value. If there is none, `refresh` makes it, from the old one if there is that.
    #[inline]
    pub(crate) fn get(&self, refresh: impl FnOnce(Option<T>) -> Result<T>) -> Result<&T> {
        match self.current.get() {
            Some(value) => Ok(value),
            None => self.refresh(refresh),
        }
    }

    #[cold]
    fn refresh(&self, refresh: impl FnOnce(Option<T>) -> Result<T>) -> Result<&T> {
        let mut stale = self.lock();
        if let Some(value) = self.current.get() {
            return Ok(value);
        }
        let value = refresh(stale.take())?;
        Ok(self.current.get_or_init(|| value))
    }

    // A refresh that panics leaves no value behind, so a poisoned lock guards nothing half done.
    fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.stale.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
