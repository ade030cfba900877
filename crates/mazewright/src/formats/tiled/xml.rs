//! `.tmx` maps and `.tsx` tilesets.

use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::model::{Chunk, Layer, Object, TiledMap, damaged, truth};
use crate::base::error::{Error, Place, Result};

struct Tag {
    name: String,
    attributes: Vec<(String, String)>,
}

impl Tag {
    fn new(start: &BytesStart<'_>) -> Result<Self> {
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| damaged(format!("the XML is damaged: {error}")))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone());
            attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        Ok(Self { name: start.name().0.to_owned(), attributes })
    }

    fn text(&self, key: &str) -> &str {
        self.attributes.iter().find(|(known, _)| known == key).map_or("", |(_, value)| value)
    }

    /// A number, which is 0 if it is left out.
    fn number<T: FromStr + Default>(&self, key: &str) -> Result<T> {
        match self.text(key) {
            "" => Ok(T::default()),
            value => value.parse().map_err(|_| damaged(format!("the {key} of a {} cannot be {value:?}", self.name))),
        }
    }

    fn pair<T: FromStr + Default>(&self, first: &str, second: &str) -> Result<[T; 2]> {
        Ok([self.number(first)?, self.number(second)?])
    }
}

#[derive(Default)]
struct Parser {
    map: TiledMap,
    /// The elements that are open, outermost first.
    open: Vec<Tag>,
    line: usize,
}

pub(super) fn parse(text: &str) -> Result<TiledMap> {
    let mut xml = quick_xml::Reader::from_str(text);
    let mut parser = Parser { line: 1, ..Parser::default() };
    xml.config_mut().expand_empty_elements = true;
    loop {
        let before = xml.buffer_position() as usize;
        let outcome = match xml.read_event() {
            Ok(Event::Start(start)) => Tag::new(&start).and_then(|tag| parser.enter(tag)),
            Ok(Event::Text(content)) => parser.content(&content),
            Ok(Event::End(_)) => {
                parser.open.pop();
                Ok(())
            }
            Ok(Event::Eof) if parser.open.is_empty() => return Ok(parser.map),
            Ok(Event::Eof) => Err(damaged("the XML is cut short")),
            Ok(_) => Ok(()),
            Err(error) => Err(damaged(format!("the XML is damaged: {error}"))),
        };
        outcome.map_err(|error| error.at(Place::Line(parser.line)))?;
        let passed = text.as_bytes().get(before..xml.buffer_position() as usize).unwrap_or(&[]);
        parser.line += passed.iter().filter(|&&byte| byte == b'\n').count();
    }
}

impl Parser {
    fn chunk(&mut self) -> Option<&mut Chunk> {
        self.map.layers.last_mut()?.chunks.last_mut()
    }

    fn enter(&mut self, tag: Tag) -> Result<()> {
        let map = &mut self.map;
        let around = |levels: usize| self.open.len().checked_sub(levels).map(|index| &self.open[index]);
        match (around(1).map_or("", |parent| &parent.name), tag.name.as_str()) {
            ("", "map") => {
                map.size = tag.pair("width", "height")?;
                map.tile_size = tag.pair("tilewidth", "tileheight")?;
                map.orientation = tag.text("orientation").into();
                map.is_infinite = tag.text("infinite") == "1";
            }
            ("", "tileset") => {}
            ("", other) => {
                return Err(Error::malformed(format!("this XML is no Tiled map: it holds {other:?}"))
                    .with_fix("to solve a drawing, save it as a PNG"));
            }
            ("map", "tileset") if !tag.text("source").is_empty() => {
                map.tileset_files.push((tag.number("firstgid")?, tag.text("source").into()))
            }
            (_, "layer") => {
                let whole = Chunk { size: tag.pair("width", "height")?, ..Chunk::default() };
                let chunks = if map.is_infinite { Vec::new() } else { vec![whole] };
                map.layers.push(Layer {
                    name: tag.text("name").into(),
                    flags: Vec::new(),
                    chunks,
                    place: Some(Place::Line(self.line)),
                });
            }
            ("data", "chunk") => {
                let chunk =
                    Chunk { corner: tag.pair("x", "y")?, size: tag.pair("width", "height")?, ..Chunk::default() };
                if let Some(layer) = map.layers.last_mut() {
                    layer.chunks.push(chunk);
                }
            }
            ("data" | "chunk", "tile") => {
                let id = tag.number("gid")?;
                if let Some(chunk) = self.chunk() {
                    chunk.ids.push(id);
                }
            }
            ("objectgroup", "object") if around(2).is_some_and(|owner| owner.name != "tile") => {
                let name = ["name", "type", "class"].map(|key| tag.text(key)).into_iter().find(|name| !name.is_empty());
                let [x, y] = tag.pair("x", "y")?;
                let [width, height] = tag.pair("width", "height")?;
                map.objects.push(Object::new(
                    name.unwrap_or("").into(),
                    [x, y, width, height],
                    !tag.text("gid").is_empty(),
                ));
            }
            ("properties", "property") => match (around(2), around(3), truth(tag.text("value"))) {
                (Some(tile), Some(tileset), Some(value)) if tile.name == "tile" => {
                    let id = tile.number::<u32>("id")?.saturating_add(tileset.number("firstgid")?);
                    map.properties.push((id, tag.text("name").into(), value));
                }
                (Some(owner), _, Some(true)) if owner.name == "layer" => {
                    if let Some(layer) = map.layers.last_mut() {
                        layer.flags.push(tag.text("name").into());
                    }
                }
                _ => {}
            },
            _ => {}
        }
        self.open.push(tag);
        Ok(())
    }

    fn content(&mut self, text: &str) -> Result<()> {
        let Some(data) =
            self.open.iter().rev().take(2).find(|tag| tag.name == "data").filter(|_| !text.trim().is_empty())
        else {
            return Ok(());
        };
        let compression = (data.text("encoding") == "base64").then(|| data.text("compression").to_owned());
        let Some(chunk) = self.chunk() else { return Ok(()) };
        if let Some(compression) = compression {
            chunk.packed.get_or_insert((String::new(), compression)).0.push_str(text);
            return Ok(());
        }
        for field in text.split(',').map(str::trim).filter(|field| !field.is_empty()) {
            chunk.ids.push(
                field
                    .parse()
                    .map_err(|_| damaged(format!("{} is not a tile id", crate::formats::lines::excerpt(field))))?,
            );
        }
        Ok(())
    }
}
