//! The commands in the README and the manual. Their Rust code runs as the library's doc tests.

use std::path::Path;

use crate::run::{Folder, PROGRAM};
use crate::session::Session;

#[test]
fn the_commands_in_the_docs_work() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = Folder::new();
    let mut ran = Vec::new();
    std::fs::create_dir_all(folder.path().join("docs/books")).unwrap();
    for name in ["docs/books/kinder.toml", "docs/books/fish.svg"] {
        folder.write(name, std::fs::read(root.join(name)).unwrap());
    }
    for page in [
        "README.md",
        "docs/books.md",
        "docs/pictures.md",
        "docs/printing.md",
        "docs/terminal.md",
        "docs/teaching.md",
        "docs/json.md",
        "docs/movement.md",
        "docs/crowds.md",
    ] {
        let text = std::fs::read_to_string(root.join(page)).unwrap().replace("cargo run -q --release --", "mazewright");
        for line in text.lines().filter(|line| line.starts_with("printf ") || line.starts_with("mkdir ")) {
            run_in_shell(&folder, line);
        }
        for line in text.lines().filter_map(|line| line.strip_prefix("mazewright ")) {
            let arguments = line.split(" #").next().unwrap().trim();
            let command = arguments.split(' ').next().unwrap();
            let has_no_screen = ["--json", "--scores", "-o "].iter().any(|flag| arguments.contains(flag));
            if ["play", "watch", "patrol", "replay"].contains(&command) && !has_no_screen {
                run_on_screen(&folder, arguments);
            } else {
                run_in_shell(&folder, &format!("mazewright {arguments}"));
            }
            ran.push(arguments.to_owned());
        }
    }
    assert!(ran.len() >= 15 && ran.iter().any(|arguments| arguments.starts_with("replay")));
}

fn run_on_screen(folder: &Folder, arguments: &str) {
    let mut session = Session::start(folder, arguments);
    session.expect("q quit");
    if arguments.starts_with("replay") {
        session.expect("End of the replay");
    }
    assert_eq!(session.send("q").finish(), 0, "{arguments}");
}

fn run_in_shell(folder: &Folder, command: &str) {
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let output = std::process::Command::new("sh")
        .args(["-c", command])
        .env("PATH", &path)
        .env("MAZEWRIGHT_DATA", folder.path())
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
}
