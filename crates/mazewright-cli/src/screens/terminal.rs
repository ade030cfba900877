//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::style::ResetColor;
use ratatui::crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, queue};
use ratatui::layout::Rect;
use signal_hook::consts::TERM_SIGNALS;

use super::theme::has_doubtful_width;
use crate::console;
use crate::failure::{Failure, Result};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_MOUSE: AtomicBool = AtomicBool::new(false);

/// `instead` names the flags that work without one.
pub(crate) fn require_terminal(instead: &str) -> Result<()> {
    if !io::stdout().is_terminal() {
        return Err(Failure::new(
            "this command needs a terminal, and its output is not one",
            format!("run it in a terminal, or use {instead}"),
        ));
    }
    if console::is_dumb() {
        return Err(Failure::new(
            "this command needs a terminal that can move its cursor, and TERM is dumb",
            format!("run it in another terminal, or use {instead}"),
        ));
    }
    Ok(())
}

/// Gives the terminal back, if it is taken. If that fails the terminal is gone, and there is nothing left to restore.
pub(crate) fn restore() {
    if HAS_MOUSE.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
    }
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Ends the program if it has not ended itself soon after a signal. Reading from a terminal that has been closed never
/// returns, so the screen's own loop may not get to see the signal.
fn watch_over(signal: Arc<AtomicUsize>) {
    const PATIENCE: Duration = Duration::from_millis(500);
    std::thread::spawn(move || {
        while signal.load(Ordering::SeqCst) == 0 {
            std::thread::sleep(PATIENCE);
        }
        std::thread::sleep(2 * PATIENCE);
        restore();
        std::process::exit(128 + signal.load(Ordering::SeqCst) as i32);
    });
}

pub(super) struct Terminal {
    backend: CrosstermBackend<BufWriter<Stdout>>,
    shown: Buffer,
    /// The number of a signal that has asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
    /// Whether the program has been stopped and continued since this was last looked at.
    was_continued: Arc<AtomicBool>,
    uses_mouse: bool,
}

impl Terminal {
    pub(super) fn enter(uses_mouse: bool) -> Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        let was_continued = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        {
            signal_hook::flag::register_usize(signal_hook::consts::SIGHUP, Arc::clone(&signal), 1)?;
            signal_hook::flag::register(signal_hook::consts::SIGCONT, Arc::clone(&was_continued))?;
        }
        for &number in TERM_SIGNALS {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        watch_over(Arc::clone(&signal));
        // The message of a panic must be printed after the usual screen is back, or it is lost.
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            print_panic(panic);
        }));

        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut terminal = Self { backend, shown: Buffer::default(), signal, was_continued, uses_mouse };
        terminal.take()?;
        Ok(terminal)
    }

    fn take(&mut self) -> Result<()> {
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        if self.uses_mouse {
            HAS_MOUSE.store(true, Ordering::SeqCst);
            execute!(io::stdout(), EnableMouseCapture)?;
        }
        self.shown = Buffer::default();
        Ok(())
    }

    /// Does what Ctrl-Z does outside raw mode, and returns when the job is in the foreground again. The terminal stays
    /// given back until [`follow_resume`](Self::follow_resume).
    #[cfg(unix)]
    pub(super) fn suspend(&mut self) -> Result<()> {
        use rustix::process::{Signal, getpgrp, kill_current_process_group};

        restore();
        loop {
            // The whole group stops, or a script that started us would keep the shell waiting. The system ignores this
            // signal where no shell could bring us back.
            kill_current_process_group(Signal::TSTP).map_err(io::Error::from)?;
            self.check(Ok(()))?;
            // After `bg` the terminal is still the shell's.
            let is_in_background = rustix::termios::tcgetpgrp(io::stdout()).is_ok_and(|owner| owner != getpgrp());
            if !is_in_background {
                break;
            }
        }
        self.was_continued.store(true, Ordering::SeqCst);
        Ok(())
    }

    /// There is no job control here.
    #[cfg(not(unix))]
    pub(super) fn suspend(&mut self) -> Result<()> {
        Ok(())
    }

    /// Takes the terminal afresh if the program has been stopped and continued, and says whether it has.
    pub(super) fn follow_resume(&mut self) -> Result<bool> {
        let was_continued = self.was_continued.swap(false, Ordering::SeqCst);
        if was_continued {
            // A signal from outside stops us with no warning, and the shell then sets its own modes.
            restore();
            self.take()?;
        }
        Ok(was_continued)
    }

    /// Passes a result on, unless a signal has come.
    pub(super) fn check<T>(&self, result: io::Result<T>) -> Result<T> {
        match self.signal.load(Ordering::SeqCst) {
            0 => Ok(result?),
            number => Err(Failure::Signal(number as u8)),
        }
    }

    pub(super) fn area(&self) -> Rect {
        self.shown.area
    }

    /// Starts from a blank screen if the window has changed size, and says whether it has.
    pub(super) fn follow_size(&mut self) -> Result<bool> {
        let (columns, rows) = self.check(terminal::size())?;
        let area = Rect::new(0, 0, columns.min(1000), rows.min(500));
        let has_changed = area != self.area();
        if has_changed {
            queue!(self.backend, Clear(ClearType::All))?;
            self.shown = Buffer::empty(area);
        }
        Ok(has_changed)
    }

    /// Sends only the cells that differ from those on the screen.
    pub(super) fn show(&mut self, buffer: Buffer) -> Result<()> {
        let changes = self.shown.diff(&buffer);
        // A glyph that may be two columns wide goes last and from right to left. Each is then placed by a cursor move
        // of its own, and covers the blank beside it only where it needs to.
        let (doubtful, plain): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|(_, _, cell)| has_doubtful_width(cell.symbol()));
        if !plain.is_empty() || !doubtful.is_empty() {
            self.backend.draw(plain.into_iter())?;
            self.backend.draw(doubtful.into_iter().rev())?;
        }
        Backend::flush(&mut self.backend)?;
        self.shown = buffer;
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// The test runs itself again in a pseudo-terminal, where it takes the terminal and panics.
    #[test]
    fn a_panic_gives_the_terminal_back() {
        if std::env::var_os("MAZEWRIGHT_TEST_PANIC").is_some() {
            std::mem::forget(super::Terminal::enter(true));
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pty.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env("MAZEWRIGHT_TEST_PANIC", "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let mut parser = vt100::Parser::new(60, 100, 0);
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        parser.process(&output);

        assert!(!child.wait().unwrap().success() && String::from_utf8_lossy(&output).contains("\x1b[?1049h"));
        assert!(parser.screen().contents().contains("on purpose"));
        assert!(!parser.screen().alternate_screen() && !parser.screen().hide_cursor());
        assert_eq!(parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(pty.master.get_termios(), modes);
    }
}
