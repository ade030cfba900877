//! What the program says: its notes reach scripts, and other people's text stays text.

use serde_json::json;

use crate::run::Folder;

#[test]
fn the_json_of_every_command_that_reads_a_map_has_its_notes() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path().join("answers")).unwrap();
    folder.write("answers/ada.txt", "EE");
    folder.write("maze.txt", "#######\n#S   G#\n# ### #\n#     #\n#######\n");
    folder.write("queries.csv", "1,1,5,1");
    for command in [
        "solve maze.txt",
        "check maze.txt EEEE",
        "check maze.txt answers",
        "inspect maze.txt",
        "field maze.txt",
        "batch queries.csv --map maze.txt",
        "plan queries.csv --map maze.txt",
        "patrol maze.txt",
        "play maze.txt",
        "watch maze.txt",
    ] {
        assert_eq!(folder.run(&format!("{command} --json"), "").ok().json()["warnings"], json!([]), "{command}");
        let ran = folder.run(&format!("{command} --json --assume Rocks=wall"), "").ok();
        let notes: Vec<&str> = ran.err.lines().filter_map(|line| line.strip_prefix("note: ")).collect();
        assert!(!notes.is_empty() && ran.json()["warnings"] == json!(notes), "{command}: {}", ran.out);
        assert_eq!(ran.out.matches("\"warnings\"").count(), 1, "{command}");
    }
    let solved = folder.run("solve maze.txt --json --assume 1,1=wall", "").ok().out;
    folder.run("check maze.txt -", &solved).ok();
}

#[cfg(unix)]
#[test]
fn a_name_cannot_steer_the_terminal() {
    let folder = Folder::new();
    folder.write("maze.txt", "S.G");
    std::fs::create_dir(folder.path().join("answers")).unwrap();
    for (symbol, shown) in [('\u{1B}', "1b"), ('\u{9B}', "9b"), ('\u{202E}', "202e"), ('\u{2067}', "2067")] {
        let name = format!("a{symbol}[2Jb.txt");
        folder.write(&format!("answers/{name}"), "EE");
        for arguments in [
            format!("solve {name}"),
            format!("solve maze.txt {name}"),
            format!("solve maze.txt --{name}"),
            format!("solve maze.txt --moves {name}"),
            format!("generate --style {name}"),
            name.clone(),
            "check maze.txt answers".into(),
            "check maze.txt answers --json".into(),
        ] {
            let ran = folder.run(&arguments, "");
            let said = ran.out + &ran.err;
            assert!(!said.contains(symbol) && said.contains(shown), "{arguments:?}: {said:?}");
        }
        let marks = folder.run("check maze.txt answers --json", "").ok().json();
        assert!(marks["answers"].as_array().unwrap().iter().any(|row| row["file"] == name));
    }
}
