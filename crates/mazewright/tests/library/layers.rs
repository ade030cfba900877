//! The library's folders are its layers, and its files import each other in no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A layer imports only from itself and from those before it.
const LAYERS: [&str; 9] = ["base", "store", "map", "generate", "navigate", "analysis", "draw", "formats", "publish"];

type Module = Vec<String>;

/// Each module of the library, with the whole path of every name that it imports from the library.
fn imports() -> BTreeMap<Module, Vec<Module>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        if file.extension().is_none_or(|kind| kind != "rs") || file.ends_with("lib.rs") || file.ends_with("manual.rs") {
            continue;
        }
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        let module: Module =
            name.iter().map(|part| part.to_str().unwrap().into()).filter(|part| part != "mod").collect();
        let paths = paths_in(&std::fs::read_to_string(&file).unwrap(), &module);
        modules.insert(module, paths);
    }
    modules
}

fn paths_in(source: &str, module: &Module) -> Vec<Module> {
    let code = source.split("#[cfg(test)]\nmod tests").next().unwrap();
    let code = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" ");
    let pattern = regex_lite::Regex::new(r"\b(crate|super|self)::((?:\w+::)*)(\w+|\{[^}]*\})").unwrap();
    let mut paths = Vec::new();
    for found in pattern.captures_iter(&code) {
        for name in found[3].split(['{', '}', ',']).map(str::trim).filter(|name| !name.is_empty()) {
            let mut path = module.clone();
            for part in [&found[1]].into_iter().chain(found[2].split_terminator("::")).chain([name]) {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    _ => path.push(part.into()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let rank = |path: &Module| LAYERS.iter().position(|&layer| layer == path[0]).expect("every file is in a layer");
    for (module, paths) in imports() {
        for path in paths {
            assert!(rank(&path) <= rank(&module), "{} imports {}", module.join("::"), path.join("::"));
        }
    }
}

/// A file may use what its own folder's `mod.rs` defines.
#[test]
fn files_import_each_other_in_no_circle() {
    let modules = imports();
    let home = |path: &Module| (1..=path.len()).rev().map(|end| path[..end].to_vec()).find(|m| modules.contains_key(m));
    let mut waiting: BTreeMap<&Module, BTreeSet<Module>> = BTreeMap::new();
    for (module, paths) in &modules {
        waiting.insert(module, paths.iter().filter_map(home).filter(|used| !module.starts_with(used)).collect());
    }
    while let Some(&free) =
        waiting.keys().find(|&module| waiting[module].iter().all(|used| !waiting.contains_key(used)))
    {
        waiting.remove(free);
    }
    assert!(waiting.is_empty(), "these are in a circle, or import one: {:?}", waiting.keys());
}
