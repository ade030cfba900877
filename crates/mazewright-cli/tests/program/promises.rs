//! What every later release must keep. The snapshots and the samples may gain entries, and must never lose or change
//! one.

use std::fmt::Write;
use std::path::Path;

use mazewright::{Algorithm, Level, OutputFormat, Writer};
use serde_json::json;

use crate::run::{Folder, run};

fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/samples").join(name)).unwrap()
}

/// FNV-1a, which is the same everywhere.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

#[test]
fn seeds() {
    let mut settings =
        vec!["--count 3 --start-index 2 --size 3".to_owned(), "--count 2 --start-index 9 --size 20".to_owned()];
    for algorithm in Algorithm::ALL {
        settings.extend(["9x7", "130x40 --ends border"].map(|size| format!("--algorithm {algorithm} --size {size}")));
    }
    for algorithm in ["backtracker", "kruskal", "prim", "wilson", "aldous-broder", "hunt-and-kill", "growing-tree"] {
        let others = ["--shape hex --braid 0.5", "--shape triangle --ends farthest", "--shape circle", "--mask -"];
        settings.extend(others.map(|other| format!("--algorithm {algorithm} --size 12 {other}")));
    }
    let others = ["patrol --json", "play --json", "play --json --level 10"].map(String::from);
    let mut pinned = String::new();
    for command in settings.iter().map(|settings| format!("generate --json {settings}")).chain(others) {
        let hashes =
            [1, u64::MAX].map(|seed| hash(&run(&format!("{command} --seed {seed}"), " # \n###\n## ").ok().out));
        writeln!(pinned, "{:016x} {:016x} {command}", hashes[0], hashes[1]).unwrap();
    }
    insta::assert_snapshot!(pinned);
}

/// Generators work in bands, words and padded rows, which a small maze does not fill.
#[test]
fn large_seeds() {
    let mut settings = Vec::new();
    for algorithm in Algorithm::ALL {
        settings.extend(["400x400", "127x90"].map(|size| format!("--algorithm {algorithm} --size {size}")));
    }
    for shape in ["hex", "triangle", "circle"] {
        settings.push(format!("--algorithm kruskal --size 400x400 --shape {shape} --braid 0.3 --ends farthest"));
    }
    settings.push("--algorithm kruskal --size 1500x700".into());
    settings.push("--algorithm eller --size 4200x9".into());
    settings.push("--algorithm caves --size 90x60 --solution".into());
    let mut pinned = String::new();
    for settings in settings {
        let maze = run(&format!("generate --json --seed 1 {settings}"), "").ok().out;
        writeln!(pinned, "{:016x} {settings}", hash(&maze)).unwrap();
    }
    insta::assert_snapshot!(pinned);
}

#[test]
fn puzzle_seeds() {
    let mut pinned = String::new();
    for settings in [
        "--difficulty 1",
        "--difficulty 9 --size 30x40 --algorithm wilson",
        "--difficulty 5 --shape hex --mask hexagon",
        "--difficulty 5 --shape triangle --ends border",
        "--difficulty 7 --shape circle",
        "--difficulty 4 --weave 0.6 --mask -",
        "--difficulty 4 --mask word:Maze",
        "--size 40x30 --weave 0.3 --braid 0.2",
    ] {
        let hashes = [1, u64::MAX]
            .map(|seed| hash(&run(&format!("generate --json {settings} --seed {seed}"), " # \n###\n## ").ok().out));
        writeln!(pinned, "{:016x} {:016x} {settings}", hashes[0], hashes[1]).unwrap();
    }
    insta::assert_snapshot!(pinned);
}

#[test]
fn mixed_means_the_same_shapes_for_ever() {
    let folder = Folder::new();
    folder.write("mask.txt", "###\n###");
    for (flags, shapes) in [("", "square,hex,triangle,circle"), ("--mask mask.txt", "square,hex,triangle")] {
        let [mixed, listed] = ["mixed", shapes].map(|shapes| {
            folder
                .run(&format!("book -o book.pdf --seed 1 --count 6 --difficulty 1 --shape {shapes} {flags}"), "")
                .ok();
            folder.read("book.pdf")
        });
        assert!(mixed == listed, "mixed is not {shapes}");
    }
}

