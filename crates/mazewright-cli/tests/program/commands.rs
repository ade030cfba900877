use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::run::{Folder, PROGRAM, run};

const WINDING: &str = "S#...\n.#.#.\n...#G\n";

#[test]
fn solve_reads_whatever_generate_writes() {
    let folder = Folder::new();
    for format in ["text", "plus", "box", "micromouse", "json", "tmj", "tmx", "png"] {
        folder.run(&format!("generate --size 7x5 --seed 3 --format {format} -o maze"), "").ok();
        assert_eq!(folder.run("solve maze --json", "").ok().json()["status"], "found", "{format}");
    }
    for extras in
        ["--shape hex", "--shape circle --ends border", "--algorithm caves", "--count 3", "--solution", "--size 1"]
    {
        run("solve -", &run(&format!("generate {extras}"), "").ok().out).ok();
    }
    folder.run("generate --size 2 -o maze.map", "").ok();
    folder.run("solve maze.map --from 1,1 --to 3,3", "").ok();
}

#[test]
fn a_drawn_seed_is_reported_and_gives_the_same_bytes() {
    let first = run("generate --braid 0.3 --ends farthest", "").ok();
    let again = run(&format!("generate --braid 0.3 --ends farthest --{}", first.err.replace(':', "")), "").ok();
    assert_eq!((again.out, again.err), (first.out, String::new()));
}

#[test]
fn solve_marks_the_route_or_says_why_there_is_none() {
    let found = run("solve - --algorithm backtrack", WINDING).ok();
    assert!(
        found.out.starts_with("S#ooo\no#o#o\nooo#G\n") && found.out.contains("10 steps") && !found.out.contains('\x1b')
    );
    let walled = run("solve - --algorithm backtrack", "S..#G\n...#.");
    assert_eq!(
        (walled.code, walled.out.as_str()),
        (1, "No way to exit: the start's region has 6 tiles, and comes closest to the goal (4,0) at (2,0).\n")
    );
}

#[test]
fn solve_reports_each_status_as_json() {
    for (flags, maze, code, status, steps, cost) in [
        ("--moves 8 --corners one", "S#\n.G", 0, "found", json!(1), json!(std::f64::consts::SQRT_2)),
        ("--cost digits", "S9G\n111", 0, "found", json!(4), json!(4.0)),
        ("--cost ~=200", "S~G", 0, "found", json!(2), json!(201.0)),
        ("--within 2", WINDING, 0, "found", json!(8), json!(8.0)),
        ("--from 0,0 --to 0,0", WINDING, 0, "found", json!(0), json!(0.0)),
        ("--nearest", "S..#G\n...#.", 1, "partial", json!(2), json!(2.0)),
        ("--algorithm bfs --budget 2", WINDING, 1, "gave_up", json!(null), json!(null)),
        ("--unit-size 2", "S....\n.....\n##.##\nG....\n.....", 1, "unreachable", json!(null), json!(null)),
    ] {
        let ran = run(&format!("solve - --json {flags}"), maze);
        let plain = run(&format!("solve - {flags}"), maze);
        let report = ran.json();
        assert_eq!(
            (ran.code, plain.code, &report["status"], &report["steps"], &report["cost"]),
            (code, code, &json!(status), &steps, &cost),
            "{flags}"
        );
    }
    assert_eq!(run("solve - --json --smooth", "S...\n....\n...G").json()["waypoints"], json!([[0, 0], [3, 2]]));
}

