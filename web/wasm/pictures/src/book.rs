//! PDF booklets.

use std::collections::BTreeMap;

use mazewright::Phrase;
use mazewright_app::book::{Request, Section};
use mazewright_wasm_shared::making::{self, Mask};
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{Declared, from_json, seed};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::making::outline;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    sections: Vec<SectionOptions>,
    words: BTreeMap<String, String>,
    seed: String,
    #[serde(flatten)]
    rest: Declared,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SectionOptions {
    title: String,
    introduction: String,
    /// In their saved form.
    mazes: Vec<String>,
    masks: Vec<Mask>,
    shapes: Vec<String>,
    like: Option<making::Options>,
    #[serde(flatten)]
    rest: Declared,
}

fn section(options: SectionOptions, warnings: &mut Vec<String>) -> Result<Section> {
    let masks = options.masks.iter().map(outline).collect::<Result<Vec<_>>>()?;
    warnings.extend(masks.iter().flat_map(|mask| mask.warnings().iter().cloned()));
    Ok(Section {
        mazes: options.mazes.iter().map(|saved| from_json(saved)).collect::<Result<_>>()?,
        masks,
        shape: options.shapes.iter().map(|shape| Ok(shape.parse()?)).collect::<Result<_>>()?,
        like: options.like.map(|like| like.request(outline)).transpose()?.map(|request| request.generator()),
        title: options.title,
        introduction: options.introduction,
        ..options.rest.options()?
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
    let mut warnings = Vec::new();
    let phrase = |(name, text): (String, String)| Ok((name.parse::<Phrase>()?, text));
    let request = Request {
        seed: seed(&options.seed)?,
        sections: options.sections.into_iter().map(|options| section(options, &mut warnings)).collect::<Result<_>>()?,
        phrases: options.words.into_iter().map(phrase).collect::<Result<_>>()?,
        font,
        ..options.rest.options()?
    };
    // The TypeScript keeps whatever the user's callback throws.
    let edition = request.run(|done, total| drop(progress.call2(&JsValue::NULL, &done.into(), &total.into())))?;
    let mut pdf = Vec::new();
    edition.write(&mut pdf)?;
    Ok(Edition { pdf, pages: edition.pages(), warnings })
}
