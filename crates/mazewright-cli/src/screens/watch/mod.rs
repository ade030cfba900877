//! The screen that steps through algorithms.

mod pane;
mod view;

use std::path::{Path, PathBuf};
use std::time::Duration;

use mazewright::{Axes, Point};
use mazewright_app::watch::{Edit, MOST_SUBJECTS, Number, Session};
use mazewright_app::{Cause, Size};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;

use super::Screen;
use super::board::{Camera, direction};
use super::theme::Theme;
use crate::failure::{About, Failure, Result};
use crate::output::{free_name, to_file};

pub(crate) struct WatchScreen {
    session: Session,
    cameras: [Camera; MOST_SUBJECTS],
    cursor: Option<Cursor>,
    /// What the mouse is dragging.
    drag: Option<Edit>,
    shows_help: bool,
    /// What the last key did, or why it did nothing.
    message: Option<String>,
    /// The key that was refused for the sake of unsaved edits. Pressed again, it lets them go.
    insisting: Option<KeyCode>,
    /// The name of the user's file, without its extension.
    stem: PathBuf,
    /// Where this maze was last saved.
    saved: Option<PathBuf>,
}

/// It reads a tile's numbers, and edits the tile.
#[derive(Clone, Copy)]
struct Cursor {
    at: Point,
    has_edited: bool,
}

fn window() -> Rect {
    let (columns, rows) = ratatui::crossterm::terminal::size().unwrap_or((80, 24));
    Rect::new(0, 0, columns, rows)
}