#[test]
fn bad_input_exits_with_the_cause_and_the_fix() {
    for (arguments, input, words) in [
        ("solve - --to 2,4", WINDING, &["5x3", "(4,2)"][..]),
        ("solve - --from 0,0", "#.\n.G", &["(0,0) is inside a wall"]),
        ("solve -", "S..", &["no goal", "--to"]),
        ("solve -", "0 1\n1 1", &["--wall"]),
        ("solve - --strict", "#####\n#S G\n#####", &["standard input: line 2"]),
        ("solve - --cost ~=0", "S~G", &["cost of 0"]),
        ("solve - --algorithm jps --cost digits", "S9G", &["terrain", "astar"]),
        ("solve - --order NNSW", WINDING, &["leaves out"]),
        ("solve -", "S\x1b[2JG", &["line 1"]),
        ("solve missing.txt", "", &["missing.txt", "check the name"]),
        ("generate --size 0", "", &["at least 1"]),
        ("generate --size 100000", "", &["2^30"]),
        ("generate --algorithm eller --shape hex", "", &["wilson"]),
        ("generate -o maze.doc", "", &["--format"]),
        ("batch -", "1,1,2,2", &["--map"]),
        ("play", "", &["needs a terminal"]),
        ("watch", "", &["needs a terminal"]),
        ("patrol", "", &["needs a terminal"]),
        ("patrol --to 2,2 --json", "", &["inside a wall"]),
        ("replay - --json", "{}", &["not a whole"]),
    ] {
        let ran = run(arguments, input);
        assert!(
            ran.code == 2 && ran.out.is_empty() && words.iter().all(|word| ran.err.contains(word)),
            "{arguments}: {}",
            ran.err
        );
        assert!(!ran.err.contains('\x1b'));
    }
}

