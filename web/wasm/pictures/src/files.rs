//! Reading any file, and writing pictures.

use std::collections::BTreeMap;

use mazewright::{Ink, Level, OutputFormat, Point, Reading, Style, Writer};
use mazewright_app::read::{self, CostRule};
use mazewright_app::write;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{from_json, named, to_json};
use serde::{Deserialize, Serialize};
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
    tilesets: BTreeMap<String, String>,
}

pub(crate) fn reading(bytes: &[u8], options: &str) -> Result<Reading> {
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
        level,
        layers,
        properties,
        tile_ids,
    };
    let mut reader = known.reader().ends(options.start, options.goals);
    for (name, text) in &options.tilesets {
        reader = reader.tileset(name, text.as_bytes());
    }
    Ok(reader.read(bytes)?)
}

#[derive(Serialize)]
struct Account<'a> {
    maze: String,
    cells: Option<String>,
    format: &'static str,
    warnings: &'a [String],
    skipped: &'a [String],
}

/// Returns the JSON of an [`Account`].
#[wasm_bindgen]
pub fn read(bytes: &[u8], options: &str) -> Result<String> {
    let reading = reading(bytes, options)?;
    // The saved form has no place for a doubt, and a picture's must not be lost.
    if let Err(doubt) = reading.level().query()
        && doubt.shows_in_reading()
    {
        return Err(doubt.into());
    }
    to_json(&Account {
        maze: to_json(reading.level())?,
        cells: reading.cells().as_ref().map(to_json).transpose()?,
        format: reading.format().name(),
        warnings: reading.warnings(),
        skipped: reading.skipped(),
    })
}

#[wasm_bindgen]
pub fn draw_reading(bytes: &[u8], options: &str) -> Result<Vec<u8>> {
    let mut picture = Vec::new();
    Writer::new(OutputFormat::Png).write_reading(&reading(bytes, options)?, &mut picture)?;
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
