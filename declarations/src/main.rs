//! Writes the C header and the C# declarations from the source of `mazewright-c`.
//!
//! `cargo run --manifest-path declarations/Cargo.toml`. With `-- --check` it fails if either is stale, and writes nothing.

mod csharp;

use std::error::Error;
use std::fs;
use std::path::Path;

use cbindgen::{Bindings, Builder, Config, DocumentationStyle, ExportConfig, Language, Style};

/// In the order of the header.
const MODULES: [&str; 12] =
    ["boundary", "values", "unit", "grid", "edits", "generate", "route", "range", "regions", "field", "sight", "crowd"];

const PREFACE: &str = "\
/* Mazewright: routes, fields, sight and crowds on a grid. MIT or Apache-2.0.
 *
 * Every call but a _free and mw_last_error returns MW_OK, which is 0, or another status. mw_last_error then has a sentence.
 * A _new sets its handle to null if it fails, and a _free takes null.
 * A call that gives a list takes a buffer and its capacity, and always writes the count. To learn the count, pass null and 0.
 * The library keeps no pointer that it is given.
 * Any thread may use any handle, but none while it is being freed. Each handle says which calls run at the same time.
 *
 * This file is generated from crates/mazewright-c/src. Do not edit it.
 */";

fn parse(root: &Path) -> Result<Bindings, Box<dyn Error>> {
    let config = Config {
        language: Language::C,
        header: Some(PREFACE.into()),
        include_guard: Some("MAZEWRIGHT_H".into()),
        no_includes: true,
        sys_includes: ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into(),
        cpp_compat: true,
        usize_is_size_t: true,
        style: Style::Both,
        documentation_style: DocumentationStyle::Doxy,
        line_length: 120,
        export: ExportConfig { exclude: vec!["NOWHERE".into()], ..ExportConfig::default() },
        ..Config::default()
    };
    let copies = tempfile::tempdir()?;
    let mut builder = Builder::new().with_config(config);
    for module in MODULES {
        let source = fs::read_to_string(root.join(format!("crates/mazewright-c/src/{module}.rs")))?;
        // cbindgen would give each use of these aliases a type of its own. To C they are plain pointers.
        let copy = copies.path().join(format!("{module}.rs"));
        fs::write(&copy, source.replace(": Out<", ": NonNull<").replace(": Changed<", ": NonNull<"))?;
        builder = builder.with_src(copy);
    }
    Ok(builder.generate()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let bindings = parse(&root)?;
    let mut header = Vec::new();
    bindings.write(&mut header);
    let only_checks = std::env::args().any(|argument| argument == "--check");
    for (path, text) in [
        ("crates/mazewright-c/include/mazewright.h", String::from_utf8(header)?),
        ("csharp/Mazewright/Native.g.cs", csharp::declarations(&bindings)),
    ] {
        if !only_checks {
            fs::write(root.join(path), text)?;
        } else if fs::read_to_string(root.join(path))? != text {
            return Err(format!("{path} is stale: run `cargo run --manifest-path declarations/Cargo.toml`").into());
        }
    }
    Ok(())
}