#[test]
fn flags() {
    let help = run("", "").ok().out;
    let mut flags = String::new();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for command in
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).filter(|name| !["", "help"].contains(name))
    {
        let help = run(&format!("{command} -h"), "").ok().out;
        assert!(help.contains(&format!("mazewright {command}")) && help.contains("Examples:"));
        let (options, _) = help.split_once("Examples:").unwrap();
        let usages = options.lines().map(str::trim_start).filter(|line| line.starts_with('-') && line.contains("--"));
        writeln!(
            flags,
            "{command}: {}",
            usages.map(|line| line.split("  ").next().unwrap()).collect::<Vec<_>>().join("; ")
        )
        .unwrap();
        for values in options.split("[possible values:").skip(1).map(|rest| rest.split(']').next().unwrap()) {
            writeln!(flags, "  one of {}", values.split_whitespace().collect::<Vec<_>>().join(" ")).unwrap();
        }
    }
    assert!(
        run("--version", "").ok().out.starts_with("mazewright ")
            && run("completions bash", "").ok().out.contains("--unit-size")
    );
    insta::assert_snapshot!(flags);
}

#[test]
fn json_keys() {
    let folder = Folder::new();
    let mut keys = String::new();
    folder.write("maze.txt", "S.G");
    folder.write("walled.txt", "S#G");
    folder.write("queries.csv", "0,0,2,0,2");
    folder.write("replay.json", sample("replay-v1.json"));
    std::fs::create_dir(folder.path().join("answers")).unwrap();
    folder.write("answers/ada.txt", "2E");
    for command in [
        "solve maze.txt --waypoints",
        "solve walled.txt",
        "batch queries.csv --map maze.txt",
        "plan queries.csv --map maze.txt",
        "inspect maze.txt",
        "check maze.txt EE",
        "field maze.txt",
        "field maze.txt --from 0,0",
        "generate --solution",
        "patrol",
        "play",
        "play --scores",
        "replay replay.json",
        "watch",
        "solve maze.txt -a greedy",
        "check maze.txt 0,0 --visits bfs",
        "check maze.txt answers",
    ] {
        let names = |value: &serde_json::Value| {
            value.as_object().map(|object| object.keys().cloned().collect::<Vec<_>>().join(" "))
        };
        let report = folder.run(&format!("{command} --json"), "").json();
        writeln!(keys, "{command}: {}", names(&report).unwrap()).unwrap();
        for (key, inner) in
            report.as_object().unwrap().iter().filter_map(|(key, list)| Some((key, names(list.get(0)?)?)))
        {
            writeln!(keys, "  {key}: {inner}").unwrap();
        }
    }
    insta::assert_snapshot!(keys);
}

#[test]
fn json_keys_keep_their_order() {
    let folder = Folder::new();
    folder.write("maze.txt", "S.G");
    folder.write("scores.json", sample("scores-v1.json"));
    for (command, text) in [
        ("solve maze.txt", r#"{"status":"found","steps":2,"cost":2.0,"path":[[0,0],[1,0],[2,0]],"start":[0,0],"#),
        ("field maze.txt", r#"{"costs":[[2.0,1.0,0.0]],"height":1,"sources":[[2,0]],"width":3,"warnings":[]}"#),
        ("check maze.txt EE", r#"{"best_cost":2.0,"cost":2.0,"legal":true,"reason":null,"shortest":true,"steps":2,"#),
        ("play --scores", r#"{"level":1,"score":90,"seed":7}"#),
    ] {
        let out = folder.run(&format!("{command} --json"), "").ok().out;
        assert!(out.contains(text), "{command}: {out}");
    }
}

#[test]
fn stored_mazes_open_whole() {
    for line in sample("mazes-v1.jsonl").lines() {
        let level: Level = line.parse().unwrap();
        let mut again = Vec::new();
        Writer::new(OutputFormat::Json).write(&level, &mut again).unwrap();
        assert_eq!(String::from_utf8(again).unwrap().trim_end(), line);
    }
}

#[test]
fn stored_replays_end_as_they_did() {
    for name in ["replay-v1.json", "replay-own-map-v1.json"] {
        let stored: serde_json::Value = serde_json::from_str(&sample(name)).unwrap();
        let report = run("replay - --json", &sample(name)).ok().json();
        assert!(["outcome", "ticks", "score"].iter().all(|&key| report[key] == stored[key]) && report["score"] != 0);
    }
}

#[test]
fn stored_scores_open_and_damaged_ones_are_set_aside() {
    let folder = Folder::new();
    folder.write("scores.json", sample("scores-v1.json"));
    assert_eq!(
        folder.run("play --scores --json", "").ok().json()["scores"][1],
        json!({ "score": 90, "level": 1, "seed": 7 })
    );

    let newer = sample("scores-v1.json").replace("\"version\": 1", "\"version\": 2");
    folder.write("scores.json", &newer);
    assert_eq!((folder.run("play --scores", "").code, folder.read("scores.json")), (2, newer.into_bytes()));
    for (number, damage) in [(1, "{\"form"), (2, "")] {
        folder.write("scores.json", damage);
        assert!(folder.run("play --scores", "").ok().err.contains("damaged"));
        assert_eq!(folder.read(&format!("scores.damaged-{number}.json")), damage.as_bytes());
    }
}
