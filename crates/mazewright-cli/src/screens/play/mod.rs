//! The screen of the game, played or replayed.

mod minimap;
mod view;

use std::time::Duration;

use mazewright_app::play::Session;
use mazewright_game::Input;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Screen;
use super::board::{Camera, direction};
use super::theme::Theme;
use crate::failure::Result;

pub(crate) struct PlayScreen {
    session: Session,
    overlay: Overlay,
    camera: Camera,
    /// What the player chose on the end screen.
    pub(crate) again: Option<Again>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Again {
    NewSeed,
    SameSeed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Overlay {
    None,
    Paused,
    Help,
}

impl PlayScreen {
    pub(crate) fn new(session: Session) -> Self {
        Self { session, overlay: Overlay::None, camera: Camera::default(), again: None }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }
}

impl Screen for PlayScreen {
    fn least_size(&self) -> (u16, u16) {
        (48, 14)
    }

    fn key(&mut self, key: KeyEvent) {
        let before = std::mem::replace(&mut self.overlay, Overlay::None);
        let offers_another = self.session.replay_speed().is_none() && self.session.ending().is_some();
        match key.code {
            KeyCode::Char('?') | KeyCode::F(1) if before != Overlay::Help => self.overlay = Overlay::Help,
            KeyCode::Char('+' | '=') => self.session.faster(),
            KeyCode::Char('-') => self.session.slower(),
            // The key that closes a panel does not play.
            _ if before != Overlay::None => {}
            KeyCode::Char('n' | 'N') | KeyCode::Enter if offers_another => self.again = Some(Again::NewSeed),
            KeyCode::Char('r' | 'R') if offers_another => self.again = Some(Again::SameSeed),
            _ if offers_another => {}
            KeyCode::Char('p' | 'P' | ' ') => self.overlay = Overlay::Paused,
            KeyCode::Char('t' | 'T') => self.session.press(Input::Hint, false),
            code => {
                if let Some(direction) = direction(code) {
                    self.session.press(Input::Move(direction), key.modifiers.contains(KeyModifiers::SHIFT));
                }
            }
        }
    }

    fn is_done(&self) -> bool {
        self.again.is_some()
    }

    /// The monsters wait until the player has found the keys again.
    fn resumed(&mut self) {
        self.overlay = Overlay::Paused;
    }

    fn advance(&mut self, elapsed: Duration) -> Result<bool> {
        Ok(self.overlay == Overlay::None && self.session.advance(elapsed)?)
    }

    fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        view::draw(self, buffer, theme);
    }
}
