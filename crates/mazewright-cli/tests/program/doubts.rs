//! A file that can be read in two ways, and conversions that would lose something.

use crate::run::{Folder, run};

const ROCKS: &str = "So.G\n.o..\n....\n";

#[test]
fn every_command_asks_and_an_assumption_settles_it() {
    let folder = Folder::new();
    folder.write("map.txt", ROCKS);
    folder.write("trips.csv", "0,0,3,0\n");
    for command in [
        "solve map.txt",
        "convert map.txt --format json",
        "field map.txt",
        "check map.txt SSEEENN",
        "batch trips.csv --map map.txt",
        "plan trips.csv --map map.txt",
        "watch map.txt --json",
        "patrol map.txt --json",
        "play map.txt --json",
    ] {
        let asked = folder.run(command, "");
        assert!(
            asked.code == 2 && asked.out.is_empty() && asked.err.contains("floor or wall"),
            "{command}: {}",
            asked.err
        );
        folder.run(&format!("{command} --assume o=wall"), "").ok();
    }
    let doubts = &folder.run("inspect map.txt --json", "").ok().json()["doubts"];
    assert_eq!(doubts[0]["assumptions"], serde_json::json!(["o=floor", "o=wall"]));
}

#[test]
fn an_answer_that_holds_either_way_is_given_and_drawn() {
    let folder = Folder::new();
    folder.write("map.txt", ROCKS);
    let report = folder.run("solve map.txt --from 2,2 --link 2,2:2,0 --json -o route.svg", "").ok().json();
    assert_eq!(report["steps"], 2);
}

#[test]
fn a_conversion_keeps_the_answer_or_is_refused() {
    let eight_way = "S...\n..5G\n\ncosts: digits\nmoves allowed: 8\n";
    let cost = |text: &str| run("solve - --json", text).ok().json()["cost"].clone();
    for format in ["text", "json"] {
        assert_eq!(cost(&run(&format!("convert - --format {format}"), eight_way).ok().out), cost(eight_way));
    }
    assert!(run("convert - --format movingai", "S..\n..G\n").err.contains("--moves"));
    run("convert - --format movingai --moves 8", "S..\n..G\n").ok();
    assert!(run("solve - --format movingai", "S.G\n").err.contains("no place for a route"));

    let several = run("generate --size 3 --seed 1 --count 3 --json", "").ok().out;
    assert!(run("convert - --format json", &several).err.contains("several mazes"));
    run("convert - --format json", several.lines().next().unwrap()).ok();
}

#[test]
fn a_smoothed_route_asks_only_where_its_lines_depend_on_the_reading() {
    let in_the_way = "S...\n..o.\n...G";
    run("solve -", in_the_way).ok();
    let asked = run("solve - --smooth", in_the_way);
    assert!(asked.code == 2 && asked.err.contains("floor or wall"), "{}", asked.err);
    run("solve - --smooth", "S..o\n.#..\n...G").ok();
}

#[test]
fn a_picture_takes_a_crop_and_strokes() {
    let folder = Folder::new();
    folder.run("generate -s 6 --seed 1 --ends border --cell-pixels 20 -o page.png", "").ok();
    let solve = |flags: &str| folder.run(&format!("solve page.png --json {flags}"), "");
    let path = solve("").ok().json()["path"].clone();
    assert_eq!(solve("--crop 5,5,999,999").ok().json()["path"], path);
    assert_eq!(solve("--stroke wall=20,90,140,90").code, 1);
    let shortcut = solve("--stroke wall=20,90,140,90 --stroke floor:5=30,30,130,30,130,130").ok().json();
    assert_eq!(shortcut["steps"], 200);
    for (flags, cause) in [
        ("--crop 5,5,9", "two opposite corners"),
        ("--stroke door=1,1", "wall or floor"),
        ("--stroke wall:0=1,1", "wall or floor"),
        ("--stroke wall=1,900", "off the picture"),
    ] {
        let refused = solve(flags);
        assert!(refused.code == 2 && refused.err.contains(cause), "{flags}: {}", refused.err);
    }
}
