//! The screen of the game, played or replayed.

mod minimap;
mod view;

use std::collections::VecDeque;
use std::time::Duration;

use mazewright::Direction;
use mazewright_game::{Game, Input, Outcome, Replay, TICKS_PER_SECOND};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::board::{Camera, direction};
use super::theme::Theme;
use super::{Metronome, Screen};
use crate::failure::Result;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// How many keys can wait for the player to finish a step.
const MOST_WAITING: usize = 4;

pub(crate) struct PlayScreen {
    game: Game,
    replay: Replay,
    mode: Mode,
    overlay: Overlay,
    metronome: Metronome,
    camera: Camera,
    best_score: u64,
}

enum Mode {
    Live(Controls),
    Recorded { speed: u32, is_over: bool },
}

#[derive(Default)]
struct Controls {
    waiting: VecDeque<Input>,
    /// The way that the player is running, until the next junction.
    running: Option<Direction>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    None,
    Paused,
    Help,
}

impl Controls {
    fn press(&mut self, key: KeyEvent) {
        let input = match (direction(key.code), key.code) {
            (Some(direction), _) => Input::Move(direction),
            (None, KeyCode::Char('t' | 'T')) => Input::Hint,
            _ => return,
        };
        // A held key repeats faster than the player walks. Only one repeat waits, so the player stops when it is let
        // go.
        if self.waiting.back() != Some(&input) && self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(input);
        }
        self.running = direction(key.code).filter(|_| key.modifiers.contains(KeyModifiers::SHIFT));
    }

    fn next(&mut self, game: &Game) -> Option<Input> {
        if game.is_frozen() {
            *self = Self::default();
        }
        if !game.is_ready() {
            return None;
        }
        self.waiting.pop_front().or_else(|| {
            let came_by = self.running?;
            let is_way_on =
                |way: &Direction| *way != came_by.opposite() && game.stage().grid.is_open(game.player().step(*way));
            let mut ways = Direction::STRAIGHT.into_iter().filter(is_way_on);
            self.running = ways.next().filter(|_| ways.next().is_none());
            self.running.map(Input::Move)
        })
    }
}

impl PlayScreen {
    pub(crate) fn live(game: Game, best_score: u64) -> Self {
        Self::new(Replay::new(game.setup()), game, Mode::Live(Controls::default()), best_score)
    }

    pub(crate) fn recorded(replay: Replay) -> Result<Self> {
        let game = replay.start()?;
        Ok(Self::new(replay, game, Mode::Recorded { speed: 1, is_over: false }, 0))
    }

    fn new(replay: Replay, game: Game, mode: Mode, best_score: u64) -> Self {
        Self {
            game,
            replay,
            mode,
            overlay: Overlay::None,
            metronome: Metronome::default(),
            camera: Camera::default(),
            best_score,
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn replay(&self) -> &Replay {
        &self.replay
    }
}

impl Screen for PlayScreen {
    fn least_size(&self) -> (u16, u16) {
        (48, 14)
    }

    fn key(&mut self, key: KeyEvent) -> Result<()> {
        let before = std::mem::replace(&mut self.overlay, Overlay::None);
        match (key.code, &mut self.mode) {
            (KeyCode::Char('?') | KeyCode::F(1), _) if before != Overlay::Help => self.overlay = Overlay::Help,
            (KeyCode::Char('p' | 'P' | ' '), _) if before == Overlay::None => self.overlay = Overlay::Paused,
            (KeyCode::Char('+' | '='), Mode::Recorded { speed, .. }) => *speed = (*speed * 2).min(16),
            (KeyCode::Char('-'), Mode::Recorded { speed, .. }) => *speed = (*speed / 2).max(1),
            (_, Mode::Live(controls)) if before == Overlay::None => controls.press(key),
            _ => {}
        }
        Ok(())
    }

    fn advance(&mut self, elapsed: Duration) -> Result<bool> {
        if self.overlay != Overlay::None || self.game.outcome() != Outcome::Unfinished {
            return Ok(false);
        }
        for _ in 0..self.metronome.steps(elapsed, TICK) {
            match &mut self.mode {
                Mode::Live(controls) => {
                    let input = controls.next(&self.game);
                    self.replay.record(&mut self.game, input)?;
                }
                Mode::Recorded { speed, is_over } => {
                    for _ in 0..*speed {
                        *is_over = !self.replay.advance(&mut self.game)?;
                    }
                }
            }
        }
        Ok(true)
    }

    fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        view::draw(self, buffer, theme);
    }
}
