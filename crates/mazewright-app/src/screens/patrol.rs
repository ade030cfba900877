//! The classic monster on its beat.

use std::time::Duration;

use mazewright::{Algorithm, Generator, Grid, Level, Point};
use mazewright_game::{Beat, BeatView};
use serde::Serialize;

use crate::error::{Cause, Input, Result, Within};
use crate::json;
use crate::screens::metronome::Metronome;
use crate::values::{Size, check_ends};
use crate::wiring::require_plain;

/// The most positions that a report lists.
const LONGEST_ROUTE: u64 = 100_000_000;

/// The board, and the walk on it.
#[derive(Clone, Debug)]
pub struct Request {
    /// The size of a classic board, in cells.
    pub size: Size,
    /// Decides the board, and which way the walk runs.
    pub seed: u64,
    /// The start: in tiles on a classic board, and in its own units on the user's maze.
    pub start: Option<Point>,
    /// The destination, likewise.
    pub destination: Option<Point>,
    /// The round trips after the first leg.
    pub trips: u32,
    /// Whether a session walks on after the last trip.
    pub forever: bool,
    /// The milliseconds that a step takes in a session.
    pub step_ms: u32,
}

impl Default for Request {
    fn default() -> Self {
        Self { size: Size::new(7, 7), seed: 0, start: None, destination: None, trips: 5, forever: false, step_ms: 50 }
    }
}

/// A whole patrol.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The seed.
    pub seed: u64,
    /// The board, in tiles.
    #[serde(serialize_with = "json::rows")]
    pub map: Grid,
    /// The walker's tile at every step.
    #[serde(serialize_with = "json::points")]
    pub route: Vec<Point>,
}

/// A patrol under way.
#[derive(Clone, Debug)]
pub struct Session {
    grid: Grid,
    beat: Beat,
    seed: u64,
    step: u64,
    /// `None` if it walks for ever.
    last_step: Option<u64>,
    step_time: Duration,
    metronome: Metronome,
}

struct Board {
    grid: Grid,
    start: Point,
    destination: Point,
}

impl Request {
    /// Lists the whole walk, on the user's maze or else on a classic board.
    ///
    /// # Errors
    /// As [`session`](Self::session), and if the walk is too long to list.
    pub fn run(&self, maze: Option<Level>) -> Result<Report> {
        let Session { grid, beat, .. } = self.session(maze)?;
        if beat.length() > LONGEST_ROUTE {
            return Err(Cause::PatrolTooLong(beat.length()).into());
        }
        Ok(Report { seed: self.seed, map: grid, route: (0..beat.length()).map(|step| beat.at(step)).collect() })
    }

    /// Begins the walk, on the user's maze or else on a classic board.
    ///
    /// # Errors
    /// If an end is missing, off the map or in a wall, or the two are not connected.
    pub fn session(&self, maze: Option<Level>) -> Result<Session> {
        let Board { grid, start, destination } = match maze {
            Some(level) => self.own_board(level).within(Input::Map)?,
            None => self.classic_board()?,
        };
        let beat = Beat::new(&grid, start, destination, self.trips, self.seed)?;
        Ok(Session {
            last_step: if self.forever { None } else { Some(beat.length() - 1) },
            grid,
            beat,
            seed: self.seed,
            step: 0,
            step_time: Duration::from_millis(self.step_ms.into()),
            metronome: Metronome::default(),
        })
    }

    fn classic_board(&self) -> Result<Board> {
        let Size { width, height } = self.size;
        let level = Generator::new(Algorithm::SidewinderClassic, width, height).seed(self.seed).generate()?;
        let (start, destination) = (level.tile((0, 0)), level.tile((width - 1, height - 1)));
        self.own_board(Level::from(level.to_grid()?).with_ends(Some(start), [destination]))
    }

    fn own_board(&self, level: Level) -> Result<Board> {
        require_plain(&level, level.moves())?;
        let level = level.with_given_ends(self.start, self.destination.as_slice());
        level.check_settled()?;
        let (start, destination) = (level.start(), level.goals().first().copied());
        let level = level.with_ends(start, destination);
        check_ends(&level)?;
        Ok(Board {
            grid: level.to_grid()?,
            start: level.tile(start.unwrap_or_default()),
            destination: level.tile(destination.unwrap_or_default()),
        })
    }
}

impl Session {
    /// Lets time pass, at most a second at once. Returns whether the walker took a step.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        let steps_left = self.last_step.unwrap_or(u64::MAX) - self.step;
        let steps = self.metronome.steps(elapsed, self.step_time).min(steps_left);
        self.step += steps;
        steps > 0
    }

    /// The board, in tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What the tiles show now.
    pub fn view(&self) -> BeatView<'_> {
        self.beat.view(&self.grid, self.step)
    }

    /// How far the walk has come, such as "leg 2 of 11".
    pub fn progress(&self) -> String {
        let leg = 1 + self.step / self.beat.leg_length();
        match self.last_step {
            None => format!("leg {leg}"),
            Some(last) if last == self.step => "patrol over".into(),
            Some(_) => format!("leg {leg} of {}", self.beat.legs()),
        }
    }
}
