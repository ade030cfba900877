//! Other people's files, in the folder that `MAZEWRIGHT_CORPUS` names.

use std::path::PathBuf;

use crate::run::Folder;

fn corpus() -> PathBuf {
    std::env::var_os("MAZEWRIGHT_CORPUS").expect("MAZEWRIGHT_CORPUS names the corpus").into()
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
            let found = || ran.json()["steps"].as_u64().unwrap();
            let holds = match (ran.code, expect) {
                (2, "refused" | "found-or-refused") | (1, "unreachable") => true,
                (2, _) => given != flags && ran.err.contains(flags.split(' ').next().unwrap()),
                (0, "found" | "found-or-refused") => match steps.strip_prefix(">=") {
                    Some(least) => found() >= least.parse().unwrap(),
                    None => found().to_string() == steps,
                },
                _ => false,
            };
            assert!(holds, "{row}: exit {} {}", ran.code, ran.err);
        }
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
        let report = Folder::new().run_with(["batch", scenario, "--json", "--algorithm", algorithm], "").ok().json();
        let invalid = if scenario.contains("battleground") { 7 } else { 0 };
        assert_eq!(
            (report["invalid"].as_u64(), report["matched"].as_u64().map(|matched| matched + invalid)),
            (Some(invalid), report["queries"].as_u64())
        );
    }
}
