//! Writing `.tmj` maps.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{BACKGROUND, MARKS, TILE_PIXELS, TILESET, WALL_PICTURE, ends, middle, properties, tile_id};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::draw::scene::Scene;
use crate::map::level::Level;

/// One of Tiled's objects: its small keys, and the one that grows with the map, which is written as it is made.
#[derive(Serialize)]
struct Node<'a> {
    #[serde(flatten)]
    keys: Value,
    #[serde(flatten)]
    content: Content<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Content<'a> {
    Layers(Vec<Node<'a>>),
    Objects(Vec<Node<'a>>),
    Point(bool),
    #[serde(serialize_with = "tile_ids")]
    Data(&'a Level),
    #[serde(serialize_with = "pixels")]
    Polyline(&'a [Point]),
}

fn tile_ids<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(Point::all(level.width(), level.height()).map(|at| tile_id(level, at)))
}

fn pixels<S: Serializer>(route: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(route.iter().map(|&at| middle(at)).map(|[x, y]| json!({"x": x, "y": y})))
}

fn object<'a>(id: usize, name: &str, [x, y]: [u64; 2], content: Content<'a>) -> Node<'a> {
    let keys = json!({
        "id": id, "name": name, "type": "", "x": x, "y": y, "width": 0, "height": 0, "rotation": 0, "visible": true,
    });
    Node { keys, content }
}

pub(crate) fn write(scene: &Scene<'_>, out: &mut dyn Write) -> Result<()> {
    let level = &scene.level;
    let property = |(name, value): (&str, String)| json!({"name": name, "type": "string", "value": value});
    let properties: Vec<Value> = properties(level)?.into_iter().map(property).collect();
    let mut objects = Vec::new();
    for (id, (name, at)) in (1..).zip(ends(level)) {
        objects.push(object(id, name, middle(at), Content::Point(true)));
    }
    let route_id = objects.len() + 1;
    if !scene.route.is_empty() {
        objects.push(object(route_id, "route", [0, 0], Content::Polyline(&scene.route)));
    }
    let walls = Node {
        keys: json!({
            "id": 1, "name": "collisions", "type": "tilelayer", "x": 0, "y": 0,
            "width": level.width(), "height": level.height(), "opacity": 1, "visible": true,
        }),
        content: Content::Data(level),
    };
    let marks = Node {
        keys: json!({
            "id": 2, "name": MARKS, "type": "objectgroup", "draworder": "topdown", "x": 0, "y": 0,
            "opacity": 1, "visible": true,
        }),
        content: Content::Objects(objects),
    };
    let tileset = json!({
        "firstgid": 1, "name": TILESET, "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
        "tilecount": 1, "columns": 0, "margin": 0, "spacing": 0,
        "tiles": [{
            "id": 0, "image": WALL_PICTURE.0, "imagewidth": TILE_PIXELS, "imageheight": TILE_PIXELS,
            "properties": [{"name": "collides", "type": "bool", "value": true}],
        }],
    });
    let mut map = Node {
        keys: json!({
            "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
            "infinite": false, "backgroundcolor": BACKGROUND, "width": level.width(), "height": level.height(),
            "tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS,
            "nextlayerid": 3, "nextobjectid": route_id + 1, "tilesets": [tileset],
        }),
        content: Content::Layers(vec![walls, marks]),
    };
    if !properties.is_empty() {
        map.keys["properties"] = properties.into();
    }
    serde_json::to_writer(&mut *out, &map).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
