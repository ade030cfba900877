//! How a maze's file is to be read.

use mazewright::{Area, InputFormat, Reader, Stroke};

use crate::options::options;

/// What a symbol costs to enter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CostRule {
    /// Each digit is its own cost.
    Digits,
    /// This symbol costs so much.
    Symbol(char, f64),
}

/// What a file's costs are multiplied by, to make them whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CostScale {
    /// As much as fits.
    Auto,
    /// This factor.
    By(f64),
}

options! {
    /// What the user knows about a file. By default the reader works everything out.
    pub struct Options {
        /// Read the file as this format, whatever it looks like.
        format: Option<InputFormat> = None => "--input-format FORMAT",
        /// The symbols that are walls, or a list such as 255,-1. For a picture: dark, light or faint.
        wall: Option<String> = None => "--wall CHARS",
        /// The symbols that are floor.
        floor: Option<String> = None => "--floor CHARS",
        /// Refuse rows of unequal length, even if they only lack trailing spaces.
        strict: bool = false,
        /// What it costs to enter a symbol, from 1 to 65,535; or `digits`, for numbers that are their own costs.
        costs: Vec<CostRule> = Vec::new() => "--cost CHAR=N",
        /// Multiply the costs by this and round them, so that they can be fractions; or `auto`, to fit them. Costs come out
        /// in the file's units.
        scale: Option<CostScale> = None => "--scale N|auto",
        /// The rows are so many equal floors, first to last. In text, empty lines may part them.
        floors: Option<u32> = None,
        /// Read ^ > v < as floor that can be left only that way.
        arrows: bool = false,
        /// Settle a doubt about the file, in the words of its question, such as Rocks=wall.
        assume: Vec<String> = Vec::new() => "--assume WHAT=ANSWER",
        /// Pictures: the two corners of the part to read. Positions still count from the whole picture's top left.
        crop: Option<Area> = None => "--crop X,Y,X,Y",
        /// Pictures: a line through some pixels that adds a wall or removes one, such as wall=10,20,30,20 or floor=10,20.
        /// With wall:5= it is 5 pixels wide.
        strokes: Vec<Stroke> = Vec::new() => "--stroke KIND=POINTS",
        /// LDtk: the level to read.
        level: Option<String> = None => "--level NAME",
        /// Tiled, LDtk: a layer or a group that blocks.
        layers: Vec<String> = Vec::new() => "--layer NAME",
        /// Tiled: a class that blocks, or a property that does where it is true. LDtk: the name of a value.
        properties: Vec<String> = Vec::new() => "--property NAME",
        /// Tiled, LDtk: the ids of tiles, or the IntGrid values, that block.
        tile_ids: Vec<u32> = Vec::new() => "--tile-ids ID,...",
    }
}

impl Options {
    /// A reader with these options.
    pub fn reader(&self) -> Reader {
        let mut reader = Reader::new().strict(self.strict).arrows(self.arrows);
        reader = self.format.into_iter().fold(reader, Reader::format);
        reader = self.wall.iter().fold(reader, |reader, wall| reader.wall(wall));
        reader = self.floor.iter().fold(reader, |reader, floor| reader.floor(floor));
        reader = self.floors.into_iter().fold(reader, Reader::floors);
        reader = match self.scale {
            Some(CostScale::Auto) => reader.auto_scale(),
            Some(CostScale::By(factor)) => reader.scale(factor),
            None => reader,
        };
        reader = self.assume.iter().fold(reader, |reader, assumption| reader.assume(assumption));
        reader = self.crop.into_iter().fold(reader, Reader::crop);
        reader = self.strokes.iter().cloned().fold(reader, Reader::stroke);
        #[cfg(feature = "tiled")]
        {
            reader = self.level.iter().fold(reader, |reader, level| reader.level(level));
            reader = self.layers.iter().fold(reader, |reader, layer| reader.blocking_layer(layer));
            reader = self.properties.iter().fold(reader, |reader, property| reader.blocking_property(property));
            reader = self.tile_ids.iter().copied().fold(reader, Reader::blocking_tile);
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
