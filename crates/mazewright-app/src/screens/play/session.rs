//! A game that is being played or replayed.

use std::time::Duration;

use mazewright_game::{Game, Input, Outcome, Replay, Score, TICKS_PER_SECOND};

use super::bulletin::Bulletin;
use super::controls::Controls;
use crate::error::Result;
use crate::screens::metronome::Metronome;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
const FASTEST_REPLAY: u32 = 16;

/// A game that is being played or replayed. It stands still while [`advance`](Self::advance) is not called.
#[derive(Clone, Debug)]
pub struct Session {
    game: Game,
    replay: Replay,
    mode: Mode,
    metronome: Metronome,
    score_to_beat: u64,
}

#[derive(Clone, Debug)]
enum Mode {
    Live(Controls),
    Recorded { speed: u32, is_over: bool },
}

/// What is said when a game or a replay is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// A heading.
    pub title: &'static str,
    /// The score, and whether it is a record.
    pub message: String,
}

impl Session {
    /// Plays a game that has not begun, and records it.
    pub fn live(game: Game, score_to_beat: u64) -> Self {
        let replay = Replay::new(game.setup());
        Self { game, replay, mode: Mode::Live(Controls::default()), metronome: Metronome::default(), score_to_beat }
    }

    /// Plays on from where a recording ends, and records the rest.
    ///
    /// # Errors
    /// If the recording cannot be played to its end.
    pub fn resumed(replay: Replay, score_to_beat: u64) -> Result<Self> {
        let session = Self::live(replay.finish()?, score_to_beat);
        Ok(Self { replay, ..session })
    }

    /// Shows a recording.
    ///
    /// # Errors
    /// If its level or its map cannot be played.
    pub fn replaying(replay: Replay) -> Result<Self> {
        let mode = Mode::Recorded { speed: 1, is_over: false };
        Ok(Self { game: replay.start()?, replay, mode, metronome: Metronome::default(), score_to_beat: 0 })
    }

    /// Takes the player's input. With `runs`, a move goes on to the next junction or monster. A replay ignores it.
    pub fn press(&mut self, input: Input, runs: bool) {
        if let Mode::Live(controls) = &mut self.mode {
            controls.press(input, runs);
        }
    }

    /// Doubles the speed of a replay.
    pub fn faster(&mut self) {
        if let Mode::Recorded { speed, .. } = &mut self.mode {
            *speed = (*speed * 2).min(FASTEST_REPLAY);
        }
    }

    /// Halves the speed of a replay.
    pub fn slower(&mut self) {
        if let Mode::Recorded { speed, .. } = &mut self.mode {
            *speed = (*speed / 2).max(1);
        }
    }

    /// Lets time pass, at most a second at once. Returns whether anything may look different.
    ///
    /// # Errors
    /// If memory cannot be had.
    pub fn advance(&mut self, elapsed: Duration) -> Result<bool> {
        if self.game.outcome() != Outcome::Unfinished {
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

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What to tell the player now.
    pub fn bulletin(&self) -> Bulletin {
        let stopped_at = if let Mode::Live(controls) = &self.mode { controls.stopped_at } else { None };
        Bulletin::of(&self.game, stopped_at)
    }

    /// The recording.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many times as fast as life a replay runs. `None` for a live game.
    pub fn replay_speed(&self) -> Option<u32> {
        match self.mode {
            Mode::Live(_) => None,
            Mode::Recorded { speed, .. } => Some(speed),
        }
    }

    /// The best score so far, this game's included.
    pub fn best_score(&self) -> u64 {
        self.score_to_beat.max(self.game.score())
    }

    /// The entry for the table of scores. A replay, a game on the user's own map and a score of 0 have none.
    pub fn score_to_keep(&self) -> Option<Score> {
        let setup = self.game.setup();
        let counts = matches!(self.mode, Mode::Live(_)) && setup.map.is_none() && self.game.score() > 0;
        counts.then(|| Score { score: self.game.score(), level: self.game.level(), seed: setup.seed })
    }

    /// What to say, once the game or the replay is over.
    pub fn ending(&self) -> Option<Ending> {
        let title = match (self.game.outcome(), &self.mode) {
            (Outcome::Won, _) => "You escaped!",
            (Outcome::Lost, _) => "Game over",
            (Outcome::Unfinished, Mode::Recorded { is_over: true, .. }) => "End of the replay",
            (Outcome::Unfinished, _) => return None,
        };
        let mut message = format!("Score {} on level {}.", self.game.score(), self.game.level());
        if self.score_to_keep().is_some_and(|entry| entry.score > self.score_to_beat) {
            message.push_str(" That is your best yet!");
        }
        Some(Ending { title, message })
    }
}
