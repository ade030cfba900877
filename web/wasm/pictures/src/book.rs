//! PDF booklets.

use std::collections::BTreeMap;

use mazewright::Phrase;
use mazewright_app::book::{Length, Request, Section};
use mazewright_wasm_shared::making::Mask;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{from_json, named, seed};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::making::outline;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Options {
    sections: Vec<SectionOptions>,
    words: BTreeMap<String, String>,
    ink: Option<String>,
    paper: Option<String>,
    margin: Option<String>,
    gutter: Option<String>,
    bleed: Option<String>,
    cover: Option<bool>,
    title_page: bool,
    answers_per_page: Option<u32>,
    seed: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct SectionOptions {
    title: String,
    introduction: String,
    /// In their saved form.
    mazes: Vec<String>,
    count: Option<u32>,
    difficulty: Option<String>,
    shapes: Vec<String>,
    masks: Vec<Mask>,
    designed: bool,
    weave: f64,
    style: Option<String>,
    per_page: Option<u32>,
}

fn section(options: SectionOptions, warnings: &mut Vec<String>) -> Result<Section> {
    let usual = Section::default();
    let shapes = options.shapes.iter().map(|shape| Ok(shape.parse()?)).collect::<Result<Vec<_>>>()?;
    let masks = options.masks.iter().map(outline).collect::<Result<Vec<_>>>()?;
    warnings.extend(masks.iter().flat_map(|mask| mask.warnings().iter().cloned()));
    Ok(Section {
        mazes: options.mazes.iter().map(|saved| from_json(saved)).collect::<Result<_>>()?,
        count: options.count.unwrap_or(usual.count),
        difficulty: named(&options.difficulty)?.unwrap_or(usual.difficulty),
        shapes: if shapes.is_empty() { usual.shapes } else { shapes },
        masks,
        style: named(&options.style)?.unwrap_or(usual.style),
        per_page: options.per_page.unwrap_or(usual.per_page),
        title: options.title,
        introduction: options.introduction,
        designed: options.designed,
        weave: options.weave,
    })
}

#[wasm_bindgen(getter_with_clone)]
pub struct Edition {
    pub pdf: Vec<u8>,
    pub pages: usize,
    pub warnings: Vec<String>,
}

/// `progress` is called with the puzzles that are done, and with how many there are.
#[wasm_bindgen]
pub fn book(options: &str, font: Option<Vec<u8>>, progress: &js_sys::Function) -> Result<Edition> {
    let options: Options = from_json(options)?;
    let usual = Request::default();
    let mut warnings = Vec::new();
    let phrase = |(name, text): (String, String)| Ok((name.parse::<Phrase>()?, text));
    let request = Request {
        ink: named(&options.ink)?.unwrap_or(usual.ink),
        paper: named(&options.paper)?.unwrap_or(usual.paper),
        margin: named(&options.margin)?,
        gutter: named(&options.gutter)?,
        bleed: named::<Length>(&options.bleed)?.unwrap_or(usual.bleed),
        cover: options.cover.unwrap_or(usual.cover),
        title_page: options.title_page,
        answers_per_page: options.answers_per_page,
        seed: seed(&options.seed)?,
        sections: options.sections.into_iter().map(|options| section(options, &mut warnings)).collect::<Result<_>>()?,
        phrases: options.words.into_iter().map(phrase).collect::<Result<_>>()?,
        font,
    };
    // The TypeScript keeps whatever the user's callback throws.
    let edition = request.run(|done, total| drop(progress.call2(&JsValue::NULL, &done.into(), &total.into())))?;
    let mut pdf = Vec::new();
    edition.write(&mut pdf)?;
    Ok(Edition { pdf, pages: edition.pages(), warnings })
}