#[test]
fn a_failure_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("set.jsonl", "precious");
    assert_eq!(folder.run("generate --size 2 --count 9 -o set.jsonl", "").code, 2);
    assert_eq!((folder.read("set.jsonl"), folder.path().read_dir().unwrap().count()), (b"precious".to_vec(), 1));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .args(["generate", "-a", "eller", "-s", "3000", "--seed", "1"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_bounded_when_streaming_and_refused_when_it_runs_out() {
    let limited = |arguments: &str| {
        Command::new("sh")
            .args(["-c", &format!("ulimit -v 120000; exec '{PROGRAM}' {arguments} >/dev/null")])
            .output()
            .unwrap()
    };
    assert!(limited("generate -a binary-tree -s 16000").status.success());
    let refused = limited("generate -s 16000");
    assert!(refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains("not enough memory"));
}

#[test]
fn batch_checks_a_scenario_and_goes_on_past_a_bad_row() {
    let folder = Folder::new();
    folder.write("room.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n..@\r\n...");
    let rows = "version 1.0\n0 maps/room.map 3 2 0 0 2 1 2.41\n0 maps/room.map 3 2 2 0 0 0 2\n";
    folder.write("good.scen", rows);
    folder.write("bad.scen", rows.replace("2.41", "2.5"));
    for algorithm in ["auto", "astar", "jps", "index"] {
        let report = folder.run(&format!("batch good.scen --json --threads 2 --algorithm {algorithm}"), "").ok().json();
        assert_eq!(
            ["queries", "matched", "mismatched", "invalid"].map(|key| report[key].clone()),
            [2, 1, 0, 1].map(|count| json!(count))
        );
        assert_eq!((&report["results"][0]["steps"], &report["results"][1]["status"]), (&json!(2), &json!("invalid")));
    }
    assert_eq!(folder.run("batch bad.scen", "").code, 1);
    assert_eq!(
        folder.run("batch - --map room.map --moves 4", "0,0,2,1\n").ok().out,
        "line,status,steps,cost,expected\n1,found,3,3,\n"
    );
}

#[test]
fn check_inspect_and_field() {
    let folder = Folder::new();
    folder.write("maze.txt", WINDING);
    assert!(
        folder
            .run("check maze.txt -", &folder.run("solve maze.txt --json", "").out)
            .ok()
            .out
            .contains("Legal and shortest")
    );
    let wrong = folder.run("check maze.txt SSEN --json", "");
    assert_eq!(
        (wrong.code, &wrong.json()["wrong_step"], &wrong.json()["wrong_position"]),
        (1, &json!(4), &json!([1, 1]))
    );
    let report = folder.run("inspect maze.txt --json", "").ok().json();
    assert_eq!(
        ["open", "loops", "dead_ends", "perfect", "walls"].map(|key| report[key].clone()),
        [json!(11), json!(0), json!(2), json!(true), json!("'#'")]
    );
    assert_eq!(run("field -", "G...G").ok().out, "0 1 2 1 0\n");
}

#[test]
fn the_patrol_is_the_classic_one() {
    let report = run("patrol --seed 1 --json", "").ok().json();
    let map = report["map"].as_array().unwrap();
    let route = report["route"].as_array().unwrap();
    assert_eq!((map.len(), &map[13], route.len() % 11), (15, &json!("#             #"), 0));
    let leg = route.len() / 11;
    let mut ends = [route[0].to_string(), route[leg - 1].to_string()];
    ends.sort();
    assert_eq!((ends, &route[leg - 1]), (["[1,1]".into(), "[13,13]".into()], &route[leg]));
}

#[test]
fn watch_writes_a_gif_of_every_algorithm() {
    let folder = Folder::new();
    let generators = mazewright::Algorithm::ALL.iter().map(|algorithm| algorithm.name());
    for name in generators.chain(mazewright::Solver::ALL.iter().map(|solver| solver.name())) {
        folder.run(&format!("watch --algorithm {name} --size 5 --seed 1 -o run.gif"), "").ok();
        let gif = folder.read("run.gif");
        assert!(gif::Decoder::new(&gif[..]).unwrap().into_iter().count() > 3, "{name}");
    }
}

#[test]
fn slides_have_words_and_a_chosen_size_and_speed() {
    let folder = Folder::new();
    folder.write("maze.txt", "S....\n.#.#.\n....G");
    let race = "watch maze.txt -a dfs -a astar:2 -a bidirectional -a greedy";
    folder.run(&format!("{race} --step 2 --numbers f -o step.svg"), "").ok();
    let svg = String::from_utf8(folder.read("step.svg")).unwrap();
    assert!(
        ["astar:2", "expanded 2 ", ">frontier<", ">G<", "step 2/"].iter().all(|words| svg.contains(words)),
        "{svg}"
    );
    folder.run(&format!("{race} --width 500 -o end.png"), "").ok();
    assert_eq!(image::load_from_memory(&folder.read("end.png")).unwrap().width(), 500);

    let report = folder.run(&format!("{race} --speed 4 --width 400 -o race.gif --json"), "").ok().json();
    let steps = report["runs"].as_array().unwrap().iter().map(|run| run["steps"].as_u64().unwrap()).max().unwrap();
    let gif = folder.read("race.gif");
    let delays: Vec<u16> = gif::Decoder::new(&gif[..]).unwrap().into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!(delays[..delays.len() - 1], vec![25; steps as usize]);

    assert!(folder.run(&format!("{race} --step 99 -o step.svg"), "").err.contains("from 0 to"));
    assert!(folder.run(&format!("{race} -a bfs -o five.gif"), "").err.contains("at most four"));
    assert_eq!(
        folder.run(&format!("{race} -a bfs --json"), "").ok().json()["runs"][4]["order"][1],
        serde_json::json!([0, 1])
    );
}

#[test]
fn a_folder_of_answers_is_marked_into_one_table() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path().join("class/eve")).unwrap();
    for (name, text) in [
        ("maze.txt", "S..\n.#.\n#.G"),
        ("ada.txt", "2E 2S"),
        ("bo.txt", "0,0 0,1 0,2 1,2 2,2"),
        ("cy.txt", "SN EESS"),
        ("di.txt", "=HYPERLINK(1)"),
        ("eve/answer.txt", "S**\n.#*\n#.G"),
        ("fay.txt", ""),
        ("gus.txt", "SS"),
        (".hidden", "EESS"),
    ] {
        folder.write(&format!("class/{name}"), text);
    }
    for _ in 0..2 {
        folder.run("check class/maze.txt class -o class/marks.csv", "").ok();
        let table = String::from_utf8(folder.read("class/marks.csv")).unwrap();
        let marks: Vec<&str> = table.lines().map(|row| row.split(',').nth(1).unwrap()).collect();
        assert_eq!(marks, ["mark", "shortest", "row_column", "legal", "unreadable", "shortest", "unreadable", "wrong"]);
    }
    assert!(folder.run("check class/maze.txt class -o class/ada.txt", "").err.contains("--force"));
    assert!(folder.run("check class/maze.txt class --to 1,1", "").err.contains("maze.txt"));
}

