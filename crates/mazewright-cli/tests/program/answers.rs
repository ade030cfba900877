//! Answers that are easy to get wrong: other shapes, other units, and goals that cannot be stood on.

use mazewright::{Level, Point};
use serde_json::{Value, json};

use crate::run::{Folder, run};

fn points(list: &Value) -> Vec<Point> {
    let pairs: Vec<(u32, u32)> = serde_json::from_value(list.clone()).unwrap();
    pairs.into_iter().map(Point::from).collect()
}

#[test]
fn waypoints_on_hexagons_are_the_real_turns() {
    for seed in 0..5 {
        let text = run(&format!("generate --shape hex --size 9 --seed {seed}"), "").ok().out;
        let level: Level = text.parse().unwrap();
        let side = |from, to| level.maze().unwrap().passages(from).find(|&(_, next)| next == to).unwrap().0;
        let report = run("solve - --waypoints --json", &text).ok().json();
        let path = points(&report["path"]);
        let mut turns = vec![path[0]];
        for three in path.windows(3) {
            if side(three[0], three[1]) != side(three[1], three[2]) {
                turns.push(three[1]);
            }
        }
        turns.push(path[path.len() - 1]);
        assert_eq!(points(&report["waypoints"]), turns);
    }
}

#[test]
fn nearest_takes_a_goal_in_a_wall() {
    let ran = run("solve - --to 4,0 --nearest --json", "S...#.\n....#.");
    let report = ran.json();
    assert_eq!(ran.code, 1);
    assert_eq!(report["status"], "partial");
    assert_eq!(report["steps"], 3);
    assert_eq!(report["path"][3], json!([3, 0]));
    assert_eq!(report["reason"], "the start's region has 8 tiles, and comes closest to the goal (4,0) at (3,0)");
}

#[test]
fn nearest_measures_what_its_help_says() {
    // (2,2) is nearer as the crow flies.
    let report = run("solve - --from 3,2 --to 0,0 --nearest --json", "###.\n###.\n##..").json();
    assert_eq!(points(&report["path"]).last(), Some(&Point::new(3, 0)));
    let help = run("solve --help", "").ok().out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(help.contains("by the length of a walk with nothing in the way"));
}

#[test]
fn the_goal_is_the_one_that_was_reached() {
    // The goal behind the wall lies nearer, but only the other is within three moves.
    let report = run("solve - --within 3 --json", "S..G\n####\nG###").ok().json();
    assert_eq!(report["steps"], 0);
    assert_eq!(report["goal"], json!([3, 0]));
}

#[test]
fn any_tile_of_a_large_unit_is_within_reach() {
    for start in ["0,0", "5,0"] {
        let arguments = format!("solve - --from {start} --to 3,0 --unit-size 2 --within 1 --json");
        assert_eq!(run(&arguments, "...#...\n...#...").ok().json()["status"], "found");
    }
}

#[test]
fn jump_point_search_takes_even_costs_and_no_others() {
    let folder = Folder::new();
    folder.write("even.txt", "~~~\n~#~");
    folder.write("uneven.txt", "~.~\n~#~");
    let solve = |map| folder.run(&format!("solve {map} --cost ~=2 --from 0,1 --to 2,1 -a jps --json"), "");
    let batch = |map| folder.run(&format!("batch - --map {map} --cost ~=2 -a jps --json"), "0,1,2,1");
    assert_eq!(solve("even.txt").ok().json()["cost"], 8.0);
    assert_eq!(batch("even.txt").ok().json()["results"][0]["cost"], 8.0);
    for refused in [solve("uneven.txt"), batch("uneven.txt")] {
        assert!(refused.code == 2 && refused.err.contains("astar or auto (--algorithm)"), "{}", refused.err);
    }
}

#[test]
fn a_maze_of_cells_is_spoken_of_in_cells() {
    let folder = Folder::new();
    folder.run("generate --size 5x4 --seed 1 -o cells.json", "").ok();
    let outside = "(50,50) is outside the 5x4 map";
    for flags in ["", "--flee"] {
        let refused = folder.run(&format!("field cells.json --to 50,50 {flags}"), "");
        assert!(refused.code == 2 && refused.err.contains(outside), "{}", refused.err);
    }
    let queries = "0,0,1,1\n50,50,0,0\n0,0,50,50";
    let report = folder.run("batch - --map cells.json --json", queries).json();
    assert_eq!(report["results"][1]["reason"], format!("the start {outside}"));
    assert_eq!(report["results"][2]["reason"], format!("the goal {outside}"));
    assert!(folder.run("batch - --map cells.json", queries).err.contains(&format!("line 3: the goal {outside}")));
}

#[test]
fn book_advises_only_its_own_flags() {
    let folder = Folder::new();
    let weights = format!("{0}{1}{0}\n", "#".repeat(40), " ".repeat(300)).repeat(60);
    folder.write("dumbbell.txt", weights + &"#".repeat(380));
    folder.write("hairline.txt", format!("#{}\n", " ".repeat(400)).repeat(400));
    folder.write("islands.txt", "## ##\n## ##");
    folder.write("blank.txt", "000");
    folder.write("block.txt", "##\n##");
    let help = run("book --help", "").ok().out;
    for (flags, advice) in [
        ("--mask dumbbell.txt", "thicker lines (--mask)"),
        ("--mask hairline.txt", "thicker lines (--mask)"),
        ("--mask islands.txt", "(--mask)"),
        ("--mask blank.txt", "draw the shape"),
        ("--mask block.txt --shape circle", "(--shape)"),
        ("--count 0", "(--count)"),
        ("--difficulty hard..easy", "(--difficulty)"),
        ("--font block.txt", "(--font)"),
    ] {
        let ran = folder.run(&format!("book -o book.pdf --seed 1 {flags}"), "");
        assert!(ran.code == 2 && ran.err.contains(advice), "{flags}: {}", ran.err);
        for flag in ran.err.split([' ', '(', ')', ',']).filter(|word| word.starts_with("--")) {
            assert!(help.contains(flag), "{flags} advises {flag}");
        }
    }
}
