//! The maze of a lesson, and the rules of editing it.

use mazewright::{Direction, Grid, Level, Moves, Point, Query};

use crate::error::{Cause, Result};
use crate::values::check_ends;
use crate::wiring::require_squares;

const MOST_TILES: u64 = 1 << 22;

pub(super) fn check_size(width: u32, height: u32) -> Result<()> {
    if u64::from(width) * u64::from(height) > MOST_TILES {
        return Err(Cause::TooLargeToWatch.into());
    }
    Ok(())
}

/// A change to one tile of the maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Makes it floor, or wall.
    SetOpen(bool),
    /// Makes it floor that costs so much, from 1.
    SetCost(u8),
    /// Puts a fence on one of its sides, or takes it down.
    SetFence(Direction, bool),
    /// Makes it the start.
    MoveStart,
    /// Makes it the only goal.
    MoveGoal,
}

/// A maze of square tiles and fences whose ends stay on floor, however it is edited.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub(super) grid: Grid,
    pub(super) start: Point,
    pub(super) goals: Vec<Point>,
    pub(super) moves: Moves,
}

impl Sketch {
    /// Takes a level as its tiles.
    ///
    /// # Errors
    /// If it is too large or not of plain squares, or an end is missing, off the map or in a wall.
    pub fn new(level: &Level, moves: Moves) -> Result<Self> {
        level.check_settled()?;
        require_squares(level, moves)?;
        let grid = level.to_grid()?;
        check_size(grid.width(), grid.height())?;
        check_ends(level)?;
        let start = level.tile(level.start().unwrap_or_default());
        let goals = level.goals().iter().map(|&at| level.tile(at)).collect();
        Ok(Self { grid, start, goals, moves })
    }

    /// The tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The start.
    pub fn start(&self) -> Point {
        self.start
    }

    /// The goals.
    pub fn goals(&self) -> &[Point] {
        &self.goals
    }

    /// The rule of movement.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The maze, with its ends and its moves.
    pub fn level(&self) -> Level {
        Level::from(self.grid.clone()).with_ends(Some(self.start), self.goals.clone()).with_moves(self.moves)
    }

    /// The question of a cheapest route.
    pub fn query(&self) -> Query<'_> {
        Query::to_any(self.start, &self.goals).moves(self.moves)
    }

    /// Whether a side of a tile has a fence.
    pub fn has_fence(&self, at: Point, side: Direction) -> bool {
        self.grid.step(at, side) == Some(0)
    }

    /// What a drag that begins on a tile does: it carries an end along, or draws the opposite of the tile.
    pub fn edit_for(&self, at: Point) -> Edit {
        if at == self.start {
            Edit::MoveStart
        } else if self.goals.contains(&at) {
            Edit::MoveGoal
        } else {
            Edit::SetOpen(!self.grid.is_open(at))
        }
    }

    /// Returns whether anything changed. An edit on an end, or of an end into a wall, does nothing.
    ///
    /// # Errors
    /// If a tile off the map is to be floor, or a cost is 0.
    pub fn edit(&mut self, edit: Edit, at: Point) -> Result<bool> {
        let is_open = self.grid.is_open(at);
        match edit {
            Edit::SetFence(side, is_up) => {
                let beyond = at.step(side);
                let is_inside = beyond.x < self.grid.width() && beyond.y < self.grid.height();
                if !is_inside || is_up == self.has_fence(at, side) {
                    return Ok(false);
                }
                self.grid.set_fence(at, side, self.moves, is_up)?;
            }
            _ if at == self.start || self.goals.contains(&at) => return Ok(false),
            Edit::SetOpen(open) if open != is_open => self.grid.set_open(at, open)?,
            Edit::SetCost(cost) if self.grid.cost(at) != Some(cost.into()) => {
                self.grid.set_cost(at, cost)?;
                self.grid.set_open(at, true)?;
            }
            Edit::MoveStart if is_open => self.start = at,
            Edit::MoveGoal if is_open => self.goals = vec![at],
            _ => return Ok(false),
        }
        Ok(true)
    }
}
