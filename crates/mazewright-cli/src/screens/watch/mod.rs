//! The screen that steps through algorithms.

mod view;

use std::time::Duration;

use mazewright::{Axes, Point};
use mazewright_app::Size;
use mazewright_app::watch::{Edit, MOST_SUBJECTS, Session};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};

use super::Screen;
use super::board::{Camera, direction};
use super::theme::Theme;
use crate::failure::Result;

pub(crate) struct WatchScreen {
    session: Session,
    cameras: [Camera; MOST_SUBJECTS],
    /// The tile under the cursor, while the maze is being edited.
    cursor: Option<Point>,
    /// What the mouse is dragging.
    drag: Option<Edit>,
    shows_help: bool,
    /// Why the last key did nothing.
    objection: Option<String>,
}

impl WatchScreen {
    pub(crate) fn new(session: Session) -> Self {
        Self { session, cameras: Default::default(), cursor: None, drag: None, shows_help: false, objection: None }
    }

    /// The cells of a maze that fills one pane, when the user has named so many algorithms.
    pub(crate) fn cells_that_fit(algorithms: usize) -> Size {
        let panes = algorithms.clamp(1, MOST_SUBJECTS) as u16;
        let (columns, rows) = ratatui::crossterm::terminal::size().unwrap_or((80, 24));
        let cells = |tiles: u16| u32::from(tiles.saturating_sub(1) / 2).clamp(3, 40);
        Size::new(cells((columns / panes).saturating_sub(1) / 2), cells(rows.saturating_sub(view::ROWS_OF_TEXT)))
    }

    /// A change that fails leaves the screen open, and says why.
    fn object_to(&mut self, change: mazewright_app::Result<()>) {
        if let Err(error) = change {
            self.objection = Some(error.describe(Axes::XY));
        }
    }

    fn lesson_key(&mut self, key: KeyCode) -> mazewright_app::Result<()> {
        let session = &mut self.session;
        match key {
            KeyCode::Char(' ' | 'p') => session.play_or_pause()?,
            KeyCode::Right | KeyCode::Char('.' | 'l') => session.pause_at(session.step() + 1),
            KeyCode::Left | KeyCode::Char(',' | 'h') => session.pause_at(session.step().saturating_sub(1)),
            KeyCode::Home | KeyCode::Char('0') => session.pause_at(0),
            KeyCode::End | KeyCode::Char('$') => session.pause_at(usize::MAX),
            KeyCode::Up | KeyCode::Char('+' | '=') => session.faster(),
            KeyCode::Down | KeyCode::Char('-') => session.slower(),
            KeyCode::Char('e') if session.is_editable() => {
                session.pause_at(session.step());
                self.cursor = Some(session.start());
            }
            KeyCode::Char('e') => self.objection = Some("press m to solve this maze, and then edit it".into()),
            KeyCode::Char('m') => session.switch_sides()?,
            KeyCode::Char('n') => session.new_maze()?,
            KeyCode::Tab => session.next_algorithm(0)?,
            KeyCode::BackTab => session.next_algorithm(MOST_SUBJECTS - 1)?,
            _ => {}
        }
        Ok(())
    }

    fn edit_key(&mut self, key: KeyCode, cursor: Point) -> mazewright_app::Result<()> {
        let grid = self.session.grid();
        match key {
            KeyCode::Char(' ') => self.session.edit(Edit::SetOpen(!grid.is_open(cursor)), cursor)?,
            KeyCode::Char('s') => self.session.edit(Edit::MoveStart, cursor)?,
            KeyCode::Char('g') => self.session.edit(Edit::MoveGoal, cursor)?,
            KeyCode::Char('e') | KeyCode::Enter => {
                self.cursor = None;
                self.session.restart()?;
            }
            _ => {
                let next = direction(key).map_or(cursor, |direction| cursor.step(direction));
                if next.x < grid.width() && next.y < grid.height() {
                    self.cursor = Some(next);
                }
            }
        }
        Ok(())
    }
}

impl Screen for WatchScreen {
    const USES_MOUSE: bool = true;

    fn least_size(&self) -> (u16, u16) {
        (20 + 20 * self.session.runs().len() as u16, view::ROWS_OF_TEXT + 7)
    }

    fn key(&mut self, key: KeyEvent) {
        self.objection = None;
        if self.shows_help || matches!(key.code, KeyCode::Char('?') | KeyCode::F(1)) {
            self.shows_help = !self.shows_help;
            return;
        }
        let change = match self.cursor {
            Some(cursor) => self.edit_key(key.code, cursor),
            None => self.lesson_key(key.code),
        };
        self.object_to(change);
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let cameras = &self.cameras[..self.session.runs().len()];
        let under = cameras.iter().find_map(|camera| camera.tile_at(mouse.column, mouse.row));
        let Some(at) = under.filter(|_| self.session.is_editable()) else { return };
        self.drag = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(self.session.edit_for(at)),
            MouseEventKind::Down(_) => Some(Edit::MoveGoal),
            MouseEventKind::Drag(_) => self.drag,
            _ => None,
        };
        if let Some(edit) = self.drag {
            let change = self.session.edit(edit, at);
            self.object_to(change);
        }
    }

    fn advance(&mut self, elapsed: Duration) -> Result<bool> {
        Ok(!self.shows_help && self.session.advance(elapsed))
    }

    fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        view::draw(self, buffer, theme);
    }
}
