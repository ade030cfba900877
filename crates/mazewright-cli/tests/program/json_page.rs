//! The manual's reference of JSON keys.

use std::path::Path;

#[test]
fn the_page_names_every_promised_key_under_its_command() {
    let read = |path: &str| std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let page = read("../../docs/json.md");
    let snapshot = read("tests/program/snapshots/program__promises__json_keys.snap");
    let mut section = "";
    let mut prefix;
    let mut checked = 0;
    for line in snapshot.rsplit("---").next().unwrap().trim().lines() {
        let (label, keys) = line.split_once(": ").unwrap();
        // An indented line has the keys of the objects in one of the command's lists.
        if let Some(list) = label.strip_prefix("  ") {
            prefix = format!("{list}[].");
        } else {
            let command = label.split(' ').next().unwrap();
            section = page.split("\n## ").find(|section| section.lines().next() == Some(command)).expect(command);
            prefix = String::new();
        }
        for key in keys.split(' ') {
            // The commands share this key, so it is described once, before them.
            let section = if key == "warnings" { page.split("\n## ").next().unwrap() } else { section };
            assert!(section.contains(&format!("\n| `{prefix}{key}` |")), "{label}: no row for {key}");
            checked += 1;
        }
    }
    assert!(checked > 100);
}
