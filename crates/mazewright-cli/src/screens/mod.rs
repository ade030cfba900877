//! The full-screen commands, and the loop that runs them.

mod board;
mod patrol;
mod play;
mod terminal;
mod theme;
pub(crate) mod watch;

use std::time::{Duration, Instant};

pub(crate) use patrol::PatrolScreen;
pub(crate) use play::PlayScreen;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};
use ratatui::widgets::{Paragraph, Widget, Wrap};
pub(crate) use terminal::{require_terminal, restore as restore_terminal};
pub(crate) use theme::Theme;

use self::terminal::Terminal;
use crate::failure::Result;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// After a longer stall, such as a suspended laptop, the screens go on and do not rush to catch up.
const LONGEST_STALL: Duration = Duration::from_secs(1);

pub(crate) trait Screen {
    const USES_MOUSE: bool = false;

    /// The least columns and rows that it can be drawn in.
    fn least_size(&self) -> (u16, u16);

    fn key(&mut self, key: KeyEvent) -> Result<()>;

    fn mouse(&mut self, _: MouseEvent) -> Result<()> {
        Ok(())
    }

    /// Lets time pass. Returns whether anything may look different.
    fn advance(&mut self, elapsed: Duration) -> Result<bool>;

    fn draw(&mut self, buffer: &mut Buffer, theme: Theme);
}

/// Runs a screen until the user quits. Each frame is input, then logic, then drawing.
pub(crate) fn run<S: Screen>(screen: &mut S, theme: Theme) -> Result<()> {
    let theme = if crate::preview::no_colour() { Theme::Ascii } else { theme };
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
                Event::Key(key) => screen.key(key)?,
                Event::Mouse(mouse) => screen.mouse(mouse)?,
                _ => {}
            }
            is_stale = true;
        }
        let now = Instant::now();
        next_frame = (next_frame + FRAME).max(now + FRAME / 8);
        let elapsed = (now - std::mem::replace(&mut last_frame, now)).min(LONGEST_STALL);

        is_stale |= terminal.follow_size()?;
        let (area, (columns, rows)) = (terminal.area(), screen.least_size());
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

fn is_quit(key: KeyEvent) -> bool {
    let is_interrupt = key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    is_interrupt || matches!(key.code, KeyCode::Char('q' | 'Q') | KeyCode::Esc)
}

/// Turns elapsed time into whole steps, and keeps what is left over for the next frame.
#[derive(Default)]
struct Metronome {
    spare: Duration,
}

impl Metronome {
    fn steps(&mut self, elapsed: Duration, step: Duration) -> u64 {
        let nanos = (self.spare + elapsed).as_nanos();
        self.spare = Duration::from_nanos((nanos % step.as_nanos()) as u64);
        (nanos / step.as_nanos()) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_time_is_lost_between_frames() {
        for frames in [7, 30, 144] {
            let mut metronome = Metronome::default();
            let frame = Duration::from_secs(1) / frames + Duration::from_nanos(1);
            assert_eq!((0..frames).map(|_| metronome.steps(frame, Duration::from_millis(50))).sum::<u64>(), 20);
        }
    }
}
