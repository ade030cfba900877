//! Reading any file, and writing pictures.

use js_sys::{Array, Object, Uint8Array};
use mazewright::{Level, OutputFormat, Point, Reading, Writer};
use mazewright_app::read::{self, CostRule};
use mazewright_app::write;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{Declared, from_json};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ReadOptions {
    start: Option<Point>,
    goals: Vec<Point>,
    digit_costs: bool,
    #[serde(flatten)]
    rest: Declared,
}

/// `tilesets` has the bytes of the files that a map refers to, by name.
pub(crate) fn reading(bytes: &[u8], options: &str, tilesets: &Object) -> Result<Reading> {
    let options: ReadOptions = from_json(options)?;
    let mut known: read::Options = options.rest.options()?;
    known.costs.extend(options.digit_costs.then_some(CostRule::Digits));
    let mut reader = known.reader().ends(options.start, options.goals);
    for entry in Object::entries(tilesets).iter() {
        let entry: Array = entry.unchecked_into();
        let (name, file) = (entry.get(0).as_string(), Uint8Array::unchecked_from_js(entry.get(1)));
        reader = reader.tileset(&name.unwrap_or_default(), &file.to_vec());
    }
    Ok(reader.read(bytes)?)
}

#[wasm_bindgen]
pub fn draw_reading(bytes: &[u8], options: &str, tilesets: &Object) -> Result<Vec<u8>> {
    let mut picture = Vec::new();
    Writer::new(OutputFormat::Png).write_reading(&reading(bytes, options, tilesets)?, &mut picture)?;
    Ok(picture)
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DrawOptions {
    path: Vec<Point>,
    #[serde(flatten)]
    rest: Declared,
}

/// `picture` is the file that the maze was read from, to draw on.
#[wasm_bindgen]
pub fn draw(saved: &str, picture: Option<Vec<u8>>, options: &str) -> Result<Vec<u8>> {
    let level: Level = from_json(saved)?;
    let options: DrawOptions = from_json(options)?;
    let looks: write::Options = options.rest.options()?;
    let writer = looks.writer(None).route(&options.path);
    let mut file = Vec::new();
    match picture {
        Some(picture) => writer.write_on_picture(&picture, &level, &mut file)?,
        None => writer.write(&level, &mut file)?,
    }
    Ok(file)
}
