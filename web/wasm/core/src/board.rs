//! The level behind a `Grid` or a `Maze`, and its edits.

use std::cell::RefCell;

use mazewright::{Grid, Index, Level, Opacity, OutputFormat, Searcher, Writer};
use mazewright_app::tiles::Tiles;
use mazewright_app::{Movement, parse};
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::rules::{Rules, options};
use mazewright_wasm_shared::values::{flat, from_json, to_json};
use wasm_bindgen::prelude::*;

thread_local! {
    /// Every map shares it, so that one which waits to be collected holds little more than its tiles.
    pub(crate) static SEARCHER: RefCell<Searcher> = RefCell::default();
}

#[wasm_bindgen]
pub struct Board(pub(crate) Index<Level>);

impl From<Level> for Board {
    fn from(level: Level) -> Self {
        Self(level.into())
    }
}

#[wasm_bindgen]
impl Board {
    /// With no costs of either width, every tile is open.
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: u32,
        height: u32,
        bytes: Option<Vec<u8>>,
        wide: Option<Vec<u16>>,
        rules: &Rules,
    ) -> Result<Board> {
        let level = Level::from(match (bytes, wide) {
            (Some(costs), _) => Grid::from_costs(width, height, &costs)?,
            (_, Some(costs)) => Grid::from_costs(width, height, &costs)?,
            _ => Grid::new(width, height)?,
        });
        let moves = options::<Movement>(rules)?.on(&level);
        Ok(level.with_moves(moves).into())
    }

    pub fn load(saved: &str) -> Result<Board> {
        Ok(from_json::<Level>(saved)?.into())
    }

    pub fn save(&self) -> Result<String> {
        to_json(self.0.level())
    }

    /// From the library's saved form of an index, which has the map as one part.
    pub fn load_indexed(saved: &str) -> Result<Board> {
        Ok(Self(from_json(saved)?))
    }

    pub fn save_indexed(&self) -> Result<String> {
        to_json(&self.0)
    }

    pub fn scale(&self) -> f64 {
        self.0.level().scale()
    }

    pub fn floors(&self) -> u32 {
        self.0.level().grid().map_or(1, Grid::floors)
    }

    pub fn set_floors(&mut self, floors: u32) -> Result<()> {
        Ok(self.0.edit(|grid| grid.set_floors(floors))?)
    }

    pub fn size(&self) -> Vec<u32> {
        vec![self.0.level().width(), self.0.level().height()]
    }

    pub fn cell_shape(&self) -> Option<String> {
        self.0.level().maze().map(|maze| maze.shape().name().into())
    }

    pub fn start(&self) -> Vec<u32> {
        flat(self.0.level().start())
    }

    pub fn goals(&self) -> Vec<u32> {
        flat(self.0.level().goals().iter().copied())
    }

    pub fn to_tiles(&self, keeps_ends: bool) -> Result<Board> {
        let tiles = self.0.level().to_tiles()?;
        Ok(if keeps_ends { tiles } else { tiles.with_ends(None, []) }.into())
    }

    pub fn to_text(&self) -> Result<String> {
        let mut text = Vec::new();
        Writer::new(OutputFormat::Text).write(self.0.level(), &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    pub fn neighbours(&self, x: u32, y: u32) -> Result<Vec<u32>> {
        let level = self.0.level();
        Ok(match level.maze() {
            Some(maze) => flat(maze.passages((x, y)).map(|(_, at)| at)),
            None => flat(self.0.grid()?.neighbours((x, y), level.moves()).map(|(_, at)| at)),
        })
    }

    pub fn costs(&self) -> Result<Vec<u16>> {
        Ok(self.0.grid()?.to_wide_costs()?)
    }

    pub fn cost(&self, x: u32, y: u32) -> Result<u16> {
        Ok(self.0.grid()?.cost((x, y)).unwrap_or(0))
    }

    pub fn set_cost(&mut self, x: u32, y: u32, cost: u16) -> Result<()> {
        Ok(self.0.edit(|grid| grid.set_tile((x, y), cost))?)
    }

    pub fn kind(&self, x: u32, y: u32) -> Result<u8> {
        Ok(self.0.grid()?.kind((x, y)))
    }

    pub fn set_kind(&mut self, x: u32, y: u32, kind: u8) -> Result<()> {
        Ok(self.0.edit(|grid| grid.set_kind((x, y), kind))?)
    }

    pub fn set_opaque(&mut self, x: u32, y: u32, is_opaque: Option<bool>) -> Result<()> {
        let opacity = match is_opaque {
            Some(true) => Opacity::Opaque,
            Some(false) => Opacity::Clear,
            None => Opacity::Usual,
        };
        Ok(self.0.edit(|grid| grid.set_opacity((x, y), opacity))?)
    }

    pub fn set_one_way(&mut self, x: u32, y: u32, direction: Option<String>) -> Result<()> {
        let way = direction.as_deref().map(parse::direction).transpose()?;
        Ok(self.0.edit(|grid| grid.set_one_way((x, y), way))?)
    }

    pub fn set_wrap(&mut self, edges: &str) -> Result<()> {
        let wrap = edges.parse()?;
        Ok(self.0.edit(|grid| {
            grid.set_wrap(wrap);
            Ok(())
        })?)
    }

    pub fn add_link(&mut self, x: u32, y: u32, to_x: u32, to_y: u32, cost: u32, kind: u8) -> Result<()> {
        let (from, to) = ((x, y), (to_x, to_y));
        Ok(self.0.edit(|grid| grid.add_link(from, to, cost).and_then(|()| grid.set_link_kind(from, to, kind)))?)
    }

    pub fn remove_link(&mut self, x: u32, y: u32, to_x: u32, to_y: u32) -> Result<bool> {
        Ok(self.0.edit(|grid| Ok(grid.remove_link((x, y), (to_x, to_y))))?)
    }
}
