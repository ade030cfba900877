//! `check` on a class's answers, maps in doubt, and what `convert` will not drop.

use serde_json::json;

use crate::run::Folder;

#[test]
fn only_students_get_marks_and_an_unclear_drawing_is_not_wrong() {
    let folder = Folder::new();
    folder.write("maze.txt", "S.G\n...");
    std::fs::create_dir(folder.path().join("class")).unwrap();
    for litter in ["desktop.ini", "Thumbs.db", "~$ada.docx", "ada.txt~", ".DS_Store"] {
        folder.write(&format!("class/{litter}"), "[.ShellClassInfo]");
    }
    folder.write("class/ada.txt", "Ada\nAnswer: EE.\n");
    folder.write("class/bo.txt", "S*G\n.*.\n");
    let report = folder.run("check maze.txt class --json", "").ok().json();
    let marks: Vec<_> =
        report["answers"].as_array().unwrap().iter().map(|row| json!([row["file"], row["mark"]])).collect();
    assert_eq!(marks, [json!(["ada.txt", "shortest"]), json!(["bo.txt", "unreadable"])]);
    folder.run("check maze.txt EE.", "").ok();
}

#[test]
fn a_moving_ai_map_takes_the_tiles_and_refuses_what_else_is_asked_for() {
    let folder = Folder::new();
    folder.write("maze.txt", "S.G\n#.#");
    for flags in ["--solution", "--from 1,1"] {
        let ran = folder.run(&format!("convert maze.txt -o x.map {flags}"), "");
        assert!(ran.code == 2 && ran.err.contains("no place") && !folder.path().join("x.map").exists(), "{}", ran.err);
    }
    assert!(folder.run("convert maze.txt -o x.map", "").ok().err.contains("no place"));
}

#[test]
fn a_map_in_doubt_gets_the_answers_that_hold_either_way() {
    let folder = Folder::new();
    // The `o` may be floor or wall.
    folder.write("maze.txt", "S...G\n.#.#.\n..o..");
    std::fs::create_dir(folder.path().join("class")).unwrap();
    for (command, clear, doubtful) in [
        ("batch - --map maze.txt", "0,0,4,0", "0,0,4,0\n1,2,3,2"),
        ("plan - --map maze.txt -o plan.gif", "0,0,4,0", "1,2,3,2"),
        ("check maze.txt -", "EEEE", "SSEEEENN"),
        ("check maze.txt - --visits dfs", "0,0 1,0 2,0 3,0", "0,0 0,1 0,2 1,2 2,2"),
        ("check maze.txt class", "EEEE", "SSEEEENN"),
    ] {
        let run = |text: &str, flags: &str| {
            folder.write("class/ada.txt", text);
            folder.run(&format!("{command} {flags}"), text)
        };
        run(clear, "").ok();
        // A search that goes down first would come to the `o`.
        let flags = if command.contains("--visits") { "--order SEWN" } else { "" };
        let asked = run(doubtful, flags);
        assert!(asked.code == 2 && asked.err.contains("floor or wall"), "{command}: {}", asked.err);
        assert_ne!(run(doubtful, &format!("{flags} --assume o=wall")).code, 2, "{command}");
    }
    assert_eq!(folder.run("convert maze.txt --format json", "").code, 2);
    folder.run("convert maze.txt --format json --assume o=wall", "").ok();
}
