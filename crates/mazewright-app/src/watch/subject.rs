//! The algorithms that can be watched.

use std::str::FromStr;

use mazewright::{Algorithm, Solver};

use crate::error::{Error, Result};
use crate::parse::BadValue;

/// An algorithm that can be watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// One that finds a route.
    Solver(Solver),
    /// One that makes a maze.
    Generator(Algorithm),
}

impl Subject {
    /// Every solver, and then every generator.
    pub fn all() -> impl Iterator<Item = Self> {
        let solvers = Solver::ALL.iter().copied().map(Self::Solver);
        solvers.chain(Algorithm::ALL.iter().copied().map(Self::Generator))
    }

    /// The name that `FromStr` reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solver(solver) => solver.name(),
            Self::Generator(algorithm) => algorithm.name(),
        }
    }

    pub(super) fn generator(self) -> Option<Algorithm> {
        match self {
            Self::Solver(_) => None,
            Self::Generator(algorithm) => Some(algorithm),
        }
    }

    /// The next of its kind, round and round. `auto` is left out, since it is one of the others.
    pub(super) fn next(self) -> Self {
        fn after<T: Copy + PartialEq>(all: &[T], current: T) -> T {
            all.iter().copied().skip_while(|&other| other != current).nth(1).unwrap_or(all[0])
        }
        match self {
            Self::Solver(solver) => Self::Solver(after(&Solver::ALL[1..], solver)),
            Self::Generator(algorithm) => Self::Generator(after(Algorithm::ALL, algorithm)),
        }
    }
}

impl FromStr for Subject {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let subject = name.parse().map(Self::Solver).or_else(|_| name.parse().map(Self::Generator));
        subject.map_err(|_| BadValue::Subject.into())
    }
}
