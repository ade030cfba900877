//! Kings, hexagons, joined edges, links, arrows, tiles to avoid, and ranges.

use serde_json::json;

use crate::run::{Folder, run};

const ROOM: &str = "S.....\n......\n......\n.....G\n";

#[test]
fn each_rule_gives_one_cost_in_every_command() {
    let folder = Folder::new();
    folder.write("room.txt", ROOM);
    folder.write("arrows.txt", "S<....\n.#....\n>>>>>v\n.....G\n");
    folder.write("costs.csv", "S,0.25,1,1,1,1\n9,9,9,9,9,1\n9,9,9,9,9,1\n9,9,9,9,9,G\n");
    folder.write("trip.csv", "0,0,5,3");
    for (map, flags, cost) in [
        ("room.txt", "--moves king", 5.0),
        ("room.txt", "--moves hex", 7.0),
        ("room.txt", "--wrap x", 4.0),
        ("room.txt", "--wrap y", 6.0),
        ("room.txt", "--wrap xy --moves king", 1.0),
        ("room.txt", "--wrap xy --moves hex", 1.0),
        ("room.txt", "--link 0,1:5,2", 3.0),
        ("room.txt", "--link 0,1:5,2:2 --link 0,1:5,2:9", 4.0),
        ("room.txt", "--link 5,2:0,1", 8.0),
        ("room.txt", "--link 0,1:5,2:0 --link 5,2:0,1:0", 2.0),
        ("room.txt", "--moves 8 --diagonal 1.5", 6.5),
        ("room.txt", "--diagonal 1", 5.0),
        ("room.txt", "--floors 2 --link 1,1,0:1,0,1:3", 10.0),
        ("room.txt", "--floors 2 --wrap y --link 0,1:0,0,1:0", 7.0),
        ("costs.csv", "--cost digits --scale 100", 7.25),
        ("costs.csv", "--scale auto --link 0,0:5,2:0.5", 1.5),
        ("arrows.txt", "--arrows --moves king --corners always", 7.0),
    ] {
        let report = |command: &str| folder.run(&format!("{command} {flags} --json"), "").ok().json();
        let solved = report(&format!("solve {map}"));
        assert_eq!(solved["cost"], cost, "{flags}");
        assert_eq!(report(&format!("field {map}"))["costs"][0][0], cost, "{flags}");
        assert_eq!(report(&format!("field {map} --from 0,0"))["costs"][3][5], cost, "{flags}");
        for method in ["auto", "astar", "index"] {
            assert_eq!(
                report(&format!("batch trip.csv --map {map} -a {method}"))["results"][0]["cost"],
                cost,
                "{flags}"
            );
        }
        folder.write("route.json", solved.to_string());
        assert_eq!(report(&format!("check {map} route.json"))["shortest"], true, "{flags}");

        // The file keeps the rules, so it needs no flag.
        folder.run(&format!("solve {map} {flags} -o kept.json"), "").ok();
        assert_eq!(folder.run("solve kept.json --json", "").ok().json()["cost"], cost, "{flags}");
        for name in ["out.txt", "out.svg", "out.png", "out.pdf"].into_iter().skip(usize::from(map == "costs.csv")) {
            folder.run(&format!("solve {map} {flags} -o {name}"), "").ok();
        }
    }
}

#[test]
fn a_range_lists_what_the_points_pay_for() {
    let report = run("field - --cost digits --from 0,0 --range 3 --json", "1119").ok().json();
    assert_eq!(report["reach"], json!([[0, 0, 0.0], [1, 0, 1.0], [2, 0, 2.0]]));
}

#[test]
fn avoided_positions_are_closed_on_tiles_and_on_cells() {
    assert_eq!(run("solve - --avoid 1,0 --json", "S.G\n...").ok().json()["steps"], 4);
    assert_eq!(run("solve - --avoid 1,0 --avoid 1,1", "S.G\n...").code, 1);
    let cells = "+--+--+--+\n|S     G |\n+  +--+  +\n|        |\n+--+--+--+";
    assert_eq!(run("solve - --avoid 1,0 --json", cells).ok().json()["steps"], 4);
}

