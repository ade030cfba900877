//! The XML forms: `.tmx`, `.tsx` and `.tx`.

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::element::{DEEPEST, Element, damaged};
use crate::base::error::{Error, Place, Result};

pub(super) fn parse(text: &str) -> Result<Element> {
    let mut xml = quick_xml::Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    // The elements that are open, outermost first.
    let mut open: Vec<Element> = Vec::new();
    let mut line = 1;
    loop {
        let before = xml.buffer_position() as usize;
        let at_line = |error: Error| error.at(Place::Line(line));
        let event = xml.read_event().map_err(|error| at_line(damaged(format!("the XML is damaged: {error}"))))?;
        let depth = open.len();
        match (event, open.last_mut()) {
            (Event::Start(_), _) if depth == DEEPEST => {
                return Err(at_line(damaged(format!("the XML is nested more than {DEEPEST} deep"))));
            }
            (Event::Start(start), parent) => {
                let element = element(&start, line).map_err(at_line)?;
                if parent.is_none() && !["map", "tileset", "template"].contains(&element.tag.as_str()) {
                    let error = Error::malformed(format!("this XML is no Tiled map: it holds {:?}", element.tag));
                    return Err(at_line(error.with_fix("to solve a drawing, save it as a PNG")));
                }
                open.push(element);
            }
            (Event::Text(content), Some(inner)) if holds_tiles(inner) => inner.text.push_str(&content),
            (Event::CData(content), Some(inner)) if holds_tiles(inner) => inner.text.push_str(&content),
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(tile), Some(data)) if tile.tag == "tile" && holds_tiles(data) => {
                    data.ids.push(tile.number("gid")?)
                }
                (Some(child), Some(parent)) => parent.children.push(child),
                (root, _) => return Ok(root.unwrap_or_default()),
            },
            (Event::Eof, _) => return Err(at_line(damaged("the XML is cut short"))),
            _ => {}
        }
        let passed = text.as_bytes().get(before..xml.buffer_position() as usize).unwrap_or(&[]);
        line += passed.iter().filter(|&&byte| byte == b'\n').count();
    }
}

fn holds_tiles(element: &Element) -> bool {
    element.tag == "data" || element.tag == "chunk"
}

fn element(start: &BytesStart<'_>, line: usize) -> Result<Element> {
    let mut element = Element { line: Some(line), ..Element::new(start.name().0) };
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| damaged(format!("the XML is damaged: {error}")))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone());
        element.attributes.push((attribute.key.0.to_owned(), value.into_owned()));
    }
    Ok(element)
}