impl WatchScreen {
    pub(crate) fn new(session: Session, file: Option<&Path>) -> Self {
        let stem = file.and_then(Path::file_stem).filter(|stem| *stem != "-").unwrap_or("maze".as_ref()).into();
        let cameras = Default::default();
        Self {
            session,
            cameras,
            cursor: None,
            drag: None,
            shows_help: false,
            message: None,
            insisting: None,
            stem,
            saved: None,
        }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// The cells of a maze that fills one pane, when the user has named so many algorithms.
    pub(crate) fn cells_that_fit(algorithms: usize) -> Size {
        let tiles = pane::room(view::panes(window(), algorithms.clamp(1, MOST_SUBJECTS))[0]);
        let cells = |tiles: u32| (tiles.saturating_sub(1) / 2).clamp(3, 40);
        Size::new(cells(tiles.width), cells(tiles.height))
    }

    /// Writes the maze in the current folder. It replaces only a file that it wrote itself.
    pub(crate) fn save(&mut self) -> Result<PathBuf> {
        let (extension, maze) = self.session.to_file()?;
        let mut name = self.stem.clone().into_os_string();
        name.push(format!("-edited.{extension}"));
        let own = self.saved.clone().filter(|path| path.extension().is_some_and(|known| known == extension));
        let path = own.unwrap_or_else(|| free_name(name.as_ref()));
        to_file(&path, |out| Ok(out.write_all(&maze)?)).about(&path)?;
        self.session.release_edits();
        self.saved = Some(path.clone());
        Ok(path)
    }

    /// A change that fails leaves the screen open, and says why.
    fn object_to(&mut self, change: mazewright_app::Result<()>) {
        if let Err(error) = change {
            self.message = Some(error.describe(Axes::XY));
        }
    }

    /// Returns whether it is one of the keys that work with a cursor too.
    fn common_key(&mut self, key: KeyCode) -> bool {
        let session = &mut self.session;
        match key {
            KeyCode::Char('.') => session.pause_at(session.step() + 1),
            KeyCode::Char(',') => session.pause_at(session.step().saturating_sub(1)),
            KeyCode::Home | KeyCode::Char('0') => session.pause_at(0),
            KeyCode::End | KeyCode::Char('$') => session.pause_at(usize::MAX),
            KeyCode::Char('v') => session.show_number(match session.number() {
                None => Some(Number::G),
                Some(Number::G) => Some(Number::H),
                Some(Number::H) => Some(Number::F),
                Some(Number::F) => None,
            }),
            _ => return false,
        }
        true
    }

    fn lesson_key(&mut self, key: KeyCode, is_insisted_on: bool) -> mazewright_app::Result<()> {
        let session = &mut self.session;
        match key {
            KeyCode::Char(' ' | 'p') => session.play_or_pause()?,
            KeyCode::Right | KeyCode::Char('l') => session.pause_at(session.step() + 1),
            KeyCode::Left | KeyCode::Char('h') => session.pause_at(session.step().saturating_sub(1)),
            KeyCode::Up | KeyCode::Char('+' | '=') => session.faster(),
            KeyCode::Down | KeyCode::Char('-') => session.slower(),
            KeyCode::Char('e') if session.is_editable() => {
                session.pause_at(session.step());
                self.cursor = Some(Cursor { at: session.start(), has_edited: false });
            }
            KeyCode::Char('w') if session.is_editable() => {
                self.message = Some(match self.save() {
                    Ok(path) => format!("Saved as {}.", path.display()),
                    Err(Failure::Refused { cause, .. }) => format!("Not saved: {cause}"),
                    Err(_) => "Not saved.".into(),
                });
            }
            KeyCode::Char('e' | 'w') => {
                self.message = Some("press m to solve this maze, and then edit or save it".into())
            }
            KeyCode::Char(letter @ ('m' | 'n')) => self.leave_maze(letter, is_insisted_on)?,
            KeyCode::Tab => session.next_algorithm(0)?,
            KeyCode::BackTab => session.next_algorithm(MOST_SUBJECTS - 1)?,
            KeyCode::Char(digit @ '1'..='4') => session.next_algorithm(digit as usize - '1' as usize)?,
            _ => {}
        }
        Ok(())
    }

    fn leave_maze(&mut self, key: char, is_insisted_on: bool) -> mazewright_app::Result<()> {
        if is_insisted_on {
            self.session.release_edits();
        }
        match if key == 'm' { self.session.switch_sides() } else { self.session.new_maze() } {
            Err(error) if error.cause() == &Cause::UnsavedEdits => {
                self.insisting = Some(KeyCode::Char(key));
                self.message =
                    Some(format!("Your edits are not saved. Press w to save them, or {key} again to lose them."));
            }
            other => {
                // The next maze gets a file of its own.
                self.saved = None;
                other?;
            }
        }
        Ok(())
    }

    fn cursor_key(&mut self, key: KeyCode, cursor: Cursor) -> mazewright_app::Result<()> {
        let grid = self.session.grid();
        let edit = match key {
            KeyCode::Char(' ') => Edit::SetOpen(!grid.is_open(cursor.at)),
            KeyCode::Char(digit @ '1'..='9') => Edit::SetCost(digit as u8 - b'0'),
            KeyCode::Char('s') => Edit::MoveStart,
            KeyCode::Char('g') => Edit::MoveGoal,
            KeyCode::Char('e') | KeyCode::Enter => {
                self.cursor = None;
                return if cursor.has_edited { self.session.restart() } else { Ok(()) };
            }
            KeyCode::Char('w') => return self.lesson_key(key, false),
            _ => {
                let at = direction(key).map_or(cursor.at, |direction| cursor.at.step(direction));
                if at.x < grid.width() && at.y < grid.height() {
                    self.cursor = Some(Cursor { at, ..cursor });
                }
                return Ok(());
            }
        };
        self.cursor = Some(Cursor { has_edited: true, ..cursor });
        self.session.edit(edit, cursor.at)
    }
}

impl Screen for WatchScreen {
    const USES_MOUSE: bool = true;

    fn least_size(&self) -> (u16, u16) {
        view::least_size(window(), self.session.runs().len())
    }

    fn key(&mut self, key: KeyEvent) {
        self.message = None;
        let is_insisted_on = self.insisting.take() == Some(key.code);
        if self.shows_help || matches!(key.code, KeyCode::Char('?') | KeyCode::F(1)) {
            self.shows_help = !self.shows_help;
            return;
        }
        if self.common_key(key.code) {
            return;
        }
        let change = match self.cursor {
            Some(cursor) => self.cursor_key(key.code, cursor),
            None => self.lesson_key(key.code, is_insisted_on),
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
            self.insisting = None;
            self.message = None;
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
