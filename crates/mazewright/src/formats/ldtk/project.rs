//! The parts of an LDtk project that matter here, and the level that is asked for.

use serde::Deserialize;
use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::formats::account::{Account, some_names};
use crate::formats::decode::Text;
use crate::formats::json::read::syntax_error;
use crate::formats::linked;
use crate::formats::reader::Reader;

/// A project, a world or a level. Each leaves out the keys that it does not need.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Node {
    pub(super) defs: Definitions,
    worlds: Vec<Node>,
    levels: Vec<Node>,
    identifier: String,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) identifier: String,
    pub(super) int_grid_values: Vec<ValueDefinition>,
    pub(super) int_grid_values_groups: Vec<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ValueDefinition {
    pub(super) value: u32,
    pub(super) identifier: Option<String>,
    /// It is 0 for none.
    pub(super) group_uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Group {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) enum_tags: Vec<Tag>,
    pub(super) custom_data: Vec<CustomData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CustomData {
    pub(super) tile_id: i64,
    pub(super) data: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) width: u32,
    #[serde(rename = "__cHei")]
    pub(super) height: u32,
    #[serde(rename = "__gridSize")]
    pub(super) tile_pixels: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) offset_y: i32,
    /// Row by row, with 0 for nothing.
    #[serde(rename = "intGridCsv")]
    pub(super) values: Vec<u32>,
    #[serde(rename = "entityInstances")]
    pub(super) entities: Vec<Entity>,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    #[serde(rename = "gridTiles")]
    pub(super) tiles: Vec<Tile>,
    /// The tiles that its rules draw.
    #[serde(rename = "autoLayerTiles")]
    pub(super) auto_tiles: Vec<Tile>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    /// Its top left corner, in the pixels of its layer.
    pub(super) px: [f64; 2],
    #[serde(rename = "t", default)]
    pub(super) id: i64,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    /// In the tiles of its own layer.
    #[serde(rename = "__grid")]
    pub(super) tile: [i32; 2],
    /// Its pivot, in the pixels of its layer.
    pub(super) px: Option<[f64; 2]>,
    /// Where that lies in it, from 0 to 1 each way.
    #[serde(rename = "__pivot", default)]
    pub(super) pivot: [f64; 2],
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(rename = "__tags", default)]
    pub(super) tags: Vec<String>,
    #[serde(rename = "fieldInstances", default)]
    pub(super) fields: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__value")]
    pub(super) value: Value,
}

pub(super) fn parse(text: &str) -> Result<Node> {
    serde_json::from_str(text).map_err(|error| syntax_error(&error))
}

impl Node {
    /// Takes out the layers of the level that the reader names, or of the only one.
    pub(super) fn take_level(&mut self, reader: &Reader, account: &mut Account) -> Result<Vec<Layer>> {
        let mut levels = std::mem::take(&mut self.levels);
        if self.layer_instances.is_some() {
            let identifier = std::mem::take(&mut self.identifier);
            levels.push(Node { identifier, layer_instances: self.layer_instances.take(), ..Node::default() });
        }
        // The levels of different worlds can have the same name.
        let mut names: Vec<[String; 2]> = levels.iter().map(|level| [0, 1].map(|_| level.identifier.clone())).collect();
        for world in &mut self.worlds {
            let name = |level: &Node| [level.identifier.clone(), format!("{}/{}", world.identifier, level.identifier)];
            names.extend(world.levels.iter().map(name));
            levels.append(&mut world.levels);
        }
        let is_wanted = |&index: &usize| reader.level.as_ref().is_none_or(|wanted| names[index].contains(wanted));
        let wanted: Vec<usize> = (0..levels.len()).filter(is_wanted).collect();
        let [index] = wanted[..] else {
            let cause = match &reader.level {
                Some(name) => format!("the project has {} levels called {name:?}", wanted.len()),
                None => format!("the project has {} levels", levels.len()),
            };
            let full_names = some_names(names.iter().map(|names| &names[1]));
            return Err(Error::ambiguous(cause)
                .with_fix(format!("choose one of {full_names}"))
                .with_settings(&[Setting::Level]));
        };
        if levels.len() > 1 {
            account.skip("the other levels");
        }
        let files: Vec<String> = levels.iter().filter_map(|level| level.external_rel_path.clone()).collect();
        let level = levels.swap_remove(index);
        if let Some(layers) = level.layer_instances {
            return Ok(layers);
        }
        let path = level.external_rel_path.unwrap_or_default();
        let file = linked::open(reader, &path, &files, account, |bytes| parse(&Text::decode(bytes)?.content))?;
        file.and_then(|level| level.layer_instances).ok_or_else(|| {
            Error::malformed(format!("the level's own file {path:?} is missing or damaged"))
                .with_fix("keep the project's folder of levels beside it")
        })
    }
}
