//! `.tmj` maps and `.tsj` tilesets.

use serde::Deserialize;
use serde_json::Value;

use super::model::{Chunk, Layer, Object, TiledMap, damaged, truth};
use crate::base::error::Result;
use crate::formats::json::read::syntax_error;

/// Any of Tiled's objects. They share their keys, and each leaves out those that it does not need.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Node {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    class: String,
    gid: Option<u32>,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    tilewidth: f64,
    tileheight: f64,
    orientation: String,
    infinite: bool,
    compression: String,
    data: Option<Value>,
    chunks: Vec<Node>,
    layers: Vec<Node>,
    objects: Vec<Node>,
    tilesets: Vec<Node>,
    firstgid: u32,
    source: Option<String>,
    tiles: Value,
    /// Before Tiled 1.2, a tileset kept its tiles' properties here by id.
    tileproperties: serde_json::Map<String, Value>,
    properties: Value,
}

/// The true-or-false properties, which are a list of names and values, or before Tiled 1.2 an object.
fn flags(properties: &Value) -> impl Iterator<Item = (String, bool)> + '_ {
    let listed = properties
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|entry| Some((entry["name"].as_str()?, &entry["value"])));
    let keyed = properties.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    listed.chain(keyed).filter_map(|(name, value)| Some((name.to_owned(), truth(&value.to_string())?)))
}

pub(super) fn parse(text: &str) -> Result<TiledMap> {
    let mut root: Node = serde_json::from_str(text).map_err(|error| syntax_error(&error))?;
    let mut map = TiledMap {
        size: [root.width as u64, root.height as u64],
        tile_size: [root.tilewidth, root.tileheight],
        orientation: std::mem::take(&mut root.orientation),
        is_infinite: root.infinite,
        ..TiledMap::default()
    };
    for tileset in root.tilesets.iter().chain([&root]) {
        if let Some(source) = &tileset.source {
            map.tileset_files.push((tileset.firstgid, source.clone()));
        }
        let listed = tileset
            .tiles
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|tile| Some((tile["id"].as_u64()?, &tile["properties"])));
        let keyed = tileset.tileproperties.iter().filter_map(|(id, properties)| Some((id.parse().ok()?, properties)));
        for (id, properties) in listed.chain(keyed) {
            map.properties.extend(
                flags(properties).map(|(name, value)| ((id as u32).saturating_add(tileset.firstgid), name, value)),
            );
        }
    }
    let mut waiting: Vec<Node> = root.layers.into_iter().rev().collect();
    while let Some(mut node) = waiting.pop() {
        waiting.extend(node.layers.drain(..).rev());
        for object in node.objects.drain(..) {
            let name =
                [object.name, object.kind, object.class].into_iter().find(|name| !name.is_empty()).unwrap_or_default();
            map.objects.push(Object::new(
                name,
                [object.x, object.y, object.width, object.height],
                object.gid.is_some(),
            ));
        }
        if node.kind == "tilelayer" {
            let parts = if map.is_infinite { &node.chunks[..] } else { std::slice::from_ref(&node) };
            let chunks = parts.iter().map(|part| chunk(part, &node)).collect::<Result<_>>()?;
            let flags = flags(&node.properties).filter(|flag| flag.1).map(|flag| flag.0).collect();
            map.layers.push(Layer { name: node.name, flags, chunks, place: None });
        }
    }
    Ok(map)
}

fn chunk(part: &Node, layer: &Node) -> Result<Chunk> {
    let mut chunk = Chunk {
        corner: [part.x as i64, part.y as i64],
        size: [part.width as u64, part.height as u64],
        ..Chunk::default()
    };
    let not_ids = || damaged(format!("the data of the layer {:?} is not a list of tile ids", layer.name));
    match &part.data {
        Some(Value::String(text)) => chunk.packed = Some((text.clone(), layer.compression.clone())),
        Some(Value::Array(ids)) => {
            chunk.ids = ids.iter().map(|id| id.as_u64()?.try_into().ok()).collect::<Option<_>>().ok_or_else(not_ids)?
        }
        _ => return Err(not_ids()),
    }
    Ok(chunk)
}
