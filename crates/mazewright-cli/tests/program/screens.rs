//! The screens, in a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{Color, MouseProtocolMode, Parser};

use crate::run::{Folder, PROGRAM};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";

struct Session {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    received: Vec<u8>,
    modes_before: String,
}

impl Session {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(arguments.split_whitespace());
        command.cwd(folder.path());
        command.env("MAZEWRIGHT_DATA", folder.path());
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        let (child, mut reader, (sender, output)) =
            (pty.slave.spawn_command(command).unwrap(), pty.master.try_clone_reader().unwrap(), channel());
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

    fn receive(&mut self, patience: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(patience) else { return false };
        self.parser.process(&bytes);
        self.received.extend(bytes);
        true
    }

    fn text(&self) -> String {
        self.parser.screen().contents()
    }

    fn expect(&mut self, wanted: &str) -> &mut Self {
        let began = Instant::now();
        while !self.text().contains(wanted) {
            assert!(self.receive(PATIENCE.saturating_sub(began.elapsed())), "no {wanted:?} in\n{}", self.text());
        }
        self
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.max(2), columns.max(2));
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self
    }

    /// Waits for the program to end, checks that the terminal is as it was, and returns the exit code.
    fn finish(&mut self) -> u32 {
        while self.receive(PATIENCE) {}
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && screen.fgcolor() == Color::Default);
        assert_eq!(
            (screen.mouse_protocol_mode(), &format!("{:?}", self.master.get_termios())),
            (MouseProtocolMode::None, &self.modes_before)
        );
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn every_screen_survives_resizing_and_gives_the_terminal_back() {
    let folder = Folder::new();
    for (screen, ending) in ["patrol", "play", "watch"]
        .into_iter()
        .flat_map(|screen| ["q", "\x1b", "\x03", "TERM"].map(|ending| (screen, ending)))
    {
        let mut session = Session::start(&folder, screen);
        session.expect("q quit");
        assert!(session.parser.screen().alternate_screen() && session.parser.screen().hide_cursor());
        if ending == "TERM" {
            session.resize(26, 6).expect("too small").resize(1, 1).receive(Duration::from_millis(150));
            session.resize(120, 40).expect("q quit");
            let pid = session.child.process_id().unwrap().to_string();
            assert!(
                std::process::Command::new("sh").args(["-c", &format!("kill -TERM {pid}")]).status().unwrap().success()
            );
            assert_eq!(session.finish(), 143);
        } else {
            assert_eq!(session.send(ending).finish(), 0, "{screen}");
        }
    }
}

#[test]
fn a_screen_ends_when_its_window_is_closed() {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(["patrol", "--seed", "1"]);
    let mut child = pty.slave.spawn_command(command).unwrap();
    pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
    drop(pty);
    let began = Instant::now();
    while child.try_wait().unwrap().is_none() && began.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(20));
    }
    let has_ended = child.try_wait().unwrap().is_some();
    if !has_ended {
        child.kill().unwrap();
    }
    assert!(has_ended);
}

#[test]
fn the_classic_patrol_lines_up_and_then_stands_still() {
    let mut session = Session::start(&Folder::new(), "patrol --seed 1 --trips 1 --step-ms 2");
    session.expect("patrol over").receive(Duration::from_millis(100));
    assert!(!session.receive(Duration::from_millis(200)), "nothing is redrawn once nothing moves");
    assert_eq!((session.text().matches('■').count(), session.text().matches('★').count()), (224, 1));
    let colour = |row, column| session.parser.screen().cell(row, column).unwrap().fgcolor();
    assert_eq!((colour(4, 25), colour(17, 29)), (Color::Idx(9), Color::Idx(10)));
    // Whether a square is one column wide or two, it is in its place if the cursor was moved there just before.
    let sent = String::from_utf8_lossy(&session.received).into_owned();
    let before_each: Vec<&str> = sent.split(['■', '★']).collect();
    assert!(
        before_each[..before_each.len() - 1].iter().all(|before| before.contains('H') && before.ends_with(['H', 'm']))
    );
}

