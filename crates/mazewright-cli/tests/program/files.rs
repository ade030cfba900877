//! Writing never loses a file, and leaves nothing behind.

use std::fs;
use std::io::Read;
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::run::{Folder, PROGRAM};
#[cfg(unix)]
use crate::session::Session;

const TOWN: &str = r#"{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
    "tilesets": [{"firstgid": 1, "source": "town.json"}],
    "layers": [{"type": "tilelayer", "name": "g", "width": 3, "height": 2, "data": [1, 2, 1, 1, 1, 1]}]}"#;
const TILESET: &str = r#"{"name": "t", "tilewidth": 16, "tileheight": 16,
    "tiles": [{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}]}"#;

fn write_read_only(folder: &Folder, name: &str) {
    folder.write(name, "mine");
    let mut permissions = fs::metadata(folder.path().join(name)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join(name), permissions).unwrap();
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = Folder::new();
    write_read_only(&folder, "kept.txt");
    let ran = folder.run("generate -o kept.txt", "");
    assert!(ran.code == 2 && ran.err.contains("read-only") && folder.read("kept.txt") == b"mine");
}

#[test]
fn any_name_is_written_and_replaced_and_the_null_device_is_not() {
    let folder = Folder::new();
    fs::create_dir(folder.path().join("내 미로")).unwrap();
    let name = folder.path().join("내 미로").join("Zoë's MAZE.TXT").display().to_string();
    for size in ["9", "2"] {
        folder.run_with(["generate", "-s", size, "-o", &name], "").ok();
    }
    assert_eq!(folder.run_with(["solve", &name, "--json"], "").json()["width"], 5);
    assert_eq!(fs::read_dir(folder.path().join("내 미로")).unwrap().count(), 1);

    folder.run(&format!("generate --format png -o {}", if cfg!(windows) { "NUL" } else { "/dev/null" }), "").ok();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_holds_is_kept() {
    use std::os::windows::fs::OpenOptionsExt;

    let folder = Folder::new();
    folder.write("held.txt", "mine");
    let shares_reading_and_writing = 3;
    let held = fs::File::options()
        .read(true)
        .share_mode(shares_reading_and_writing)
        .open(folder.path().join("held.txt"))
        .unwrap();
    let ran = folder.run("generate -o held.txt", "");
    drop(held);
    assert!(ran.code == 2 && ran.err.contains("held.txt"), "{}", ran.err);
    assert_eq!((fs::read_dir(folder.path()).unwrap().count(), folder.read("held.txt")), (1, b"mine".to_vec()));
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = Folder::new();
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
fn no_command_writes_over_a_file_that_it_reads_by_any_name() {
    let ends = "--from 0,0 --to 2,0";
    for (read, command) in [
        ("town.json", format!("solve town.tmj {ends} -o out.json")),
        ("town.json", "convert town.tmj -o out.json".into()),
        ("town.json", "inspect town.tmj -o out.png".into()),
        ("town.json", format!("watch town.tmj {ends} -o out.svg")),
        ("town.json", format!("check town.tmj answers {ends} -o out.csv")),
        ("town.json", "plan queries.csv --map town.tmj -o out.gif".into()),
        ("queries.csv", "plan queries.csv --map town.tmj -o out.gif".into()),
        ("answers/ada.txt", "check maze.txt answers -o out.csv".into()),
        ("maze.txt", "generate --mask maze.txt -o out.txt".into()),
        ("maze.txt", "book --count 1 --difficulty 1 --config book.toml -o out.pdf".into()),
        ("book.toml", "book --count 1 --difficulty 1 --config book.toml -o out.pdf".into()),
    ] {
        // Windows lets only some users make symbolic links.
        for link in [
            fs::hard_link::<PathBuf, PathBuf>,
            #[cfg(unix)]
            symlink,
        ] {
            let folder = Folder::new();
            fs::create_dir(folder.path().join("answers")).unwrap();
            folder.write("answers/ada.txt", "EE");
            folder.write("town.tmj", TOWN);
            folder.write("town.json", TILESET);
            folder.write("queries.csv", "0,0,2,0");
            folder.write("maze.txt", "#####\n#S G#\n#####\n");
            folder.write("book.toml", "[[section]]\nmazes = 'maze.txt'");
            let (read, output) = (folder.path().join(read), command.rsplit(' ').next().unwrap());
            link(read.clone(), folder.path().join(output)).unwrap();
            let before = folder.read(output);
            let ran = folder.run(&command, "");
            assert!(ran.code == 2 && ran.err.contains("--force"), "{command}: {}", ran.err);
            assert_eq!(fs::read(&read).unwrap(), before, "{command}");
            folder.run(&format!("{command} --force"), "").ok();
            assert_ne!(folder.read(output), before, "{command}");
        }
    }
}

#[test]
fn only_a_file_that_was_not_read_is_replaced() {
    let folder = Folder::new();
    folder.run("generate -s 5 --seed 1 -o photo.png", "").ok();
    folder.write("doubt.txt", "0 0 0 0 0\n0 2 3 1 0\n0 0 1 0 0\n0 0 0 0 0");
    folder.write("titled.txt", "My maze\n\n#####\n#S G#\n#####\n");
    for (name, command) in [
        ("photo.png", "solve photo.png -o photo.png"),
        ("photo.png", "convert photo.png --format text -o photo.png"),
        ("doubt.txt", "solve doubt.txt -o doubt.txt"),
        ("titled.txt", "solve titled.txt -o titled.txt/"),
    ] {
        let before = folder.read(name);
        assert_eq!((folder.run(command, "").code, folder.read(name)), (2, before), "{command}");
    }
    let mut from_shell = Command::new(PROGRAM);
    from_shell.args(["solve", "-", "-o", "titled.txt"]).current_dir(folder.path());
    let ran = from_shell.stdin(fs::File::open(folder.path().join("titled.txt")).unwrap()).output().unwrap();
    assert!(ran.status.code() == Some(2) && folder.read("titled.txt").starts_with(b"My maze"));

    #[cfg(unix)]
    fs::set_permissions(folder.path().join("doubt.txt"), fs::Permissions::from_mode(0o600)).unwrap();
    folder.run("solve titled.txt -o doubt.txt", "").ok();
    assert_eq!(folder.read("doubt.txt"), b"#####\n#SoG#\n#####\n");
    #[cfg(unix)]
    assert_eq!(fs::metadata(folder.path().join("doubt.txt")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(unix)]
#[test]
fn a_recording_that_could_not_be_saved_is_refused_before_the_game() {
    let folder = Folder::new();
    folder.write("scores.json", include_str!("samples/scores-v1.json"));
    write_read_only(&folder, "kept.json");
    Session::start(&folder, "play --record scores.json").expect("being read too");
    Session::start(&folder, "play --record kept.json").expect("read-only");
}

#[test]
fn an_answer_that_stood_is_drawn_but_its_map_is_not_kept_as_data() {
    let folder = Folder::new();
    folder.write("doubt.txt", "0 0 0 0 0\n0 2 3 1 0\n0 0 1 0 0\n0 0 0 0 0");
    folder.run("solve doubt.txt -o a.png", "").ok();
    for output in ["-o a.json", "-o a.tmx", "-o a.png --heat"] {
        let ran = folder.run(&format!("solve doubt.txt {output}"), "");
        assert!(ran.code == 2 && ran.err.contains("could be the wall"), "{output}: {}", ran.err);
        folder.run(&format!("solve doubt.txt {output} --assume 0=wall"), "").ok();
    }
}

#[test]
fn a_configuration_reads_only_from_its_own_folder() {
    let folder = Folder::new();
    let place = |name: &str| folder.path().join(name);
    fs::create_dir_all(place("book/art")).unwrap();
    for name in ["notes.txt", "book/art/own.txt"] {
        folder.write(name, "#####\n#S G#\n#####\n");
    }
    #[cfg(unix)]
    for (target, link) in [("../notes.txt", "book/link.txt"), ("..", "book/up"), ("book", "shortcut")] {
        symlink(target, place(link)).unwrap();
    }
    let (home, other_ways) = match cfg!(unix) {
        true => ("shortcut", ["link.txt", "up/notes.txt"]),
        false => ("BOOK", [r"..\notes.txt", r"art\..\..\notes.txt"]),
    };
    let ends = r#""layers": [{"type": "objectgroup", "name": "ends", "objects": [
        {"name": "start", "point": true, "x": 8, "y": 8}, {"name": "goal", "point": true, "x": 40, "y": 8}]}, "#;
    folder.write("book/town.tmj", TOWN.replace("town.json", "../town.json").replace(r#""layers": ["#, ends));
    folder.write("town.json", TILESET);
    let book = |line: &str, flags: &str| {
        folder.write("book/b.toml", format!("count = 1\ndifficulty = 1\n{line}"));
        folder.run(&format!("book -o b.pdf --config {home}/b.toml {flags}"), "")
    };
    let absolute = place("notes.txt").display().to_string();
    for name in ["../notes.txt", "art/../../notes.txt", &absolute].into_iter().chain(other_ways) {
        for key in ["font", "mask", "[[section]]\nmazes"] {
            let ran = book(&format!("{key} = '{name}'"), "");
            assert!(ran.code == 2 && ran.err.contains("--allow-outside-files"), "{key} {name}: {}", ran.err);
        }
        book(&format!("[[section]]\nmazes = '{name}'"), "--allow-outside-files").ok();
    }
    assert!(book("[[section]]\nmazes = 'town.tmj'", "").err.contains("--allow-outside-files"));
    book("[[section]]\nmazes = 'town.tmj'", "--allow-outside-files").ok();
    book("[[section]]\nmazes = 'art/../art/own.txt'", "").ok();
}

#[cfg(unix)]
#[test]
fn an_export_that_is_interrupted_leaves_nothing() {
    let folder = Folder::new();
    let mut session =
        Session::start(&folder, "book -o b.pdf --count 200 --difficulty 2 --designed --export new/pictures");
    session.expect("pictures").signal("INT");
    while session.receive(crate::session::PATIENCE) {}
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_tiled_map_comes_with_the_picture_of_its_wall() {
    let folder = Folder::new();
    folder.run("generate -s 3 -o maze.tmj", "").ok();
    let map: serde_json::Value = serde_json::from_slice(&folder.read("maze.tmj")).unwrap();
    assert!(folder.read(map["tilesets"][0]["tiles"][0]["image"].as_str().unwrap()).starts_with(b"\x89PNG"));
}
