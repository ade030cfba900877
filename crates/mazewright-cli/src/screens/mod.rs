//! The full-screen commands, and the loop that runs them.

mod board;
mod patrol;
mod play;
mod terminal;
mod theme;
mod watch;

use std::time::{Duration, Instant};

pub(crate) use patrol::PatrolScreen;
pub(crate) use play::{Again, PlayScreen};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};
use ratatui::widgets::{Paragraph, Widget, Wrap};
pub(crate) use terminal::{require_terminal, restore as restore_terminal};
pub(crate) use theme::Theme;
pub(crate) use watch::WatchScreen;

use self::terminal::Terminal;
use crate::console;
use crate::failure::Result;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);

pub(crate) trait Screen {
    const USES_MOUSE: bool = false;

    /// The least columns and rows that it can be drawn in.
    fn least_size(&self) -> (u16, u16);

    fn key(&mut self, key: KeyEvent);

    fn mouse(&mut self, _: MouseEvent) {}

    /// Whether it has ended by itself.
    fn is_done(&self) -> bool {
        false
    }

    /// The program was stopped, and has been brought back.
    fn resumed(&mut self) {}

    /// Lets time pass. Returns whether anything may look different.
    fn advance(&mut self, elapsed: Duration) -> Result<bool>;

    fn draw(&mut self, buffer: &mut Buffer, theme: Theme);
}

/// Runs a screen until the user quits. Each frame is input, then logic, then drawing.
pub(crate) fn run<S: Screen>(screen: &mut S, theme: Theme) -> Result<()> {
    let theme = if console::no_colour() { Theme::Ascii } else { theme };
    let mut terminal = Terminal::enter(S::USES_MOUSE)?;
    let mut last_frame = Instant::now();
    let mut next_frame = Instant::now();
    let mut is_stale = true;
    loop {
        // Waiting for input is also what sleeps between frames.
        while Instant::now() < next_frame
            && terminal.check(event::poll(next_frame.saturating_duration_since(Instant::now())))?
        {
            match terminal.check(event::read())? {
                Event::Key(key) if key.kind == KeyEventKind::Release => continue,
                Event::Key(key) if is_quit(key) => return Ok(()),
                Event::Key(key) if is_control(key, 'z') => {
                    terminal.suspend()?;
                    break;
                }
                Event::Key(key) => screen.key(key),
                Event::Mouse(mouse) => screen.mouse(mouse),
                _ => {}
            }
            if screen.is_done() {
                return Ok(());
            }
            is_stale = true;
        }
        if terminal.follow_resume()? {
            screen.resumed();
            last_frame = Instant::now();
        }
        let now = Instant::now();
        next_frame = (next_frame + FRAME).max(now + FRAME / 8);
        let elapsed = now - last_frame;
        last_frame = now;

        is_stale |= terminal.follow_size()?;
        let area = terminal.area();
        let (columns, rows) = screen.least_size();
        let fits = area.width >= columns && area.height >= rows;
        // Nothing happens while the user cannot see it.
        is_stale |= fits && screen.advance(elapsed)?;
        if std::mem::take(&mut is_stale) {
            let mut buffer = Buffer::empty(area);
            if fits {
                screen.draw(&mut buffer, theme);
            } else {
                let message = format!("The window is too small. It needs {columns}x{rows}. Press q to quit.");
                Paragraph::new(message).wrap(Wrap { trim: true }).render(area, &mut buffer);
            }
            terminal.show(buffer)?;
        }
    }
}

fn is_control(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn is_quit(key: KeyEvent) -> bool {
    is_control(key, 'c') || matches!(key.code, KeyCode::Char('q' | 'Q') | KeyCode::Esc)
}
