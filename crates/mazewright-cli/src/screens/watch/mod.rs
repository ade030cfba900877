//! The screen that steps through algorithms.

pub(crate) mod animation;
mod commentary;
mod lesson;
mod run;
mod state;
mod view;

use std::time::Duration;

pub(crate) use lesson::{Lesson, Maker, Subject};
use mazewright::{Point, Solver};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};

use self::run::Run;
use super::board::{Camera, direction};
use super::theme::Theme;
use super::{Metronome, Screen};
use crate::failure::{Failure, Result};

/// In steps a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 15, 30, 60, 150, 500, 2000, 10_000];
const USUAL_SPEED: usize = 4;

pub(crate) struct WatchScreen {
    lesson: Lesson,
    runs: Vec<Run>,
    cameras: [Camera; 2],
    step: usize,
    is_playing: bool,
    speed: usize,
    metronome: Metronome,
    /// The tile under the cursor, while the maze is being edited.
    cursor: Option<Point>,
    /// What the mouse is dragging.
    drag: Option<Edit>,
    shows_help: bool,
    /// Why the last key did nothing.
    objection: Option<String>,
}

#[derive(Clone, Copy)]
enum Edit {
    SetOpen(bool),
    MoveStart,
    MoveGoal,
}

impl WatchScreen {
    pub(crate) fn new(lesson: Lesson, is_playing: bool) -> Result<Self> {
        let runs = lesson.runs()?;
        let (cameras, metronome) = Default::default();
        Ok(Self {
            lesson,
            runs,
            cameras,
            step: 0,
            is_playing,
            speed: USUAL_SPEED,
            metronome,
            cursor: None,
            drag: None,
            shows_help: false,
            objection: None,
        })
    }

    /// The cells of a maze that fills one of so many panes.
    pub(crate) fn cells_that_fit(panes: usize) -> (u32, u32) {
        let (columns, rows) = ratatui::crossterm::terminal::size().unwrap_or((80, 24));
        let cells = |tiles: u16| u32::from(tiles.saturating_sub(1) / 2).clamp(3, 40);
        (cells((columns / panes as u16).saturating_sub(1) / 2), cells(rows.saturating_sub(view::ROWS_OF_TEXT)))
    }

    fn length(&self) -> usize {
        self.runs.iter().map(Run::length).max().unwrap_or(0)
    }

    fn seek(&mut self, step: usize) {
        self.step = step.min(self.length());
        self.is_playing &= self.step < self.length();
        self.runs.iter_mut().for_each(|run| run.seek(step));
    }

    fn pause_at(&mut self, step: usize) {
        self.is_playing = false;
        self.seek(step);
    }

    /// Plays from the start after the lesson has changed. If it cannot run, the last runs stay, and the user is told.
    fn rerun(&mut self) -> Result<()> {
        match self.lesson.runs() {
            Ok(runs) => (self.runs, self.step, self.is_playing) = (runs, 0, true),
            Err(Failure::Refused { cause, .. }) => self.objection = Some(cause),
            Err(other) => return Err(other),
        }
        Ok(())
    }

    fn has_generator(&self) -> bool {
        self.lesson.subjects.iter().any(|subject| matches!(subject, Subject::Generator(_)))
    }

    /// Changes the maze, and shows how the search now ends.
    fn edit(&mut self, edit: Edit, at: Point) -> Result<()> {
        let lesson = &mut self.lesson;
        let is_end = at == lesson.start || lesson.goals.contains(&at);
        match edit {
            Edit::SetOpen(open) if !is_end && lesson.grid.is_open(at) != open => lesson.grid.set_open(at, open)?,
            Edit::MoveStart if !is_end && lesson.grid.is_open(at) => lesson.start = at,
            Edit::MoveGoal if !is_end && lesson.grid.is_open(at) => lesson.goals = vec![at],
            _ => return Ok(()),
        }
        self.rerun()?;
        self.pause_at(usize::MAX);
        Ok(())
    }

    fn edit_key(&mut self, key: KeyCode, cursor: Point) -> Result<()> {
        let is_on_map = |at: &Point| at.x < self.lesson.grid.width() && at.y < self.lesson.grid.height();
        match key {
            KeyCode::Char(' ') => return self.edit(Edit::SetOpen(!self.lesson.grid.is_open(cursor)), cursor),
            KeyCode::Char('s') => return self.edit(Edit::MoveStart, cursor),
            KeyCode::Char('g') => return self.edit(Edit::MoveGoal, cursor),
            KeyCode::Char('e') | KeyCode::Enter => {
                self.cursor = None;
                return self.rerun();
            }
            _ => self.cursor = direction(key).map(|direction| cursor.step(direction)).filter(is_on_map).or(self.cursor),
        }
        Ok(())
    }