#[test]
fn a_game_is_played_recorded_and_replayed() {
    let folder = Folder::new();
    folder.write("map.txt", "#####\n#S  #\n### #\n#G  #\n#####\n");
    let mut session = Session::start(&folder, "play map.txt --theme ascii --record run.json");
    session
        .expect("##@ ")
        .send("?")
        .expect("ambusher")
        .send(" ")
        .send(RIGHT)
        .expect("##__@")
        .send("p")
        .expect("Paused")
        .send("p");
    // The second sequence is a key's release, which some terminals report.
    session.send("\x1b[1;1:1D\x1b[1;1:3D").expect("##@ ").send("\x1b[1;1:1C\x1b[1;1:3C").expect("##__@ ");
    assert!(!session.receive(Duration::from_millis(250)) || session.text().contains("##__@ "));
    assert!(session.text().is_ascii());
    assert_eq!(session.send("D").expect("You escaped!").send("q").finish(), 0);

    let report = folder.run("replay run.json --json", "").ok().json();
    assert!(report["outcome"] == "won" && session.text().contains(&format!("score of {}", report["score"])));
    let mut replay = Session::start(&folder, "replay run.json");
    assert_eq!(
        replay.expect("replay at 1x").send("+++").expect(&format!("Score {} on", report["score"])).send("q").finish(),
        0
    );
}

#[test]
fn a_score_is_kept() {
    let folder = Folder::new();
    let mut game = mazewright_game::Game::new(mazewright_game::Setup { seed: 1, level: 1, map: None }).unwrap();
    let mut session = Session::start(&folder, "play --seed 1 --theme ascii");
    session.expect("Level 1/10");
    while game.score() == 0 {
        let direction = game.player().direction_to(game.way()[1]).unwrap();
        (0..3).for_each(|_| game.tick(Some(mazewright_game::Input::Move(direction))).unwrap());
        while session.receive(Duration::from_millis(20)) {}
        session.send(&"w d s a "[direction as usize..][..1]).receive(PATIENCE);
        std::thread::sleep(Duration::from_millis(120));
    }
    session.expect(&format!("Score {}", game.score())).send("q").finish();
    assert_eq!(folder.run("play --scores --json", "").json()["scores"][0]["score"], game.score());
}

#[test]
fn watch_steps_both_ways_and_searches_again_after_edits() {
    let folder = Folder::new();
    folder.write("maze.txt", "S#...\n.#.#.\n...#G\n");
    let mut session = Session::start(&folder, "watch maze.txt --paused --theme ascii");
    session
        .expect("Ready to begin")
        .send(RIGHT)
        .expect("east is a wall, trying west")
        .send(RIGHT)
        .send(RIGHT)
        .expect("stack 2: (0,1) (0,0)");
    session.send(LEFT).expect("west is a wall, trying south").send(END).expect("route of 10 steps");
    session
        .send("e")
        .expect("editing (0,0)")
        .send(RIGHT)
        .send(" ")
        .expect("route of 6 steps")
        .send(RIGHT)
        .send("g")
        .expect("route of 2 steps");
    // The board is centred: a click on the tile (1,0) walls it up again.
    session.send("\x1b[<0;37;9M\x1b[<0;37;9m").expect("route of 6 steps");
    assert_eq!(session.send("q").finish(), 0);

    let mut session = Session::start(&folder, "watch maze.txt --paused -a bfs -a astar");
    session.expect("astar").send(RIGHT).expect("queue 1: (0,0)").expect("g=0 h=6 f=6");
}

#[test]
fn mazes_are_in_colour_on_a_terminal() {
    let mut session = Session::start(&Folder::new(), "generate --size 3 --seed 1 --solution");
    assert_eq!(session.finish(), 0);
    let ground = |row, column| session.parser.screen().cell(row, column).unwrap().bgcolor();
    assert!(
        ground(0, 0) == ground(0, 13)
            && ground(0, 14) == Color::Default
            && ground(1, 2) != ground(0, 0)
            && session.text().contains('S')
    );
}
