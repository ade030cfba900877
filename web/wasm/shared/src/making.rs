//! The options of a generated maze.

use mazewright::{Grid, Level, Outline, Point};
use mazewright_app::generate::Request;
use mazewright_app::{Size, mask};
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result};
use crate::values::{Declared, from_json, seed, to_json};

/// How a module turns a mask into its outline. Only that of pictures knows words and files.
pub type Outliner = fn(&Mask) -> Result<Outline>;

#[derive(Deserialize)]
pub struct Options {
    width: Option<u32>,
    height: Option<u32>,
    seed: String,
    mask: Option<Mask>,
    #[serde(flatten)]
    rest: Declared,
}

impl Options {
    pub fn request(&self, outliner: Outliner) -> Result<Request> {
        // A word keeps its proportions, so its height alone decides its size.
        let is_word = matches!(&self.mask, Some(Mask::Name(name)) if name.starts_with("word:"));
        let free_width = self.height.map(|height| if is_word { height.saturating_mul(16) } else { height });
        let size = self.width.or(free_width).zip(self.height.or(self.width));
        Ok(Request {
            size: size.map(|(width, height)| Size::new(width, height)),
            seed: seed(&self.seed)?,
            mask: self.mask.as_ref().map(outliner).transpose()?,
            ..self.rest.options()?
        })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mask {
    Name(String),
    /// A saved grid, whose open tiles are the shape.
    Tiles(String),
    File(Vec<u8>),
}

impl Mask {
    /// Refuses a mask that needs a font or a reader.
    pub fn simple_outline(&self) -> Result<Outline> {
        let outline = match self {
            Self::Name(name) => mask::polygon(name),
            Self::Tiles(saved) => Some(Grid::into(from_json::<Level>(saved)?.to_grid()?)),
            Self::File(_) => None,
        };
        outline.ok_or_else(|| {
            Refusal::of_value(
                "mask must be \"triangle\", \"hexagon\" or a Grid; mazewright/pictures also takes \"word:ABC\" and a file's bytes",
            )
        })
    }
}

#[derive(Serialize)]
struct Room {
    x: u32,
    y: u32,
    width: u32,
    height: u32,
    doorways: Vec<Point>,
}

/// Returns the JSON of the saved maze, its rooms and any warnings.
pub fn generate(options: &str, outliner: Outliner) -> Result<String> {
    let request = from_json::<Options>(options)?.request(outliner)?;
    let warnings = request.mask.as_ref().map_or(&[][..], Outline::warnings);
    let (level, rooms) = request.generator().generate_with_rooms()?;
    let room = |mazewright::Room { area, doorways, .. }| {
        let Point { x, y } = area.top_left();
        Room { x, y, width: area.width(), height: area.height(), doorways }
    };
    to_json(&(to_json(&level)?, rooms.into_iter().map(room).collect::<Vec<_>>(), warnings))
}
