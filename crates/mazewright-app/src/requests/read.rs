//! How a maze's file is to be read.

use mazewright::{InputFormat, Reader};

/// What a symbol costs to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostRule {
    /// Each digit is its own cost.
    Digits,
    /// This symbol costs so much.
    Symbol(char, u8),
}

/// What the user knows about a file. By default the reader works everything out.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The format, whatever the file looks like.
    pub format: Option<InputFormat>,
    /// The symbols that are walls. For a picture, `dark` or `light`.
    pub wall: Option<String>,
    /// The symbols that are floor.
    pub floor: Option<String>,
    /// Whether rows of unequal length are refused, even if they only lack trailing spaces.
    pub strict: bool,
    /// The costs of symbols.
    pub costs: Vec<CostRule>,
    /// Whether `^`, `>`, `v` and `<` are one-way tiles.
    pub arrows: bool,
    /// The answers to doubts about the file, such as `Rocks=wall`.
    pub assumptions: Vec<String>,
    /// The level of an LDtk project.
    #[cfg(feature = "tiled")]
    pub level: Option<String>,
    /// The layers of an editor's map that block.
    #[cfg(feature = "tiled")]
    pub layers: Vec<String>,
    /// The classes that block, the properties that block where they are true, or the names of IntGrid values.
    #[cfg(feature = "tiled")]
    pub properties: Vec<String>,
    /// The ids of the tiles, or the IntGrid values, that block.
    #[cfg(feature = "tiled")]
    pub tile_ids: Vec<u32>,
}

impl Options {
    /// A reader with these options.
    pub fn reader(&self) -> Reader {
        let mut reader = Reader::new().strict(self.strict).arrows(self.arrows);
        if let Some(format) = self.format {
            reader = reader.format(format);
        }
        if let Some(wall) = &self.wall {
            reader = reader.wall(wall);
        }
        if let Some(floor) = &self.floor {
            reader = reader.floor(floor);
        }
        #[cfg(feature = "tiled")]
        if let Some(level) = &self.level {
            reader = reader.level(level);
        }
        #[cfg(feature = "tiled")]
        for layer in &self.layers {
            reader = reader.blocking_layer(layer);
        }
        #[cfg(feature = "tiled")]
        for property in &self.properties {
            reader = reader.blocking_property(property);
        }
        #[cfg(feature = "tiled")]
        for &id in &self.tile_ids {
            reader = reader.blocking_tile(id);
        }
        for assumption in &self.assumptions {
            reader = reader.assume(assumption);
        }
        for &rule in &self.costs {
            reader = match rule {
                CostRule::Digits => reader.digit_costs(true),
                CostRule::Symbol(symbol, cost) => reader.cost(symbol, cost),
            };
        }
        reader
    }
}
