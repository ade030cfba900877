//! From key presses, which come at any time, to one input a tick.

use std::collections::VecDeque;

use mazewright::Direction;
use mazewright_game::{Game, Input};

/// How many presses can wait for the player to finish a step.
const MOST_WAITING: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Controls {
    waiting: VecDeque<Input>,
    /// The way that the player is running, until the next junction.
    running: Option<Direction>,
}

impl Controls {
    pub(super) fn press(&mut self, input: Input, runs: bool) {
        // A held key repeats faster than the player walks. Only one repeat waits, so the player stops when it is let
        // go.
        if self.waiting.back() != Some(&input) && self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(input);
        }
        self.running = match input {
            Input::Move(direction) if runs => Some(direction),
            _ => None,
        };
    }

    pub(super) fn next(&mut self, game: &Game) -> Option<Input> {
        if game.is_frozen() {
            *self = Self::default();
        }
        if !game.is_ready() {
            return None;
        }
        if let Some(input) = self.waiting.pop_front() {
            return Some(input);
        }
        self.running = only_way_on(game, self.running?);
        self.running.map(Input::Move)
    }
}

/// `None` at a junction and in a dead end.
fn only_way_on(game: &Game, came_by: Direction) -> Option<Direction> {
    let is_way_on = |way: &Direction| *way != came_by.opposite() && game.stage().grid.is_open(game.player().step(*way));
    let mut ways = Direction::STRAIGHT.into_iter().filter(is_way_on);
    let first = ways.next();
    if ways.next().is_some() { None } else { first }
}
