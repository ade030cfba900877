//! Running the program in a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{Color, MouseProtocolMode, Parser, Screen};

use crate::run::{Folder, PROGRAM};

/// Only a failing test waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Session {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    received: Vec<u8>,
    modes_before: String,
}

impl Session {
    pub(crate) fn start(folder: &Folder, arguments: &str) -> Self {
        Self::start_on("xterm-256color", folder, PROGRAM, arguments)
    }

    /// Runs any program, on a terminal that calls itself `term`.
    pub(crate) fn start_on(term: &str, folder: &Folder, program: &str, arguments: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(program);
        command.args(arguments.split_whitespace());
        command.cwd(folder.path());
        command.env("MAZEWRIGHT_DATA", folder.path());
        command.env("TERM", term);
        command.env("CLICOLOR", "1");
        command.env_remove("NO_COLOR");
        let child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while reader.read(&mut bytes).is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok()) {
            }
        });
        let keys = pty.master.take_writer().unwrap();
        Self {
            master: pty.master,
            child,
            keys,
            output,
            parser: Parser::new(24, 80, 0),
            received: Vec::new(),
            modes_before,
        }
    }

    pub(crate) fn receive(&mut self, patience: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(patience) else { return false };
        self.parser.process(&bytes);
        self.received.extend(bytes);
        true
    }

    pub(crate) fn text(&self) -> String {
        self.parser.screen().contents()
    }

    pub(crate) fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    /// All that the program has written, escape codes included.
    pub(crate) fn received(&self) -> String {
        String::from_utf8_lossy(&self.received).into_owned()
    }

    /// Reads on until the screen is as wanted. `what` describes that, for a failure.
    pub(crate) fn wait_for(&mut self, what: &str, is_wanted: impl Fn(&Screen) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_wanted(self.screen()) {
            assert!(self.receive(PATIENCE.saturating_sub(began.elapsed())), "no {what:?} in\n{}", self.text());
        }
        self
    }

    pub(crate) fn expect(&mut self, wanted: &str) -> &mut Self {
        self.wait_for(wanted, |screen| screen.contents().contains(wanted))
    }

    pub(crate) fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.max(2), columns.max(2));
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self
    }

    pub(crate) fn assert_restored(&mut self) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && screen.fgcolor() == Color::Default);
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        self
    }

    /// Waits for the program to end, checks that the terminal is as it was, and returns the exit code.
    pub(crate) fn finish(&mut self) -> u32 {
        while self.receive(PATIENCE) {}
        self.assert_restored().child.wait().unwrap().exit_code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
