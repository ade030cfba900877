//! Generated mazes, in the shape of a word or a picture too.

use mazewright::{Outline, Reader};
use mazewright_app::mask;
use mazewright_wasm_shared::making::{self, Mask};
use mazewright_wasm_shared::refusal::Result;
use wasm_bindgen::prelude::*;

pub(crate) fn outline(mask: &Mask) -> Result<Outline> {
    match mask {
        Mask::File(bytes) => Ok(Reader::new().read_outline(bytes)?),
        Mask::Name(name) => match mask::built_in(name) {
            Some(outline) => Ok(outline?),
            None => mask.simple_outline(),
        },
        Mask::Tiles(_) => mask.simple_outline(),
    }
}

#[wasm_bindgen]
pub fn generate(options: &str) -> Result<String> {
    making::generate(options, outline)
}
