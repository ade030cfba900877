//! Generated mazes.

use mazewright_wasm_shared::making::{self, Mask};
use mazewright_wasm_shared::refusal::Result;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn generate(options: &str) -> Result<String> {
    making::generate(options, Mask::simple_outline)
}
