//! The commands in the README and the manual. Their Rust code runs as the library's doc tests.

use std::path::Path;

use crate::run::{Folder, PROGRAM};

#[cfg(unix)]
#[test]
fn the_commands_in_the_docs_work() {
    let (root, folder, mut count) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), Folder::new(), 0);
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for page in ["README.md", "docs/printing.md", "docs/terminal.md"] {
        let text = std::fs::read_to_string(root.join(page)).unwrap().replace("cargo run -q --release --", "mazewright");
        for line in text.lines().filter(|line| line.starts_with("mazewright ")) {
            let command = line.split(" #").next().unwrap().trim();
            // The screens are driven in tests of their own. Here their flags are tried without a terminal.
            let is_screen = ["play", "watch", "patrol", "replay"].contains(&command.split(' ').nth(1).unwrap());
            let command = if command.contains("record") || command.contains("replay") {
                format!("{command} --help")
            } else if is_screen {
                format!("{command} --json")
            } else {
                command.into()
            };
            let mut shell = std::process::Command::new("sh");
            let output = shell
                .args(["-c", &command])
                .env("PATH", &path)
                .env("MAZEWRIGHT_DATA", folder.path())
                .current_dir(folder.path())
                .output()
                .unwrap();
            assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
            count += 1;
        }
    }
    assert!(count >= 15);
}