#[test]
fn any_position_can_name_a_floor() {
    let (house, flags) = ("...\n...\n\n...\n...\n", "--floors 2 --link 2,0,0:2,0,1 --from 0,0,0 --to 0,0,1");
    let solved = run(&format!("solve - {flags} --avoid 1,0,1 --json"), house).ok().json();
    assert_eq!((&solved["steps"], &solved["goal"]), (&json!(7), &json!([0, 2])));
    let route = "0,0,0;1,0,0;2,0,0;2,0,1;1,2;0,0,1";
    assert_eq!(run(&format!("check - {route} {flags} --json"), house).ok().json()["shortest"], true);
    assert_eq!(run("field - --floors 2 --to 1,1,1", house).ok().out, ". . .\n. . .\n\n2 1 2\n1 0 1\n");
    assert!(run(&format!("solve - {flags}"), house).ok().out.starts_with("Soo\n...\n\nGoo\n...\n\nFound"));
}

#[test]
fn moves_written_as_letters_follow_the_geometry() {
    assert_eq!(run("check - WN --wrap xy --json", ROOM).ok().json()["shortest"], true);
    let on_hexagons = "check - south-east,south-east,south-east,EEEE --moves hex --json";
    assert_eq!(run(on_hexagons, ROOM).ok().json()["shortest"], true);
    assert!(run("check - EE --arrows", "S<G").out.contains("(2,0) is not where the one-way tile before it leads"));
}

#[test]
fn rules_that_do_not_suit_the_map_are_refused() {
    let cells = "+--+--+\n|S  G |\n+--+--+";
    for (command, map, cause) in [
        ("solve - --link 0,0:1,0", "S#G", "the link's end (1,0) is inside a wall"),
        ("field - --link 0,0:9,0", "S#G", "the link's end (9,0) is outside"),
        ("solve - --link 0,0:2,0:-1", "S#G", "a link is X,Y:X,Y"),
        ("solve - --link 0,0:2,0:0.5", "S#G", "must come to a whole number"),
        ("solve - --diagonal 1.414", "S.G", "a diagonal cannot cost 1.414"),
        ("solve - --floors 2 --to 0,0,2", "S.\n.G", "there is no floor 2"),
        ("solve - --floors 2 --to 0,1,0", "S.\n.G", "on floor 0, the position (0,1) is outside"),
        ("watch - --floors 2 --json", "S.\n.G", "this screen cannot show"),
        ("watch - --scale 10 --json", "S,1.5,G", "counts in whole costs"),
        ("solve - --avoid 7,7", "S.G", "the tile to avoid (7,7) is outside"),
        ("solve - --moves hex --wrap y", "S.G", "an even number of rows, and this map has 1"),
        ("field - --moves hex --wrap xy --from 0,0", "S.G", "an even number of rows"),
        ("check - EE --moves hex --wrap y", "S.G", "an even number of rows"),
        ("solve - --moves hex --smooth", "S.G", "smoothing needs square tiles"),
        ("solve - --wrap x", cells, "need a map of tiles"),
        ("solve - --arrows", cells, "arrows are for maps of symbols"),
        ("field - --from 1,0", "S#G", "the start (1,0) is inside a wall"),
        ("watch - --arrows --json", "S>G", "this screen cannot show"),
        ("play - --arrows --json", "S>G", "this screen cannot show"),
        ("patrol - --arrows --json", "S>G", "this screen cannot show"),
        ("generate -a dungeon --room-size 9..4", "", "no room is from 9 to 4"),
    ] {
        let ran = run(command, map);
        assert!(ran.code == 2 && ran.err.contains(cause), "{command}: {}", ran.err);
    }
    let folder = Folder::new();
    folder.write("trip.csv", "0,0,2,0");
    let ran = folder.run("batch trip.csv --map - -a jps --wrap x", "S.G");
    assert!(ran.code == 2 && ran.err.contains("joined edges"), "{}", ran.err);
}

#[test]
fn a_last_line_of_spaces_belongs_to_no_floor() {
    let solve = |text: &str| run("solve - --json --floors 2 --link 1,1,0:1,0,1", text).ok().json()["path"].clone();
    assert_eq!(solve("S.#\n..#\n\n#..\n#.G\n   \n"), solve("S.#\n..#\n\n#..\n#.G\n"));
}
