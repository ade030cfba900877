//! Reading any file, and writing pictures.

use std::collections::BTreeMap;

use js_sys::{Array, Object, Uint8Array};
use mazewright::{Ink, Level, OutputFormat, Point, Reading, Style, Writer};
use mazewright_app::read::{self, CostRule};
use mazewright_app::write;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{from_json, named};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct ReadOptions {
    start: Option<Point>,
    goals: Vec<Point>,
    format: Option<String>,
    wall: Option<String>,
    floor: Option<String>,
    costs: BTreeMap<char, u8>,
    digit_costs: bool,
    arrows: bool,
    strict: bool,
    level: Option<String>,
    layers: Vec<String>,
    properties: Vec<String>,
    tile_ids: Vec<u32>,
    assume: Vec<String>,
}

/// `tilesets` has the bytes of the files that a map refers to, by name.
pub(crate) fn reading(bytes: &[u8], options: &str, tilesets: &Object) -> Result<Reading> {
    let options: ReadOptions = from_json(options)?;
    let mut costs: Vec<CostRule> =
        options.costs.into_iter().map(|(symbol, cost)| CostRule::Symbol(symbol, cost)).collect();
    if options.digit_costs {
        costs.push(CostRule::Digits);
    }
    let ReadOptions { wall, floor, arrows, strict, level, layers, properties, tile_ids, .. } = options;
    let known = read::Options {
        format: named(&options.format)?,
        wall,
        floor,
        strict,
        costs,
        arrows,
        assumptions: options.assume,
        level,
        layers,
        properties,
        tile_ids,
    };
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
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct DrawOptions {
    format: Option<String>,
    path: Vec<Point>,
    style: Option<String>,
    ink: Option<String>,
    heat: bool,
    cell_pixels: Option<u32>,
}

/// `picture` is the file that the maze was read from, to draw on.
#[wasm_bindgen]
pub fn draw(saved: &str, picture: Option<Vec<u8>>, options: &str) -> Result<Vec<u8>> {
    let level: Level = from_json(saved)?;
    let options: DrawOptions = from_json(options)?;
    let mut style: Style = named(&options.style)?.unwrap_or_default();
    if let Some(ink) = named::<Ink>(&options.ink)? {
        style = style.ink(ink);
    }
    let format = named(&options.format)?.unwrap_or(OutputFormat::Png);
    let looks = write::Options { format, heat: options.heat, cell_pixels: options.cell_pixels, style };
    let writer = looks.writer(None).route(&options.path);
    let mut file = Vec::new();
    match picture {
        Some(picture) => writer.write_on_picture(&picture, &level, &mut file)?,
        None => writer.write(&level, &mut file)?,
    }
    Ok(file)
}
