//! The screen of the classic patrol.

use std::time::Duration;

use mazewright_app::patrol::Session;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Screen;
use super::board::{Camera, row};
use super::theme::Theme;
use crate::failure::Result;

pub(crate) struct PatrolScreen {
    session: Session,
    is_paused: bool,
    camera: Camera,
}

impl PatrolScreen {
    pub(crate) fn new(session: Session) -> Self {
        Self { session, is_paused: false, camera: Camera::default() }
    }
}

impl Screen for PatrolScreen {
    fn least_size(&self) -> (u16, u16) {
        let grid = self.session.grid();
        (2 * grid.width().clamp(10, 15) as u16, grid.height().min(15) as u16 + 1)
    }

    fn key(&mut self, key: KeyEvent) {
        if matches!(key.code, KeyCode::Char(' ' | 'p')) {
            self.is_paused = !self.is_paused;
        }
    }

    fn advance(&mut self, elapsed: Duration) -> Result<bool> {
        Ok(!self.is_paused && self.session.advance(elapsed))
    }

    fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let area = buffer.area;
        let view = self.session.view();
        self.camera.follow(Rect { height: area.height - 1, ..area }, self.session.grid(), view.walker());
        self.camera.draw(buffer, |at| theme.tile(view.look(at)));
        let pause = if self.is_paused { "paused" } else { "space pause" };
        let status = format!("{}   q quit   {pause}   seed {}", self.session.progress(), self.session.seed());
        Line::styled(status, theme.faint()).render(row(area, -1), buffer);
    }
}
