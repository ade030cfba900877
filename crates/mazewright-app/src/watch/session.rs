//! Playing, stepping and editing a lesson.

use std::time::Duration;

use mazewright::{Grid, Point, Solver};

use super::lesson::{Lesson, Maker};
use super::run::Run;
use super::subject::Subject;
use crate::error::{Cause, Result};
use crate::metronome::Metronome;

/// In steps a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 15, 30, 60, 150, 500, 2000, 10_000];
const USUAL_SPEED: usize = 4;

/// A lesson that is being shown. It works in tiles, and its runs keep in step.
///
/// If a change leaves an algorithm unable to run, the change returns the error and the last runs stay on show.
#[derive(Clone, Debug)]
pub struct Session {
    lesson: Lesson,
    runs: Vec<Run>,
    step: usize,
    is_playing: bool,
    speed: usize,
    metronome: Metronome,
}

/// A change to one tile of the maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Makes it floor, or wall.
    SetOpen(bool),
    /// Makes it the start.
    MoveStart,
    /// Makes it the only goal.
    MoveGoal,
}

/// Playing and stepping.
impl Session {
    pub(super) fn new(lesson: Lesson, is_playing: bool) -> Result<Self> {
        let runs = lesson.runs()?;
        Ok(Self { lesson, runs, step: 0, is_playing, speed: USUAL_SPEED, metronome: Metronome::default() })
    }

    /// The runs, from left to right.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The step that is shown. 0 is before the first.
    pub fn step(&self) -> usize {
        self.step
    }

    /// The steps of the longest run.
    pub fn length(&self) -> usize {
        self.runs.iter().map(Run::length).max().unwrap_or(0)
    }

    /// Whether time moves it on.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// The steps that it plays in a second.
    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    /// Plays faster.
    pub fn faster(&mut self) {
        self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
    }

    /// Plays slower.
    pub fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    /// Lets time pass, at most a second at once. Returns whether a step was taken.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        if !self.is_playing {
            return false;
        }
        let steps = self.metronome.steps(elapsed, Duration::from_secs(1) / self.speed());
        self.seek(self.step + steps as usize);
        steps > 0
    }

    /// Pauses at a step, or at the last if there are not so many.
    pub fn pause_at(&mut self, step: usize) {
        self.is_playing = false;
        self.seek(step);
    }

    /// Pauses, or plays on. At the end it plays again from the start.
    pub fn play_or_pause(&mut self) -> Result<()> {
        if self.step == self.length() {
            return self.restart();
        }
        self.is_playing = !self.is_playing;
        Ok(())
    }

    /// Runs the algorithms again, and plays from the start.
    pub fn restart(&mut self) -> Result<()> {
        self.runs = self.lesson.runs()?;
        self.step = 0;
        self.is_playing = true;
        Ok(())
    }

    fn seek(&mut self, step: usize) {
        self.step = step.min(self.length());
        if self.step == self.length() {
            self.is_playing = false;
        }
        for run in &mut self.runs {
            run.seek(step);
        }
    }
}

/// Changing the lesson.
impl Session {
    /// The maze that the solvers search.
    pub fn grid(&self) -> &Grid {
        &self.lesson.grid
    }

    /// Where they start.
    pub fn start(&self) -> Point {
        self.lesson.start
    }

    /// Whether the maze can be edited, which it cannot while a generator is shown.
    pub fn is_editable(&self) -> bool {
        self.lesson.subjects.iter().all(|subject| subject.generator().is_none())
    }

    /// What a drag that begins on a tile does: it carries an end along, or draws the opposite of the tile.
    pub fn edit_for(&self, at: Point) -> Edit {
        if at == self.lesson.start {
            Edit::MoveStart
        } else if self.lesson.goals.contains(&at) {
            Edit::MoveGoal
        } else {
            Edit::SetOpen(!self.lesson.grid.is_open(at))
        }
    }

    /// Changes the maze, and shows how the search now ends. An edit on an end, or of an end into a wall, does nothing.
    pub fn edit(&mut self, edit: Edit, at: Point) -> Result<()> {
        if !self.is_editable() {
            return Err(Cause::EditNeedsSolver.into());
        }
        let lesson = &mut self.lesson;
        let is_open = lesson.grid.is_open(at);
        match edit {
            _ if at == lesson.start || lesson.goals.contains(&at) => return Ok(()),
            Edit::SetOpen(open) if open != is_open => lesson.grid.set_open(at, open)?,
            Edit::MoveStart if is_open => lesson.start = at,
            Edit::MoveGoal if is_open => lesson.goals = vec![at],
            _ => return Ok(()),
        }
        let restarted = self.restart();
        self.pause_at(usize::MAX);
        restarted
    }

    /// Shows the next algorithm of its kind in a pane, counted from the left, or in the last if there are not so many.
    pub fn next_algorithm(&mut self, pane: usize) -> Result<()> {
        let pane = pane.min(self.lesson.subjects.len() - 1);
        self.lesson.subjects[pane] = self.lesson.subjects[pane].next();
        self.restart()
    }

    /// Goes on to the maze of the next seed.
    pub fn new_maze(&mut self) -> Result<()> {
        let maker = self.lesson.maker;
        self.lesson.regenerate(Maker { seed: maker.seed.wrapping_add(1), ..maker })?;
        self.restart()
    }

    /// Goes from making the maze to solving it, or back.
    pub fn switch_sides(&mut self) -> Result<()> {
        let maker = self.lesson.maker;
        if let Some(algorithm) = self.lesson.subjects.iter().find_map(|subject| subject.generator()) {
            self.lesson.regenerate(Maker { algorithm, ..maker })?;
            self.lesson.subjects = vec![Subject::Solver(Solver::Backtrack)];
        } else {
            self.lesson.subjects = vec![Subject::Generator(maker.algorithm)];
        }
        self.restart()
    }
}
