//! A solver with its heuristic and its weight, under one name such as `astar:manhattan:1.5`.

use std::fmt;
use std::str::FromStr;

use mazewright::{Heuristic, Moves, Query, Solver};

use crate::error::{Error, Result};
use crate::parse::BadValue;

/// A way to search.
///
/// ```
/// use mazewright::Moves;
/// use mazewright_app::Search;
///
/// assert_eq!("astar:euclidean".parse::<Search>()?.caveat(Moves::Four), None);
/// assert!("astar:euclidean:2".parse::<Search>()?.caveat(Moves::Four).is_some());
/// # Ok::<(), mazewright_app::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    /// The solver.
    pub solver: Solver,
    /// How it guesses what remains, in place of the way that suits the moves.
    pub heuristic: Option<Heuristic>,
    /// What the guess is multiplied by.
    pub weight: f64,
}

impl From<Solver> for Search {
    fn from(solver: Solver) -> Self {
        Self { solver, heuristic: None, weight: 1.0 }
    }
}

impl Search {
    /// The names that a list of the choices shows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Solver::ALL.iter().map(|solver| solver.name()).chain(["dfs"])
    }

    pub(crate) fn of(self, query: Query<'_>) -> Query<'_> {
        let query = query.solver(self.solver).weight(self.weight);
        self.heuristic.map_or(query, |heuristic| query.heuristic(heuristic))
    }

    /// Why its guesses may lead it to a route that is not the cheapest, as a phrase with no full stop.
    pub fn caveat(self, moves: Moves) -> Option<String> {
        match self.heuristic {
            _ if self.solver == Solver::Greedy => Some("greedy ignores the cost so far".into()),
            Some(Heuristic::Zero) => None,
            Some(heuristic) if !heuristic.is_admissible(moves) => Some(format!("{heuristic} overestimates diagonals")),
            _ if self.weight > 1.0 => Some(format!("a weight of {} can overestimate", self.weight)),
            _ => None,
        }
    }

    /// What its frontier goes by (f), given the cost so far (g) and any guess at the rest (h).
    pub(crate) fn total(self, cost: f64, estimate: Option<f64>) -> f64 {
        let so_far = if self.solver == Solver::Greedy { 0.0 } else { cost };
        so_far + self.weight * estimate.unwrap_or(0.0)
    }

    /// Whether its frontier goes by costs, and not by who came first.
    pub(crate) fn is_best_first(self) -> bool {
        !matches!(self.solver, Solver::Bfs | Solver::DeadEndFill | Solver::Backtrack | Solver::WallFollower)
    }
}

impl FromStr for Search {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut parts = name.split(':').peekable();
        let mut search = Self::from(parts.next().unwrap_or_default().parse::<Solver>()?);
        if let Some(heuristic) = parts.next_if(|part| part.starts_with(char::is_alphabetic)) {
            search.heuristic = Some(heuristic.parse()?);
        }
        if let Some(weight) = parts.next() {
            search.weight = weight.parse().map_err(|_| BadValue::Search)?;
        }
        if parts.next().is_some() { Err(BadValue::Search.into()) } else { Ok(search) }
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.solver)?;
        if let Some(heuristic) = self.heuristic {
            write!(f, ":{heuristic}")?;
        }
        if self.weight == 1.0 { Ok(()) } else { write!(f, ":{}", self.weight) }
    }
}
