//! What can be made of an answer that stood in every reading of its file.

use mazewright::{Level, OutputFormat};

use crate::error::{Input, Result, Within};

/// Refuses to write an answer on a level in doubt, unless the map is only its backdrop. `None` is the screen.
///
/// # Errors
/// The doubt, if the format keeps the map as data, or `heat` would show distances that only one reading has.
pub fn check_drawing(level: &Level, format: Option<OutputFormat>, heat: bool) -> Result<()> {
    use OutputFormat::{Box, Micromouse, Pdf, Plus, Png, Svg, Text};
    let is_drawing = matches!(format, None | Some(Text | Plus | Box | Micromouse | Png | Svg | Pdf));
    if is_drawing && !heat { Ok(()) } else { level.check_settled().within(Input::Map) }
}
