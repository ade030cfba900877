//! What a reader has to guess at.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::error::{Error, Place};
use crate::base::setting::{Setting, Settings};
use crate::base::wording::Wording;

pub(super) const WALL: &str = "wall";
pub(super) const FLOOR: &str = "floor";

/// Something in a file that can be taken in two ways.
#[derive(Clone, Debug)]
#[must_use]
pub(super) struct Guess {
    pub(super) subject: String,
    /// The likelier comes first.
    pub(super) answers: [&'static str; 2],
    pub(super) doubt: Error,
}

impl Guess {
    /// The user settles it by assuming `SUBJECT=ANSWER`, so both are short. `question` is the cause of the error.
    pub(super) fn new(subject: impl Into<String>, answers: [&'static str; 2], question: impl Into<Wording>) -> Self {
        let subject = subject.into();
        let [likely, other] = answers.map(|answer| format!("{subject}={answer}"));
        let doubt = Error::ambiguous(question)
            .with_fix(format!("assume {likely:?} or {other:?}"))
            .with_settings(&[Setting::Assume]);
        Self { subject, answers, doubt: doubt.with_assumptions([likely, other]) }
    }

    /// Tiles that are likelier floor, and may be wall. `what` names them in a sentence.
    pub(super) fn may_be_wall(subject: impl Into<String>, what: &str) -> Self {
        Self::new(subject, [FLOOR, WALL], format!("{what} may be floor or wall"))
    }

    /// Tiles that are likelier wall, and may be floor.
    pub(super) fn may_be_floor(subject: impl Into<String>, what: &str) -> Self {
        Self::new(subject, [WALL, FLOOR], format!("{what} may be wall or floor"))
    }

    pub(super) fn at(self, place: Place) -> Self {
        Self { doubt: self.doubt.at(place), ..self }
    }

    /// Advises another setting that settles it too, and that says more.
    pub(super) fn settled_by(self, fix: impl Into<Wording>, settings: Settings) -> Self {
        Self { doubt: self.doubt.with_fix(fix).with_settings(settings), ..self }
    }

    #[cfg(feature = "pictures")]
    pub(super) fn shown_in_reading(self) -> Self {
        Self { doubt: self.doubt.shown_in_reading(), ..self }
    }

    pub(super) fn other_assumption(&self) -> (String, String) {
        (self.subject.clone(), self.answers[1].into())
    }
}

/// The guesses of one reading. A reader's clones share them.
#[derive(Clone, Debug, Default)]
pub(super) struct Guesses(Arc<Mutex<Vec<Guess>>>);

impl Guesses {
    pub(super) fn lock(&self) -> MutexGuard<'_, Vec<Guess>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