/// `.ci/run` installs the two tools and a Korean font.
#[test]
#[ignore = "needs qpdf, poppler and a Korean font"]
fn a_booklet_is_a_sound_pdf_whose_puzzles_can_be_solved_from_a_screenshot() {
    let folder = Folder::new();
    let title = "<b>&\"(\\ 미로";
    folder
        .run_with(["book", "-o", "b.pdf", "--count", "8", "--shape", "mixed", "--seed", "1", "--title", title], "")
        .ok();
    let tool = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        let output = Command::new(words[0]).args(&words[1..]).current_dir(folder.path()).output().unwrap();
        assert!(output.status.success(), "{line}");
        String::from_utf8(output.stdout).unwrap()
    };
    tool("qpdf --check b.pdf");
    let text = tool("pdftotext b.pdf -");
    let scores: Vec<u32> = text.lines().filter_map(|line| line.split_once("Score ")?.1.trim().parse().ok()).collect();
    assert!(text.contains(title) && text.matches("Puzzle 8").count() == 2 && scores.len() == 8 && scores.is_sorted());
    for page in 2..10 {
        let [colour, grey] = ["", "-gray "].map(|tone| {
            tool(&format!("pdftoppm -png {tone}-r 90 -f {page} -l {page} -singlefile b.pdf page"));
            folder.run("solve page.png --json", "").ok().json()["steps"].as_u64().unwrap()
        });
        assert!(colour > 300 && colour.abs_diff(grey) < 16, "page {page}: {colour} and {grey}");
    }
}

#[test]
fn long_work_is_announced_or_refused() {
    assert!(run("generate -a wilson -s 4001x1 --seed 1", "").ok().err.contains("kruskal"));
    assert_eq!(run("generate -a wilson -s 40x1 --seed 1", "").ok().err, "");
    let far = "--count 1 --start-index 1000000000000 --seed 1";
    assert!(run(&format!("generate -s 12 {far}"), "").err.contains("too many to check"));
    assert_eq!(run(&format!("generate -s 17 {far}"), "").ok().err, "");
    assert!(run("watch --size 1000000 --json", "").err.contains("four million"));
}

#[test]
fn a_picture_is_solved_in_pixels_and_otherwise_taken_as_its_cells() {
    let folder = Folder::new();
    let generate = "generate -s 9x7 --seed 3 --ends border";
    folder.run(&format!("{generate} -o maze.png --cell-pixels 20"), "").ok();
    assert_eq!(folder.run("solve maze.png --json", "").ok().json()["width"], 220);
    let as_text = folder.run(&format!("{generate} --format plus"), "").ok().out;
    assert_eq!(folder.run("convert maze.png --format plus", "").ok().out, as_text);
    let report = folder.run("inspect maze.png --from 90,50 -o seen.png --json", "").ok().json();
    assert_eq!((&report["width"], &report["start"]), (&9.into(), &serde_json::json!([3, 1])));
    assert!(folder.read("seen.png").starts_with(b"\x89PNG"));
    for command in ["watch maze.png --json", "play maze.png --json --seed 1"] {
        assert!(folder.run(command, "").ok().err.contains("9x7 cells"));
    }
    assert!(folder.run("solve maze.png --from 20,70", "").ok().err.contains("was moved"));
    assert_eq!(folder.run("inspect maze.png -o maze.png", "").code, 2);
    assert!(folder.run("convert maze.png --from 2,2 --to 3,3 --format text", "").ok().err.contains("no length"));
}
