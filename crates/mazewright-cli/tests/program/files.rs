//! Writing never loses a file, and leaves nothing behind.

use std::fs;
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::run::{Folder, PROGRAM};

#[test]
fn a_read_only_file_is_refused_and_a_link_is_written_through() {
    let folder = Folder::new();
    folder.write("kept.txt", "mine");
    fs::set_permissions(folder.path().join("kept.txt"), fs::Permissions::from_mode(0o444)).unwrap();
    let ran = folder.run("generate -o kept.txt", "");
    assert!(ran.code == 2 && ran.err.contains("read-only") && folder.read("kept.txt") == b"mine");

    symlink("not-yet.txt", folder.path().join("link.txt")).unwrap();
    folder.run("generate -o link.txt", "").ok();
    assert!(folder.path().join("link.txt").is_symlink() && folder.read("not-yet.txt").starts_with(b"###"));
    symlink("circle.txt", folder.path().join("circle.txt")).unwrap();
    assert_eq!(folder.run("generate -o circle.txt", "").code, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_is_killed_while_it_writes_leaves_only_the_old_file() {
    let folder = Folder::new();
    folder.write("maze.txt", "old");
    let arguments = "generate -a sidewinder -s 16000 --seed 1 -o maze.txt".split(' ');
    let mut child = Command::new(PROGRAM).args(arguments).current_dir(folder.path()).spawn().unwrap();
    let has_written = |id: u32| {
        let open_files = fs::read_dir(format!("/proc/{id}/fd")).unwrap().flatten();
        let mut drafts =
            open_files.filter(|file| fs::read_link(file.path()).is_ok_and(|to| to.starts_with(folder.path())));
        drafts.any(|file| fs::metadata(file.path()).is_ok_and(|draft| draft.len() > 0))
    };
    while !has_written(child.id()) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it was seen writing");
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!((fs::read_dir(folder.path()).unwrap().count(), folder.read("maze.txt")), (1, b"old".to_vec()));
}

#[test]
fn a_reader_that_goes_away_is_no_error() {
    for format in ["png", "svg", "text", "json"] {
        let arguments = ["generate", "-s", "700", "--seed", "1", "--format", format];
        let mut child = Command::new(PROGRAM).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(0), "{format}");
    }
}

#[test]
fn a_batch_with_no_row_answered_is_no_success() {
    let folder = Folder::new();
    folder.write("map.txt", "..#");
    assert_eq!(folder.run("batch - --map map.txt", "0,0,2,0\n9,9,0,0").code, 1);
    assert_eq!(folder.run("batch - --map map.txt", "0,0,2,0\n1,0,0,0").code, 0);
}

#[test]
fn a_file_is_written_over_itself_only_if_nothing_is_lost() {
    let folder = Folder::new();
    let titled = "My first maze\n\n#####\n#S G#\n#####\n";
    folder.write("maze.txt", titled);
    for command in ["convert maze.txt -o maze.txt", "convert maze.txt -o ./maze.txt", "solve maze.txt -o maze.txt"] {
        let ran = folder.run(command, "");
        assert!(ran.code == 2 && ran.err.contains("--force"), "{command}: {}", ran.err);
        assert_eq!(folder.read("maze.txt"), titled.as_bytes());
    }
    folder.run("convert maze.txt -o maze.txt --force", "").ok();
    assert_eq!(folder.read("maze.txt"), b"#####\n#S G#\n#####\n");
    folder.run("convert maze.txt -o maze.txt", "").ok();
}

#[test]
fn a_tiled_map_comes_with_the_picture_of_its_wall() {
    let folder = Folder::new();
    folder.run("generate -s 3 -o maze.tmj", "").ok();
    let map: serde_json::Value = serde_json::from_slice(&folder.read("maze.tmj")).unwrap();
    assert!(folder.read(map["tilesets"][0]["tiles"][0]["image"].as_str().unwrap()).starts_with(b"\x89PNG"));
}
