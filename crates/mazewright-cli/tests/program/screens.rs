//! The screens, in a real pseudo-terminal.

use std::io::Read;
use std::sync::mpsc::channel;
use std::time::Duration;

use mazewright_game::{Game, Input, Setup};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use vt100::Color;

use crate::run::{Folder, PROGRAM};
use crate::session::{PATIENCE, Session};

const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";

#[test]
fn every_screen_survives_resizing_and_gives_the_terminal_back() {
    let folder = Folder::new();
    for (screen, ending) in ["patrol", "play", "watch"]
        .into_iter()
        .flat_map(|screen| ["q", "\x1b", "\x03", "TERM"].map(|ending| (screen, ending)))
    {
        let mut session = Session::start(&folder, screen);
        session.expect("q quit");
        assert!(session.screen().alternate_screen() && session.screen().hide_cursor());
        if ending == "TERM" {
            session.resize(26, 6).expect("too small").resize(1, 1).receive(Duration::from_millis(150));
            session.resize(120, 40).expect("q quit");
            assert_eq!(session.signal("TERM").finish(), 143);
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
    let mut killer = child.clone_killer();
    let (sender, ended) = channel();
    std::thread::spawn(move || sender.send(child.wait()));
    let has_ended = ended.recv_timeout(PATIENCE).is_ok();
    if !has_ended {
        killer.kill().unwrap();
    }
    assert!(has_ended);
}

#[test]
fn the_classic_patrol_lines_up_and_then_stands_still() {
    let mut session = Session::start(&Folder::new(), "patrol --seed 1 --trips 1 --step-ms 2");
    session.expect("patrol over").receive(Duration::from_millis(100));
    assert!(!session.receive(Duration::from_millis(200)), "nothing is redrawn once nothing moves");
    let count = |shapes: &[char]| session.text().matches(shapes).count();
    assert_eq!((count(&['■', '□', '◆']), count(&['★'])), (224, 1));
    assert!(count(&['■']) > 100 && count(&['□']) > 50, "walls and floor differ in shape too");
    let colour = |row, column| session.screen().cell(row, column).unwrap().fgcolor();
    assert_eq!((colour(4, 25), colour(17, 29)), (Color::Idx(9), Color::Idx(10)));
    // Whether a square is one column wide or two, it is in its place if the cursor was moved there just before.
    let sent = session.received();
    let before_each: Vec<&str> = sent.split(['■', '□', '◆', '★']).collect();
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

    let mut again = Session::start(&folder, "play map.txt --theme ascii --record again.json");
    again.expect("Find >>").send("D").expect("n new game").send("r").expect("##@ ").send("D").expect("You escaped!");
    assert_eq!(again.send("q").finish(), 0);
    for name in ["again.json", "again-2.json"] {
        assert_eq!(folder.run(&format!("replay {name} --json"), "").ok().json()["outcome"], "won");
    }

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
    let mut game = Game::new(Setup { seed: 1, level: 1, map: None }).unwrap();
    let mut session = Session::start(&folder, "play --seed 1 --theme ascii");
    session.expect("Level 1/10");
    while game.score() == 0 {
        let direction = game.player().direction_to(game.way()[1]).unwrap();
        (0..3).for_each(|_| game.tick(Some(Input::Move(direction))).unwrap());
        // The board is centred between the status line and the last two.
        let grid = &game.stage().grid;
        let row = 1 + (21 - grid.height()) / 2 + game.player().y;
        let column = 40 - grid.width() + 2 * game.player().x;
        session.send(&"w d s a "[direction as usize..][..1]).wait_for("player on the next tile", |screen| {
            screen.cell(row as u16, column as u16).is_some_and(|cell| cell.contents() == "@")
        });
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
    // A click on the tile (1,0) walls it up again.
    session.send("\x1b[<0;5;4M\x1b[<0;5;4m").expect("route of 6 steps");
    session.send("en").expect("n again to lose them").send("w").expect("Saved as maze-edited.txt");
    assert_eq!(folder.read("maze-edited.txt"), b"S#G..\n.#.#.\n...#.\n");
    session.send("e").send(RIGHT).send("5").expect("edited: w saves");
    assert_eq!(session.send("q").finish(), 0);
    assert!(session.text().contains("saved as maze-edited.txt"));
    assert_eq!(folder.run("solve maze-edited.txt --json", "").ok().json()["cost"], 6.0);

    let mut session = Session::start(&folder, "watch maze.txt --paused -a bfs -a astar");
    session
        .expect("astar")
        .send(RIGHT)
        .expect("queue 1: (0,1)")
        .expect("g=0 h=6 f=6")
        .send(END)
        .send("v")
        .expect("2   2  3  4░░░  G");
}

#[test]
fn mazes_are_in_colour_on_a_terminal() {
    let mut session = Session::start(&Folder::new(), "generate --size 3 --seed 1 --solution");
    assert_eq!(session.finish(), 0);
    let ground = |row, column| session.screen().cell(row, column).unwrap().bgcolor();
    assert!(
        ground(0, 0) == ground(0, 13)
            && ground(0, 14) == Color::Default
            && ground(1, 2) != ground(0, 0)
            && session.text().contains('S')
    );
}
