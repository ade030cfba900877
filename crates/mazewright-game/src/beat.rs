//! The classic patrol.

use mazewright::{Grid, Point, Query, Random, Solver};

use crate::{Error, Result};

/// The stream of the seed that tosses the coin. The board is carved from another.
const COIN: u64 = 100;

/// The walk of the classic monster: one leg from the destination to the start, then some round trips.
///
/// Each leg holds both its ends, so the monster rests for a step at each turn. A coin reverses the whole walk or not.
#[derive(Clone, Debug)]
pub struct Beat {
    first_leg: Vec<Point>,
    legs: u64,
}

impl Beat {
    /// Finds the route by the classic breadth-first search.
    ///
    /// # Errors
    /// If an end is in a wall or off the map, or the destination cannot be reached.
    pub fn new(grid: &Grid, start: Point, destination: Point, trips: u32, seed: u64) -> Result<Self> {
        let answer = Query::new(start, destination).solver(Solver::Bfs).solve(grid)?;
        let Some(route) = answer.into_route() else {
            return Err(Error::NoBeat { start, destination });
        };
        // An odd number of legs, read backward, is the same walk begun from the other end.
        let mut first_leg = route.into_points();
        if !Random::new(seed, COIN).coin() {
            first_leg.reverse();
        }
        Ok(Self { first_leg, legs: 1 + 2 * u64::from(trips) })
    }

    /// The number of legs.
    pub fn legs(&self) -> u64 {
        self.legs
    }

    /// The number of positions in one leg.
    pub fn leg_length(&self) -> u64 {
        self.first_leg.len() as u64
    }

    /// The number of positions in the whole walk.
    pub fn length(&self) -> u64 {
        self.legs * self.leg_length()
    }

    /// The position at a step, counted from 0. Past the end of the walk, it goes on in the same way.
    pub fn at(&self, step: u64) -> Point {
        let leg = step / self.leg_length();
        let along = step % self.leg_length();
        self.first_leg[if leg.is_multiple_of(2) { along } else { self.leg_length() - 1 - along } as usize]
    }

    /// The positions after a step, to the end of its leg.
    pub fn ahead(&self, step: u64) -> impl Iterator<Item = Point> + '_ {
        (step + 1..(step / self.leg_length() + 1) * self.leg_length()).map(|step| self.at(step))
    }
}
