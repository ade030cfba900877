//! Getting on with the terminal, the shell and the environment.

use std::process::Command;

use crate::run::{Folder, PROGRAM};
use crate::session::Session;

const CONTROL_Z: &str = "\x1a";

#[test]
fn a_dumb_terminal_gets_no_escape_codes() {
    let folder = Folder::new();
    folder.write("maze.txt", "S..\n.#G");
    folder.write("queries.csv", "0,0,2,1\n".repeat(500));
    folder.write("run.json", include_str!("samples/replay-v1.json"));
    for (arguments, code, words) in [
        ("play", 2, "or use --json"),
        ("replay run.json", 2, "or use --json"),
        ("patrol", 2, "TERM is dumb"),
        ("watch", 2, "or use -o FILE.gif or --json"),
        ("generate --size 3", 0, "#######"),
        ("solve maze.txt", 0, "Soo"),
        ("field maze.txt", 0, "3 2 1"),
        ("batch queries.csv --map maze.txt", 0, "500 queries"),
        ("solve --help", 0, "Usage:"),
    ] {
        let mut session = Session::start_on("dumb", &folder, PROGRAM, arguments);
        assert_eq!(session.finish(), code, "{arguments}");
        let received = session.received().replace("\r\n", "\n");
        assert!(received.contains(words) && !received.contains(['\x1b', '\r']), "{arguments}: {received:?}");
    }
}

#[test]
fn a_batch_shows_progress_on_other_terminals() {
    let folder = Folder::new();
    folder.write("maze.txt", "S.G");
    folder.write("queries.csv", "0,0,2,0");
    let mut session = Session::start(&folder, "batch queries.csv --map maze.txt");
    assert_eq!(session.finish(), 0);
    assert!(session.received().contains("/1 queries") && !session.text().contains("left"));
}

#[test]
fn control_z_suspends_and_fg_resumes() {
    let folder = Folder::new();
    for (screen, resumed) in [("patrol", "q quit"), ("watch", "q quit"), ("play", "Paused")] {
        // The shell has job control. It waits for a line while the job is stopped.
        let script = format!("set -m\n'{PROGRAM}' {screen}\necho the shell is back\nread line\nfg\n");
        folder.write("job.sh", script);
        let mut session = Session::start_on("xterm-256color", &folder, "bash", "job.sh");
        session.expect("q quit").send(CONTROL_Z).expect("the shell is back").assert_restored();
        session.send("\n").expect(resumed);
        assert!(session.screen().alternate_screen() && session.screen().hide_cursor());
        assert_eq!(session.send("q").finish(), 0, "{screen}");
    }
}

#[test]
fn control_z_does_not_strand_a_screen_that_has_no_shell() {
    let mut session = Session::start(&Folder::new(), "play");
    session.expect("q quit").send(CONTROL_Z).expect("Paused");
    assert_eq!(session.send("q").finish(), 0);
}

#[test]
fn a_screen_that_was_stopped_from_outside_is_taken_again() {
    let mut session = Session::start(&Folder::new(), "play");
    session.expect("q quit").signal("STOP").signal("CONT").expect("Paused").expect("q quit");
    assert_eq!(session.send("q").finish(), 0);
}

#[test]
fn an_empty_data_folder_setting_counts_as_unset() {
    let folder = Folder::new();
    folder.write("scores.json", include_str!("samples/scores-v1.json"));
    let mut command = Command::new(PROGRAM);
    command.args(["play", "--scores"]).current_dir(folder.path()).env("MAZEWRIGHT_DATA", "");
    let output = command.env("HOME", folder.path()).env_remove("XDG_DATA_HOME").output().unwrap();
    assert_eq!(output.stdout, b"No scores yet.\n");
}
