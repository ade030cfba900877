//! Playing, stepping and editing a lesson.

use std::time::Duration;

use mazewright::{Grid, Level, OutputFormat, Point, Reader, Solver, Writer};

use super::lesson::{Lesson, Maker};
use super::look::{Look, Number};
use super::run::Run;
use super::sketch::Edit;
use super::subject::Subject;
use crate::error::{Cause, Result};
use crate::screens::metronome::Metronome;

/// In steps a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 15, 30, 60, 150, 500, 2000, 10_000];
const USUAL_SPEED: u32 = 30;
/// A step of a race is a whole expansion.
const RACING_SPEED: u32 = 15;

/// A lesson that is being shown. It works in tiles, and its runs keep in step.
///
/// If a change leaves an algorithm unable to run, the change returns the error and the last runs stay on show.
#[derive(Clone, Debug)]
pub struct Session {
    lesson: Lesson,
    runs: Vec<Run>,
    step: usize,
    is_playing: bool,
    speed: u32,
    metronome: Metronome,
    number: Option<Number>,
    has_unsaved_edits: bool,
}

/// Playing and stepping.
impl Session {
    pub(super) fn new(lesson: Lesson, is_playing: bool) -> Result<Self> {
        let runs: Vec<Run> = lesson.runs().collect::<Result<_>>()?;
        let speed = if runs.iter().any(|run| run.is_racing) { RACING_SPEED } else { USUAL_SPEED };
        let metronome = Metronome::default();
        Ok(Self { lesson, runs, step: 0, is_playing, speed, metronome, number: None, has_unsaved_edits: false })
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
        self.speed
    }

    /// Sets the steps that it plays in a second.
    pub fn set_speed(&mut self, speed: u32) {
        self.speed = speed.max(1);
    }

    /// Which number is written on the tiles.
    pub fn number(&self) -> Option<Number> {
        self.number
    }

    /// Chooses the number to write on the tiles.
    pub fn show_number(&mut self, number: Option<Number>) {
        self.number = number;
    }

    /// The step and what a step is, as a phrase.
    pub fn progress(&self) -> String {
        let unit = if self.runs.iter().all(|run| run.is_racing) { ", one tile expanded in each" } else { "" };
        format!("step {}/{}{unit}", self.step, self.length())
    }

    /// Plays faster.
    pub fn faster(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }

    /// Plays slower.
    pub fn slower(&mut self) {
        self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed);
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
        self.runs = self.lesson.runs().collect::<Result<_>>()?;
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
        self.lesson.sketch.grid()
    }

    /// Where they start.
    pub fn start(&self) -> Point {
        self.lesson.sketch.start()
    }

    /// Whether the maze can be edited, which it cannot while a generator is shown.
    pub fn is_editable(&self) -> bool {
        self.lesson.subjects.iter().all(|subject| subject.generator().is_none())
    }

    /// As [`Sketch::edit_for`](super::Sketch::edit_for).
    pub fn edit_for(&self, at: Point) -> Edit {
        self.lesson.sketch.edit_for(at)
    }

    /// Changes the maze, and shows how the search now ends. An edit on an end, or of an end into a wall, does nothing.
    pub fn edit(&mut self, edit: Edit, at: Point) -> Result<()> {
        if !self.is_editable() {
            return Err(Cause::EditNeedsSolver.into());
        }
        if !self.lesson.sketch.edit(edit, at)? {
            return Ok(());
        }
        self.has_unsaved_edits = true;
        let restarted = self.restart();
        self.pause_at(usize::MAX);
        restarted
    }

    /// Whether the maze has been edited since it was last saved.
    pub fn has_unsaved_edits(&self) -> bool {
        self.has_unsaved_edits
    }

    /// Says that the edits have been saved, or that the user has let them go.
    pub fn release_edits(&mut self) {
        self.has_unsaved_edits = false;
    }

    /// The maze as a file that reads back whole with no options, and its extension. That is text where it can be.
    ///
    /// # Errors
    /// If it needs JSON, and the `json` feature is off.
    pub fn to_file(&self) -> Result<(&'static str, Vec<u8>)> {
        let level = self.lesson.sketch.level();
        let written = |format| {
            let mut bytes = Vec::new();
            Writer::new(format).write(&level, &mut bytes).map(|()| bytes)
        };
        let is_same = |back: &Level| *back == level && back.doubts().is_empty();
        let reads_back = |text: &Vec<u8>| Reader::new().read(text).is_ok_and(|reading| is_same(reading.level()));
        Ok(match written(OutputFormat::Text).ok().filter(reads_back) {
            Some(text) => ("txt", text),
            None => ("json", written(OutputFormat::Json)?),
        })
    }

    fn spare_edits(&self) -> Result<()> {
        if self.has_unsaved_edits { Err(Cause::UnsavedEdits.into()) } else { Ok(()) }
    }

    /// Shows the next algorithm of its kind in a pane, counted from the left, or in the last if there are not so many.
    pub fn next_algorithm(&mut self, pane: usize) -> Result<()> {
        let pane = pane.min(self.lesson.subjects.len() - 1);
        self.lesson.subjects[pane] = self.lesson.subjects[pane].next();
        self.restart()
    }

    /// Goes on to the maze of the next seed. It refuses while there are unsaved edits.
    pub fn new_maze(&mut self) -> Result<()> {
        self.spare_edits()?;
        let maker = self.lesson.maker;
        self.lesson.regenerate(Maker { seed: maker.seed.wrapping_add(1), ..maker })?;
        self.restart()
    }

    /// Goes from making the maze to solving it, or back. It refuses while there are unsaved edits.
    pub fn switch_sides(&mut self) -> Result<()> {
        self.spare_edits()?;
        let maker = self.lesson.maker;
        if let Some(algorithm) = self.lesson.subjects.iter().find_map(|subject| subject.generator()) {
            self.lesson.regenerate(Maker { algorithm, ..maker })?;
            self.lesson.subjects = vec![Solver::Backtrack.into()];
        } else {
            self.lesson.subjects = vec![Subject::Generator(maker.algorithm)];
        }
        self.restart()
    }
}

impl Session {
    /// The looks that a legend should explain for this lesson, with their labels.
    pub fn legend(&self) -> Vec<(Look, &'static str)> {
        let has = |solver| self.runs.iter().any(|run| run.subject().solver() == Some(solver));
        let mut legend = Look::LEGEND.to_vec();
        if self.runs.iter().all(|run| run.subject().search().is_none()) {
            legend.retain(|&(look, _)| look != Look::Visited);
        }
        for (solver, look, label) in
            [(Solver::Jps, Look::Scanned, "scanned"), (Solver::DeadEndFill, Look::Filled, "filled")]
        {
            if has(solver) {
                legend.push((look, label));
            }
        }
        if let Some(cost) = self.runs.iter().filter_map(|run| run.recording.dearest).max() {
            legend.push((Look::Terrain(cost), "terrain cost"));
        }
        legend
    }
}
