//! Errors and notes as the user sees them.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use mazewright::{Axes, ErrorKind};
use mazewright_app::{Cause, Input, harmless};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input or usage: the cause with its place, and the fix.
    Refused { cause: String, fix: Option<String> },
    /// Whoever was reading the output has stopped, which is no fault.
    ClosedPipe,
    /// A signal with this number ended a screen or an export.
    Signal(u8),
}

impl Failure {
    pub(crate) fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::Refused { cause: cause.into(), fix: Some(fix.into()) }
    }

    /// The same failure, said to be about a file.
    pub(crate) fn about(self, file: &Path) -> Self {
        let name = if file == Path::new("-") { "standard input".into() } else { file.display().to_string() };
        match self {
            Self::Refused { cause, fix } => Self::Refused { cause: format!("{name}: {cause}"), fix },
            other => other,
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Refused { cause, fix } => {
                say("error", &cause);
                if let Some(fix) = fix {
                    say("  fix", &fix);
                }
                ExitCode::from(2)
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Signal(number) => ExitCode::from(128 + number),
        }
    }

    fn of_io(kind: io::ErrorKind, cause: String) -> Self {
        let fix = match kind {
            io::ErrorKind::BrokenPipe => return Self::ClosedPipe,
            io::ErrorKind::NotFound => Some("check the name, and that its folder exists"),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                Some("check the permissions, or use another place")
            }
            io::ErrorKind::IsADirectory => Some("give a file, not a folder"),
            io::ErrorKind::StorageFull => Some("free some space, or use another place"),
            _ => None,
        };
        Self::Refused { cause, fix: fix.map(Into::into) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::of_io(error.kind(), error.to_string())
    }
}

impl From<mazewright_app::Error> for Failure {
    fn from(error: mazewright_app::Error) -> Self {
        let cause = error.describe(Axes::XY);
        if let Cause::Library(error) = error.cause()
            && let ErrorKind::Io(kind) = error.kind()
        {
            return Self::of_io(kind, cause);
        }
        let mut fix = error.advice(Axes::XY, |option| format!("--{}", option.name()));
        if error.shows_in_reading() {
            fix = fix.map(|fix| format!("{fix}; `inspect -o seen.png` shows what was read"));
        }
        Self::Refused { cause, fix }
    }
}

impl From<mazewright::Error> for Failure {
    fn from(error: mazewright::Error) -> Self {
        mazewright_app::Error::from(error).into()
    }
}

impl From<mazewright_game::Error> for Failure {
    fn from(error: mazewright_game::Error) -> Self {
        mazewright_app::Error::from(error).into()
    }
}

/// Names the file that a result's error is about.
pub(crate) trait About<T> {
    fn about(self, file: &Path) -> Result<T>;
}

impl<T, E: Into<Failure>> About<T> for std::result::Result<T, E> {
    fn about(self, file: &Path) -> Result<T> {
        self.map_err(|error| error.into().about(file))
    }
}

/// Names the file that a request's error lies in. An error in the request itself gets no name.
pub(crate) trait Naming<T>: Sized {
    fn naming(self, files: &[(Input, &Path)]) -> Result<T>;

    fn naming_map(self, file: &Path) -> Result<T> {
        self.naming(&[(Input::Map, file)])
    }
}

impl<T> Naming<T> for mazewright_app::Result<T> {
    fn naming(self, files: &[(Input, &Path)]) -> Result<T> {
        self.map_err(|error| match files.iter().find(|&&(input, _)| error.input() == Some(input)) {
            Some((_, file)) => Failure::from(error).about(file),
            None => error.into(),
        })
    }
}

static NOTES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Writes a labelled line to standard error. If that is closed, there is nobody to tell.
///
/// A "note" is also kept for the JSON.
pub(crate) fn say(label: &str, message: &str) {
    let message = harmless(message);
    let _ = writeln!(io::stderr(), "{label}: {message}");
    if label == "note" {
        NOTES.lock().unwrap_or_else(PoisonError::into_inner).push(message);
    }
}

/// Every note that this run has given.
pub(crate) fn notes() -> Vec<String> {
    NOTES.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Makes each line of a text [`harmless`].
pub(crate) fn harmless_lines(text: &str) -> String {
    text.split('\n').map(harmless).collect::<Vec<_>>().join("\n")
}
