//! The tilesets and the templates that a map keeps in files of their own. Each is opened once.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::element::{Element, damaged};
use super::project::Project;
use super::tileset::Tileset;
use super::{json, xml};
use crate::base::error::{Error, Result};
use crate::formats::account::Account;
use crate::formats::decode::Text;
use crate::formats::linked;
use crate::formats::reader::Reader;

pub(super) fn parse(text: &str) -> Result<Element> {
    if text.trim_start().starts_with('{') { json::parse(text) } else { xml::parse(text) }
}

/// An object that others are copies of.
pub(super) struct Template {
    pub(super) object: Element,
    /// The set of the tile that it shows, and that set's first id in the template.
    pub(super) tileset: Option<(u32, Rc<Tileset>)>,
}

pub(super) struct Files<'a> {
    reader: &'a Reader,
    account: &'a mut Account,
    pub(super) project: Project<'a>,
    /// All that the map itself refers to.
    sources: Vec<String>,
    tilesets: BTreeMap<String, Rc<Tileset>>,
    templates: BTreeMap<String, Option<Rc<Template>>>,
}

impl<'a> Files<'a> {
    pub(super) fn new(map: &Element, reader: &'a Reader, account: &'a mut Account) -> Self {
        let mut sources: Vec<String> = map.all("tileset").map(|tileset| tileset.get("source").into()).collect();
        let mut waiting = vec![map];
        while let Some(element) = waiting.pop() {
            waiting.extend(&element.children);
            if !element.get("template").is_empty() {
                sources.push(element.get("template").into());
            }
        }
        sources.sort_unstable();
        sources.dedup();
        Self {
            reader,
            account,
            project: Project::new(reader),
            sources,
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
        }
    }

    /// `None` if the file cannot be read, which the account then says.
    fn open(&mut self, source: &str, kind: &str) -> Result<Option<Element>> {
        let wrong_kind =
            || Error::malformed(format!("this is no Tiled {kind}")).with_fix("give the file that the map names");
        let root = linked::open(self.reader, source, &self.sources, self.account, |bytes| {
            let text = Text::decode(bytes).map_err(|_| wrong_kind())?;
            if !text.content.trim_start().starts_with(['<', '{']) {
                return Err(wrong_kind());
            }
            Some(parse(&text.content)?).filter(|root| root.tag == kind).ok_or_else(wrong_kind)
        })?;
        if root.is_none() {
            self.account.skip(format!("the {kind} {source:?}, which could not be read"));
        }
        Ok(root)
    }

    /// The set that a `tileset` element is or refers to, in the file at `referrer`. A missing one is empty.
    pub(super) fn tileset(&mut self, element: &Element, referrer: Option<&str>) -> Result<Rc<Tileset>> {
        let source = match (element.get("source"), referrer) {
            ("", _) => return Ok(Rc::new(Tileset::of(element, &mut self.project)?)),
            (source, Some(referrer)) => linked::relative_to(referrer, source),
            (source, None) => source.into(),
        };
        if let Some(known) = self.tilesets.get(&source) {
            return Ok(known.clone());
        }
        let root = self.open(&source, "tileset")?;
        let set = Rc::new(match root {
            Some(root) => Tileset::of(&root, &mut self.project)?,
            None => Tileset::missing(&source),
        });
        self.tilesets.insert(source, set.clone());
        Ok(set)
    }

    pub(super) fn template(&mut self, source: &str) -> Result<Option<Rc<Template>>> {
        if let Some(known) = self.templates.get(source) {
            return Ok(known.clone());
        }
        let mut template = None;
        if let Some(root) = self.open(source, "template")? {
            let object = root.first("object").filter(|object| object.get("template").is_empty());
            let object = object.ok_or_else(|| damaged(format!("the template {source:?} has no object of its own")))?;
            let mut tileset = None;
            if let Some(element) = root.first("tileset") {
                tileset = Some((element.number("firstgid")?, self.tileset(element, Some(source))?));
            }
            template = Some(Rc::new(Template { object: object.clone(), tileset }));
        }
        self.templates.insert(source.into(), template.clone());
        Ok(template)
    }
}
