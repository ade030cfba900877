//! The algorithms that can be watched.

use std::fmt;
use std::str::FromStr;

use mazewright::{Algorithm, Solver};

use crate::error::{Error, Result};
use crate::parse::BadValue;
use crate::search::Search;

/// An algorithm that can be watched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// One that finds a route.
    Solver(Search),
    /// One that makes a maze.
    Generator(Algorithm),
}

impl Subject {
    /// Every solver, and then every generator.
    pub fn all() -> impl Iterator<Item = Self> {
        let solvers = Solver::ALL.iter().copied().map(Self::from);
        solvers.chain(Algorithm::ALL.iter().copied().map(Self::Generator))
    }

    /// The names that a list of the choices shows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Search::names().chain(Algorithm::ALL.iter().map(|algorithm| algorithm.name()))
    }

    pub(super) fn search(self) -> Option<Search> {
        match self {
            Self::Solver(search) => Some(search),
            Self::Generator(_) => None,
        }
    }

    pub(super) fn solver(self) -> Option<Solver> {
        self.search().map(|search| search.solver)
    }

    pub(super) fn is_depth_first(self) -> bool {
        self.solver() == Some(Solver::Backtrack) || self == Self::Generator(Algorithm::Backtracker)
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
            Self::Solver(search) => after(&Solver::ALL[1..], search.solver).into(),
            Self::Generator(algorithm) => Self::Generator(after(Algorithm::ALL, algorithm)),
        }
    }
}

impl FromStr for Subject {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if name.contains(':') {
            return name.parse().map(Self::Solver);
        }
        let subject = name.parse().map(Self::Solver).or_else(|_| name.parse().map(Self::Generator));
        subject.map_err(|_| BadValue::Subject.into())
    }
}

impl From<Solver> for Subject {
    fn from(solver: Solver) -> Self {
        Self::Solver(solver.into())
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solver(search) => search.fmt(f),
            Self::Generator(algorithm) => algorithm.fmt(f),
        }
    }
}
