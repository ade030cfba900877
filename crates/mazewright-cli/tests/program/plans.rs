//! `plan`.

use serde_json::json;

use crate::run::Folder;

fn folder_with(map: &str, rows: &str) -> Folder {
    let folder = Folder::new();
    folder.write("map.txt", map);
    folder.write("rows.csv", rows);
    folder
}

#[test]
fn a_plan_lists_every_agent_at_every_tick_and_is_drawn() {
    let folder = folder_with("...\n.#.\n...", "0,2,1,2\n2,1,0,2\n0,0,0,0");
    let report = folder.run("plan rows.csv --map map.txt --agents 2 --json -o plan.gif", "").ok().json();
    let paths =
        json!([[[0, 2], [1, 2], [1, 2], [1, 2], [1, 2], [1, 2]], [[2, 1], [2, 0], [1, 0], [0, 0], [0, 1], [0, 2]]]);
    let wanted = json!({"status": "found", "agents": 2, "makespan": 5, "sum_of_costs": 6, "lower_bound": 4, "paths": paths, "warnings": []});
    assert_eq!(report, wanted);
    let gif = folder.read("plan.gif");
    assert_eq!(gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter().count(), 6);
    folder.run("plan rows.csv --map map.txt --moves hex -o plan.gif", "").ok();
}

#[test]
fn no_plan_is_an_answer() {
    let corridor = ".".repeat(60);
    let reversal: String = (0..20).map(|x| format!("{x},0,{},0\n", 59 - x)).collect();
    for (map, rows, status, words) in [
        ("...", "0,0,2,0\n2,0,0,0", "unreachable", "cannot get past each other"),
        (".#.", "0,0,2,0", "unreachable", "even alone"),
        (&corridor, &reversal, "gave_up", "There may still be one"),
    ] {
        let (folder, command) = (folder_with(map, rows), "plan rows.csv --map map.txt --seconds 0.3 -o plan.gif");
        let ran = folder.run(&format!("{command} --json"), "");
        assert_eq!((ran.code, &ran.json()["status"], &ran.json()["paths"]), (1, &json!(status), &json!([])));
        assert!(folder.run(command, "").out.contains(words) && !folder.path().join("plan.gif").exists());
    }
}

#[test]
fn bad_rows_are_refused_with_their_lines() {
    for (rows, flags, cause) in [
        ("x,y,to x,to y\n0,0,1,0\n0,1,1,1\n0,0,2,1", "", "rows.csv: lines 2 and 4: two agents have the start (0,0)"),
        ("0,0,1,1\n1,0,1,1", "", "rows.csv: lines 1 and 2: two agents have the goal (1,1)"),
        ("0,0,1,1\n1,0,2,0", "", "rows.csv: line 2: the goal (2,0) is inside a wall"),
        ("7,0,1,1", "", "rows.csv: line 1: the start (7,0) is outside"),
        ("0,0,1,1", "--agents 2", "it has 1 row, and the plan needs 2"),
        ("0,0,1,1", "--seconds 0", "a number of seconds above 0"),
        ("0,0,1,1", "-o plan.png", "animated GIF"),
    ] {
        let ran = folder_with("..#\n...", rows).run(&format!("plan rows.csv --map map.txt {flags}"), "");
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn a_plan_keeps_to_the_files_terrain_and_moves() {
    let tiles = r#""format":"mazewright-maze","version":1,"shape":"tiles","start":[0,0],"goals":[[2,0]]"#;
    let dear = r#""width":4,"height":3,"moves":"4","rows":["....",".##.","...."],"costs":[[1,0,9],[2,0,9]]"#;
    let eight_way = r#""width":3,"height":2,"moves":"8","rows":["...","..."]"#;
    for (map, row, flags, ticks) in [
        (format!("{{{tiles},{dear}}}"), "0,0,3,0", "", 7),
        (format!("{{{tiles},{eight_way}}}"), "0,0,2,1", "", 2),
        (format!("{{{tiles},{eight_way}}}"), "0,0,2,1", "--moves 4", 3),
        ("type octile\nheight 2\nwidth 3\nmap\n...\n...".into(), "0,0,2,1", "", 3),
    ] {
        let ran = folder_with(&map, row).run(&format!("plan rows.csv --map map.txt --json {flags}"), "").ok();
        assert_eq!(
            (&ran.json()["makespan"], &ran.json()["sum_of_costs"], &*ran.err),
            (&json!(ticks), &json!(ticks), "")
        );
    }
}
