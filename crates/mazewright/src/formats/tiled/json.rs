//! The JSON forms, `.tmj`, `.tsj` and `.tj`, turned into the tree of the XML form.

use serde_json::Value;

use super::element::{Element, damaged};
use crate::base::error::Result;
use crate::formats::json::read::syntax_error;

/// The parser limits the depth of the values, and so that of the walk through them.
pub(super) fn parse(text: &str) -> Result<Element> {
    let root: Value = serde_json::from_str(text).map_err(|error| syntax_error(&error))?;
    let tag = match (root.get("layers"), root.get("object")) {
        (Some(_), _) => "map",
        (None, Some(_)) => "template",
        (None, None) => "tileset",
    };
    element(tag, &root)
}

pub(super) fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        // A size can be written as 16.0.
        Value::Number(number) => number.as_f64().unwrap_or(0.0).to_string(),
        Value::Bool(truth) => truth.to_string(),
        _ => String::new(),
    }
}

fn element(tag: &str, node: &Value) -> Result<Element> {
    let mut made = Element::new(tag);
    let is_layer = ["layer", "objectgroup", "group", "imagelayer"].contains(&tag);
    for (key, value) in node.as_object().into_iter().flatten() {
        match (key.as_str(), value) {
            // Of a layer or a whole file, it is the kind and no class.
            ("type", _) if is_layer || ["map", "tileset"].contains(&tag) => {}
            ("data" | "chunks", _) if tag == "layer" => {}
            ("data", _) if tag == "chunk" => take_tiles(&mut made, value)?,
            ("layers", Value::Array(layers)) => {
                for layer in layers {
                    let kind = layer["type"].as_str().unwrap_or("group");
                    made.children.push(element(if kind == "tilelayer" { "layer" } else { kind }, layer)?);
                }
            }
            ("objects" | "tilesets" | "tiles", Value::Array(items)) => {
                for item in items {
                    made.children.push(element(&key[..key.len() - 1], item)?);
                }
            }
            // Before Tiled 1.2, a tileset kept these by id.
            ("tiles" | "tileproperties", Value::Object(tiles)) => {
                for (id, tile) in tiles {
                    let mut child = if key == "tiles" { element("tile", tile)? } else { Element::new("tile") };
                    if key == "tileproperties" {
                        child.children.push(properties(tile));
                    }
                    child.attributes.push(("id".into(), id.clone()));
                    made.children.push(child);
                }
            }
            ("properties", _) => made.children.push(properties(value)),
            ("polygon" | "polyline", Value::Array(points)) => {
                let pairs: Vec<String> = points.iter().map(|at| format!("{},{}", at["x"], at["y"])).collect();
                made.children
                    .push(Element { attributes: vec![("points".into(), pairs.join(" "))], ..Element::new(key) });
            }
            ("ellipse" | "point" | "capsule", Value::Bool(true)) => made.children.push(Element::new(key)),
            (_, Value::Object(_)) => made.children.push(element(key, value)?),
            _ => made.attributes.push((key.clone(), scalar(value))),
        }
    }
    if tag == "layer" {
        made.children.push(data(node)?);
    }
    Ok(made)
}

/// The properties are a list of names and values; or, in a class and before Tiled 1.2, an object.
fn properties(node: &Value) -> Element {
    let listed = node.as_array().into_iter().flatten().map(|entry| (scalar(&entry["name"]), &entry["value"], entry));
    let keyed = node.as_object().into_iter().flatten().map(|(name, value)| (name.clone(), value, &Value::Null));
    let mut made = Element::new("properties");
    for (name, value, entry) in listed.chain(keyed) {
        let mut property = Element::new("property");
        property.attributes = vec![("name".into(), name), ("value".into(), scalar(value))];
        property.attributes.extend(["type", "propertytype"].map(|key| (key.into(), scalar(&entry[key]))));
        if value.is_object() {
            property.children.push(properties(value));
        }
        made.children.push(property);
    }
    made
}

fn data(layer: &Value) -> Result<Element> {
    let mut made = Element::new("data");
    made.attributes = vec![("encoding".into(), "base64".into()), ("compression".into(), scalar(&layer["compression"]))];
    for chunk in layer["chunks"].as_array().into_iter().flatten() {
        made.children.push(element("chunk", chunk)?);
    }
    if let Some(tiles) = layer.get("data") {
        take_tiles(&mut made, tiles)?;
    }
    Ok(made)
}

fn take_tiles(holder: &mut Element, tiles: &Value) -> Result<()> {
    let ids = tiles.as_array().and_then(|ids| ids.iter().map(|id| id.as_u64()?.try_into().ok()).collect());
    match (tiles, ids) {
        (Value::String(text), _) => holder.text = text.clone(),
        (_, Some(ids)) => holder.ids = ids,
        _ => return Err(damaged("the data of a layer is not a list of tile ids")),
    }
    Ok(())
}
