//! The screen of the classic patrol.

use std::collections::HashSet;
use std::time::Duration;

use mazewright::{Grid, Point};
use mazewright_game::Beat;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::board::{Camera, row};
use super::theme::{Look, Theme};
use super::{Metronome, Screen};
use crate::failure::Result;

/// How much of the route ahead is drawn. No window holds more tiles.
const MOST_AHEAD: usize = 4000;

pub(crate) struct PatrolScreen {
    grid: Grid,
    beat: Beat,
    step: u64,
    last_step: u64,
    step_time: Duration,
    metronome: Metronome,
    is_paused: bool,
    camera: Camera,
    seed: u64,
}

impl PatrolScreen {
    pub(crate) fn new(grid: Grid, beat: Beat, step_time: Duration, is_forever: bool, seed: u64) -> Self {
        let last_step = if is_forever { u64::MAX } else { beat.length() - 1 };
        let (metronome, camera) = Default::default();
        Self { grid, beat, step: 0, last_step, step_time, metronome, is_paused: false, camera, seed }
    }
}

impl Screen for PatrolScreen {
    fn least_size(&self) -> (u16, u16) {
        (2 * self.grid.width().clamp(10, 15) as u16, self.grid.height().min(15) as u16 + 1)
    }

    fn key(&mut self, key: KeyEvent) -> Result<()> {
        self.is_paused ^= matches!(key.code, KeyCode::Char(' ' | 'p'));
        Ok(())
    }

    fn advance(&mut self, elapsed: Duration) -> Result<bool> {
        let steps = if self.is_paused {
            0
        } else {
            self.metronome.steps(elapsed, self.step_time).min(self.last_step - self.step)
        };
        self.step += steps;
        Ok(steps > 0)
    }

    fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let area = buffer.area;
        let monster = self.beat.at(self.step);
        let ahead: HashSet<Point> = self.beat.ahead(self.step).take(MOST_AHEAD).collect();
        self.camera.follow(Rect { height: area.height - 1, ..area }, &self.grid, monster);
        self.camera.draw(buffer, |at| {
            theme.tile(match self.grid.is_open(at) {
                false => Look::Wall,
                true if at == monster => Look::Walker,
                true if ahead.contains(&at) => Look::Route,
                true => Look::Floor,
            })
        });
        let leg = 1 + self.step / self.beat.leg_length();
        let progress = match self.last_step {
            u64::MAX => format!("leg {leg}"),
            last if last == self.step => "patrol over".into(),
            _ => format!("leg {leg} of {}", self.beat.legs()),
        };
        let pause = if self.is_paused { "paused" } else { "space pause" };
        Line::styled(format!("{progress}   q quit   {pause}   seed {}", self.seed), theme.faint())
            .render(row(area, -1), buffer);
    }
}
