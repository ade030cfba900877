//! The commands in the README and the manual. Their Rust code runs as the library's doc tests.

use std::path::Path;

use crate::run::{Folder, PROGRAM};
use crate::session::Session;

#[test]
fn the_commands_in_the_docs_work() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path().join("docs/books")).unwrap();
    for name in ["docs/books/kinder.toml", "docs/books/fish.svg"] {
        folder.write(name, read(name));
    }
    follow(&folder, "README.md");
    for page in ["books", "pictures", "printing", "terminal", "json", "movement", "crowds"] {
        follow(&folder, &format!("docs/{page}.md"));
    }
}

/// The game's tutorial needs a compiler, so `.ci/follow` runs it.
#[test]
fn each_tutorial_works_in_an_empty_folder() {
    for pages in [&["tutorials/lesson", "teaching"][..], &["tutorials/book"], &["tutorials/play"]] {
        let folder = Folder::new();
        for page in pages {
            follow(&folder, &format!("docs/{page}.md"));
        }
    }
}

fn read(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)).unwrap()
}

/// Runs each block marked `sh`, saves each that has a `title=`, and checks each marked `text output`.
fn follow(folder: &Folder, page: &str) {
    let text = read(page).replace("cargo run -q --release --", "mazewright");
    let mut printed = None;
    for block in text.split("\n```").skip(1).step_by(2) {
        let (marks, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = marks.split_once("title=") {
            folder.write(name, format!("{body}\n"));
        } else if marks == "text output" {
            assert_eq!(printed, Some(format!("{body}\n")), "{page}");
        } else if marks == "sh" {
            for line in body.lines() {
                printed = Some(run_line(folder, line));
            }
        }
    }
    assert!(printed.is_some(), "{page} has no commands");
}

fn run_line(folder: &Folder, line: &str) -> String {
    let arguments = line.strip_prefix("mazewright ").unwrap_or_default().split(" #").next().unwrap().trim();
    let command = arguments.split(' ').next().unwrap();
    let has_no_screen = ["--json", "--scores", "-o "].iter().any(|flag| arguments.contains(flag));
    if ["play", "watch", "patrol", "replay"].contains(&command) && !has_no_screen {
        run_on_screen(folder, arguments);
        return String::new();
    }
    run_in_shell(folder, line)
}

fn run_on_screen(folder: &Folder, arguments: &str) {
    let mut session = Session::start(folder, arguments);
    session.expect("q quit");
    if arguments.starts_with("replay") {
        session.expect("End of the replay");
    }
    assert_eq!(session.send("q").finish(), 0, "{arguments}");
}

fn run_in_shell(folder: &Folder, command: &str) -> String {
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let output = std::process::Command::new("sh")
        .args(["-c", command])
        .env("PATH", &path)
        .env("MAZEWRIGHT_DATA", folder.path())
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
