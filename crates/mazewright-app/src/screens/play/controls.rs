//! From key presses, which come at any time, to one input a tick.
//!
//! A replay stores the inputs and not the presses, so all of this can change without changing a recorded game.

use std::collections::VecDeque;

use mazewright::{Direction, Point};
use mazewright_game::{Game, Input, Item, TICKS_PER_SECOND};

/// How many presses can wait for the player to finish a step.
const MOST_WAITING: usize = 4;
/// A run stops when a monster is within so many steps ahead, on any branch. That near, the player senses it even round a corner.
const SAFE_DISTANCE: usize = 5;
/// For so many ticks after a step, the player counts as still on the move.
const MOMENTUM: u64 = TICKS_PER_SECOND as u64 / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Press {
    input: Input,
    runs: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Controls {
    waiting: VecDeque<Press>,
    /// Whether the player goes on by itself, until the next junction.
    is_running: bool,
    /// The direction of the last step, and its tick.
    last_step: Option<(Direction, u64)>,
    /// The tick at which a monster last stopped a run.
    pub(super) stopped_at: Option<u64>,
}

impl Controls {
    pub(super) fn press(&mut self, input: Input, runs: bool) {
        let press = Press { input, runs };
        // A held key repeats faster than the player walks. Only one repeat waits, so the player stops when it is let
        // go.
        if self.waiting.back() != Some(&press) && self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(press);
        }
    }

    pub(super) fn next(&mut self, game: &Game) -> Option<Input> {
        if game.is_frozen() {
            *self = Self::default();
        }
        if !game.is_ready() {
            return None;
        }
        let way = match self.waiting.front().copied() {
            Some(Press { input: Input::Move(turn), runs }) => Some(self.way_for(game, turn, runs)),
            Some(Press { input, .. }) => {
                self.waiting.pop_front();
                self.is_running = false;
                return Some(input);
            }
            None => {
                self.last_step.filter(|_| self.is_running).and_then(|(way, _)| only_way_on(game, game.player(), way))
            }
        };
        let Some(way) = way else {
            self.is_running = false;
            return None;
        };
        if self.is_running && is_monster_ahead(game, way, SAFE_DISTANCE) {
            self.is_running = false;
            self.stopped_at = Some(game.ticks());
            return None;
        }
        if can_enter(game, game.player().step(way)) {
            self.last_step = Some((way, game.ticks()));
        } else {
            self.is_running = false;
        }
        Some(Input::Move(way))
    }

    /// The step for the first press that waits. A turn that is a tile early waits on, while the player gets there.
    fn way_for(&mut self, game: &Game, turn: Direction, runs: bool) -> Direction {
        let at = game.player();
        let is_wall = |at| !can_enter(game, at) && !matches!(game.stage().items.get(&at), Some(Item::Door(_)));
        let heading = self.last_step.filter(|&(_, tick)| game.ticks() - tick <= MOMENTUM).map(|(way, _)| way);
        let leads_to_turn = |way: &Direction| {
            let next = at.step(*way);
            *way != turn
                && can_enter(game, next)
                && can_enter(game, next.step(turn))
                && !is_monster_ahead(game, *way, 2)
        };
        if let Some(way) = heading.filter(|_| is_wall(at.step(turn))).filter(leads_to_turn) {
            self.is_running = false;
            return way;
        }
        self.waiting.pop_front();
        self.is_running = runs;
        turn
    }
}

/// A door counts if the player has its key.
fn can_enter(game: &Game, at: Point) -> bool {
    game.stage().grid.is_open(at)
        || matches!(game.stage().items.get(&at), Some(Item::Door(key)) if game.keys().contains(key))
}

/// `None` at a junction and in a dead end.
fn only_way_on(game: &Game, at: Point, came_by: Direction) -> Option<Direction> {
    let is_way_on = |way: &Direction| *way != came_by.opposite() && game.stage().grid.is_open(at.step(*way));
    let mut ways = Direction::STRAIGHT.into_iter().filter(is_way_on);
    let first = ways.next();
    if ways.next().is_some() { None } else { first }
}

/// Whether a monster that can catch the player is within so many steps, by a walk that begins this way.
fn is_monster_ahead(game: &Game, way: Direction, steps: usize) -> bool {
    if game.charm_ticks() > TICKS_PER_SECOND {
        return false;
    }
    let mut reached = vec![game.player()];
    let mut next = vec![game.player().step(way)];
    for _ in 0..steps {
        next.retain(|at| can_enter(game, *at) && !reached.contains(at));
        reached.extend(&next);
        next = next.iter().flat_map(|at| Direction::STRAIGHT.map(|way| at.step(way))).collect();
    }
    game.monsters().any(|monster| reached[1..].contains(&monster.at))
}
