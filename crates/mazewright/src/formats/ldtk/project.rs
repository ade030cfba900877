//! The parts of an LDtk project that matter here, and the level that is asked for.

use serde::Deserialize;

use crate::base::error::{Error, Result};
use crate::base::setting::settings;
use crate::formats::account::{Account, some_names};
use crate::formats::decode::Text;
use crate::formats::editor::linked;
use crate::formats::json::read::syntax_error;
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
    layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ValueDefinition {
    value: u32,
    identifier: Option<String>,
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
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    /// In the tiles of its own layer.
    #[serde(rename = "__grid")]
    pub(super) tile: [i32; 2],
}

impl Definitions {
    /// Each value of a layer that has a name, with that name.
    pub(super) fn value_names<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = (u32, &'a str)> {
        let own = self.layers.iter().filter(|known| known.identifier == layer.name);
        let values = own.flat_map(|definition| &definition.int_grid_values);
        values.filter_map(|value| Some((value.value, value.identifier.as_deref()?)))
    }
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
                .with_settings(settings!(Level)));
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
        let file = linked::open(reader, &path, &files, |bytes| parse(&Text::decode(bytes)?.content))?;
        file.and_then(|level| level.layer_instances).ok_or_else(|| {
            Error::malformed(format!("the level's own file {path:?} is missing or damaged"))
                .with_fix("keep the project's folder of levels beside it")
        })
    }
}