    /// Goes from making the maze to solving it, or back.
    fn switch_sides(&mut self) -> Result<()> {
        if let Some(&Subject::Generator(algorithm)) =
            self.lesson.subjects.iter().find(|subject| matches!(subject, Subject::Generator(_)))
        {
            self.lesson.maker.algorithm = algorithm;
            self.lesson.subjects = vec![Subject::Solver(Solver::Backtrack)];
            self.lesson.regenerate()?;
        } else {
            self.lesson.subjects = vec![Subject::Generator(self.lesson.maker.algorithm)];
        }
        self.rerun()
    }
}

impl Screen for WatchScreen {
    const USES_MOUSE: bool = true;

    fn least_size(&self) -> (u16, u16) {
        (20 + 20 * self.runs.len() as u16, view::ROWS_OF_TEXT + 7)
    }

    fn key(&mut self, key: KeyEvent) -> Result<()> {
        self.objection = None;
        if std::mem::take(&mut self.shows_help) {
            return Ok(());
        }
        match (key.code, self.cursor) {
            (KeyCode::Char('?') | KeyCode::F(1), _) => self.shows_help = true,
            (key, Some(cursor)) => return self.edit_key(key, cursor),
            (KeyCode::Char(' ' | 'p'), _) if self.step == self.length() => return self.rerun(),
            (KeyCode::Char(' ' | 'p'), _) => self.is_playing ^= true,
            (KeyCode::Right | KeyCode::Char('.' | 'l'), _) => self.pause_at(self.step + 1),
            (KeyCode::Left | KeyCode::Char(',' | 'h'), _) => self.pause_at(self.step.saturating_sub(1)),
            (KeyCode::Home | KeyCode::Char('0'), _) => self.pause_at(0),
            (KeyCode::End | KeyCode::Char('$'), _) => self.pause_at(usize::MAX),
            (KeyCode::Up | KeyCode::Char('+' | '='), _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (KeyCode::Down | KeyCode::Char('-'), _) => self.speed = self.speed.saturating_sub(1),
            (KeyCode::Char('e'), _) if self.has_generator() => {
                self.objection = Some("press m to solve this maze, and then edit it".into())
            }
            (KeyCode::Char('e'), _) => (self.cursor, self.is_playing) = (Some(self.lesson.start), false),
            (KeyCode::Char('m'), _) => return self.switch_sides(),
            (KeyCode::Char('n'), _) => {
                self.lesson.maker.seed = self.lesson.maker.seed.wrapping_add(1);
                self.lesson.regenerate()?;
                return self.rerun();
            }
            (KeyCode::Tab | KeyCode::BackTab, _) => {
                let pane = if key.code == KeyCode::Tab { 0 } else { self.lesson.subjects.len() - 1 };
                self.lesson.subjects[pane] = self.lesson.subjects[pane].next();
                return self.rerun();
            }
            _ => {}
        }
        Ok(())
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        let under = self.cameras[..self.runs.len()].iter().find_map(|camera| camera.tile_at(mouse.column, mouse.row));
        let Some(at) = under.filter(|_| !self.has_generator()) else { return Ok(()) };
        self.drag = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) if at == self.lesson.start => Some(Edit::MoveStart),
            MouseEventKind::Down(MouseButton::Left) if !self.lesson.goals.contains(&at) => {
                Some(Edit::SetOpen(!self.lesson.grid.is_open(at)))
            }
            MouseEventKind::Down(_) => Some(Edit::MoveGoal),
            MouseEventKind::Drag(_) => self.drag,
            _ => None,
        };
        self.drag.map_or(Ok(()), |edit| self.edit(edit, at))
    }

    fn advance(&mut self, elapsed: Duration) -> Result<bool> {
        if !self.is_playing || self.shows_help {
            return Ok(false);
        }
        let steps = self.metronome.steps(elapsed, Duration::from_secs(1) / SPEEDS[self.speed]);
        self.seek(self.step + steps as usize);
        Ok(steps > 0)
    }

    fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        view::draw(self, buffer, theme);
    }
}
