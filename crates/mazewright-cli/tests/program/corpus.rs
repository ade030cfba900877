//! Other people's files, in the folder that `MAZEWRIGHT_CORPUS` names.

use std::path::PathBuf;

use crate::run::{Folder, Ran};

fn corpus() -> PathBuf {
    std::env::var_os("MAZEWRIGHT_CORPUS").expect("MAZEWRIGHT_CORPUS names the corpus").into()
}

fn has_steps(ran: &Ran, steps: &str) -> bool {
    let found = ran.json()["steps"].as_u64().unwrap();
    match steps.strip_prefix(">=") {
        Some(least) => found >= least.parse().unwrap(),
        None => found.to_string() == steps,
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_known_answer_holds() {
    let table = std::fs::read_to_string(corpus().join("answers.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [file, ends, flags, expect, steps] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        for given in [flags, ""] {
            let path = corpus().join(file);
            let arguments = ["solve", "--json", path.to_str().unwrap()]
                .into_iter()
                .chain(ends.split_whitespace())
                .chain(given.split_whitespace());
            let ran = Folder::new().run_with(arguments, "");
            let holds = match (ran.code, expect) {
                (2, "refused" | "found-or-refused") | (1, "unreachable") => true,
                (2, _) => given != flags && ran.err.contains(flags.split(' ').next().unwrap()),
                (0, "found" | "found-or-refused") => has_steps(&ran, steps),
                _ => false,
            };
            assert!(holds, "{row}: exit {} {}", ran.code, ran.err);
        }
    }
}

/// Runs each row of a table of files that were once misread. Only an error counts as being told.
fn assert_rows_hold(table: &str) {
    let table = corpus().join(table);
    let mut failures = Vec::new();
    for row in std::fs::read_to_string(&table).unwrap().lines().skip(1) {
        let [file, flags, expect, steps, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let path = table.with_file_name(file);
        let arguments = ["solve", "--json", path.to_str().unwrap()].into_iter().chain(flags.split_whitespace());
        let ran = Folder::new().run_with(arguments, "");
        let is_found = ran.code == 0 && !steps.is_empty() && has_steps(&ran, steps);
        let holds = match expect {
            "found" => is_found,
            "unreachable" => ran.code == 1,
            "refused" | "told" => ran.code == 2,
            "found-or-refused" | "found-or-told" => is_found || ran.code == 2,
            "unreachable-or-refused" => ran.code != 0,
            _ => panic!("{row}"),
        };
        if !holds {
            failures.push(format!("{row}: exit {} {:.200} {}", ran.code, ran.out, ran.err));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_that_is_wanted_is_read_or_explained() {
    assert_rows_hold("wanted.tsv");
}

#[test]
#[ignore = "needs the corpus"]
fn no_file_that_was_misread_gets_a_wrong_answer() {
    assert_rows_hold("misread/answers.tsv");
}

#[test]
#[ignore = "needs the corpus"]
fn hexagonal_maps_have_their_lengths() {
    for (name, lengths) in [
        ("hexagonal-mini", [29, 28]),
        ("finite_pointy_top_even", [13, 14]),
        ("finite_flat_top_odd", [29, 28]),
        ("finite_flat_top_even", [30, 31]),
    ] {
        let folder = Folder::new();
        folder.write("map.tmx", std::fs::read(corpus().join(format!("tiled/{name}.tmx"))).unwrap());
        let map = folder.run("inspect map.tmx --json", "").ok().json();
        let [right, bottom] = ["width", "height"].map(|key| map[key].as_u64().unwrap() - 1);
        // Most of them lack their tileset, which might have said that some tiles block.
        let no_wall = |doubt: &serde_json::Value| {
            let answers = [0, 1].map(|place| doubt["assumptions"][place].as_str().unwrap().to_owned());
            format!("--assume={}", answers.iter().find(|answer| !answer.ends_with("=wall")).unwrap())
        };
        let unblocked: Vec<_> = map["doubts"].as_array().unwrap().iter().map(no_wall).collect();
        let steps = [(0, right), (right, 0)].map(|(from, to)| {
            let solve = format!("solve map.tmx --json --from {from},0 --to {to},{bottom}");
            folder.run_with(solve.split(' ').chain(unblocked.iter().map(String::as_str)), "").ok().json()["steps"]
                .clone()
        });
        assert_eq!(steps, lengths, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_published_length_is_matched() {
    let files = corpus().join("movingai").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let scenarios: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "scen")).collect();
    assert!(!scenarios.is_empty());
    for (scenario, algorithm) in scenarios
        .iter()
        .flat_map(|scenario| ["astar", "jps", "index"].map(|algorithm| (scenario.to_str().unwrap(), algorithm)))
    {
        let report = Folder::new().run_with(["batch", scenario, "--json", "--algorithm", algorithm], "").json();
        // That scenario does not fit its map: 7 rows have an end in a wall, and 55 lengths are less than any legal
        // route's. Line 186, for one, needs the corner of the `@` at (102,298) to be cut.
        let is_misfit = scenario.contains("battleground");
        let invalid = if is_misfit { 7 } else { 0 };
        let too_short = if is_misfit { 55 } else { 0 };
        let is_too_short = |row: &&serde_json::Value| {
            row["cost"].as_f64().zip(row["expected"].as_f64()).is_some_and(|(cost, expected)| expected < cost - 0.01)
        };
        let results = report["results"].as_array().unwrap();
        assert_eq!(results.iter().filter(is_too_short).count(), too_short);
        let counts = ["invalid", "mismatched", "matched"].map(|key| report[key].as_u64().unwrap() as usize);
        assert_eq!(counts, [invalid, too_short, results.len() - invalid - too_short], "{scenario} by {algorithm}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_cost_on_terrain_is_matched() {
    for (map, moves) in ["terrain512", "terrain1024"].into_iter().flat_map(|map| [(map, "4"), (map, "8")]) {
        let [queries, map] =
            [format!("{map}-{moves}.csv"), format!("{map}.txt")].map(|name| corpus().join("terrain").join(name));
        let arguments = [
            "batch",
            queries.to_str().unwrap(),
            "--map",
            map.to_str().unwrap(),
            "--cost",
            "digits",
            "--moves",
            moves,
            "--json",
        ];
        let report = Folder::new().run_with(arguments, "").ok().json();
        assert_eq!((&report["matched"], &report["index"]), (&200.into(), &"overlay".into()));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn pictures_of_square_mazes_give_their_cells() {
    for (file, side, loops) in [
        ("photos/angled-on-table.jpg", 20, 0),
        ("photos/screen.png", 20, 0),
        ("photos/book-thin-walls.jpg", 35, 1),
        ("faults/pictures/white-maze-dark-page.png", 20, 0),
    ] {
        let path = corpus().join(file);
        let report = Folder::new().run_with(["inspect", "--json", path.to_str().unwrap()], "").ok().json();
        let measures = ["width", "height", "components", "loops"].map(|key| report[key].as_u64().unwrap());
        assert_eq!(measures, [side, side, 1, loops], "{file}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_masks_of_the_corpus_are_filled() {
    let masks = corpus().join("faults/masks");
    for (name, note, percent) in [
        ("disc.svg", "", 76..81),
        ("fenced.txt", "", 67..68),
        ("heart-credit.png", "dropped", 55..68),
        ("heart-outline.png", "filled", 55..68),
        ("word.png", "joined", 50..66),
        ("yellow-star.png", "", 28..36),
    ] {
        let folder = Folder::new();
        let made = folder
            .run_with(["generate", "--json", "--seed", "1", "--mask", masks.join(name).to_str().unwrap()], "")
            .ok();
        let report = folder.run("inspect - --json", &made.out).ok().json();
        let [open, width, height] = ["open", "width", "height"].map(|key| report[key].as_u64().unwrap());
        assert!(made.err.contains(note) && percent.contains(&(100 * open / (width * height))), "{name}: {report}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_thin_wall_is_not_cut_by_the_bright_rim_of_a_bold_one() {
    let path = corpus().join("photos/book-thin-walls.jpg");
    let report = Folder::new().run_with(["solve", "--json", path.to_str().unwrap()], "").ok().json();
    // Through the place where one meets the top wall, the way is under 4,600 pixels long.
    assert!(report["steps"].as_u64().unwrap() > 4700);
}
