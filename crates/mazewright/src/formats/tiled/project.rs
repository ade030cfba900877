//! The classes of the project that a map belongs to, and the traits that an element has with them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::element::Element;
use super::json::scalar;
use crate::base::error::Result;
use crate::formats::account::Account;
use crate::formats::decode::Text;
use crate::formats::editor::traits::Traits;
use crate::formats::json::read::syntax_error;
use crate::formats::linked;
use crate::formats::reader::Reader;

const EXTENSION: &str = "tiled-project";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ProjectFile {
    folders: Vec<PathBuf>,
    property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Class {
    name: String,
    members: Vec<Member>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Member {
    name: String,
    property_type: String,
    value: Value,
}

fn parse(bytes: &[u8]) -> Result<ProjectFile> {
    serde_json::from_str(&Text::decode(bytes)?.content).map_err(|error| syntax_error(&error))
}

/// A map does not name its project, so it is looked for, but only once the map is seen to use a class.
pub(super) struct Project<'a> {
    reader: &'a Reader,
    /// It lists the files that were opened.
    pub(super) account: Account,
    was_sought: bool,
    pub(super) is_found: bool,
    classes: BTreeMap<String, Vec<Member>>,
}

impl<'a> Project<'a> {
    pub(super) fn new(reader: &'a Reader) -> Self {
        Self { reader, account: Account::default(), was_sought: false, is_found: false, classes: BTreeMap::new() }
    }

    /// `traits`, with whatever an element says in place of them.
    pub(super) fn traits(&mut self, mut traits: Traits, element: &Element) -> Result<Traits> {
        if !element.class().is_empty() {
            traits.class = element.class().into();
            traits.defaults.clear();
            self.add_defaults(element.class(), &mut traits.defaults)?;
        }
        let mut waiting: Vec<&Element> = element.all("properties").collect();
        while let Some(properties) = waiting.pop() {
            for property in properties.all("property") {
                // A property of a class lists only the members that were changed.
                if property.get("type") == "class" {
                    self.add_defaults(property.get("propertytype"), &mut traits.defaults)?;
                }
                match property.first("properties") {
                    Some(members) => waiting.push(members),
                    None => drop(traits.own.insert(property.get("name").into(), property.get("value").into())),
                }
            }
        }
        Ok(traits)
    }

    fn add_defaults(&mut self, class: &str, defaults: &mut BTreeMap<String, String>) -> Result<()> {
        if !std::mem::replace(&mut self.was_sought, true) {
            let files = self.find()?;
            self.is_found = !files.is_empty();
            let classes = files.into_iter().flat_map(|file| file.property_types);
            self.classes = classes.map(|class| (class.name, class.members)).collect();
        }
        // What an outer class gives comes first. A class can hold itself.
        let mut seen = BTreeSet::from([class]);
        let mut waiting = VecDeque::from([class]);
        while let Some(class) = waiting.pop_front() {
            for member in self.classes.get(class).into_iter().flatten() {
                add_value(&member.name, &member.value, defaults);
                if seen.insert(&member.property_type) {
                    waiting.push_back(&member.property_type);
                }
            }
        }
        Ok(())
    }

    /// Those that were handed over, or else those of the nearest folder that has any.
    fn find(&mut self) -> Result<Vec<ProjectFile>> {
        let is_project = |path: &Path| path.extension().is_some_and(|extension| extension == EXTENSION);
        let mut found = Vec::new();
        for (name, bytes) in self.reader.tilesets.iter().filter(|(name, _)| is_project(Path::new(name))) {
            found.push(parse(bytes).map_err(|error| error.in_file(Path::new(name)))?);
        }
        let home = self.reader.folder.as_ref().and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
        let Some(home) = home else { return Ok(found) };
        for folder in home.ancestors() {
            if !found.is_empty() {
                break;
            }
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let paths: BTreeSet<PathBuf> = entries.map(|entry| entry.path()).filter(|path| is_project(path)).collect();
            let holds_map = |own: &PathBuf| folder.join(own).canonicalize().is_ok_and(|own| home.starts_with(own));
            for path in paths {
                let file = linked::read_file(&path, &mut self.account).and_then(|bytes| parse(&bytes).ok());
                found.extend(file.filter(|file| folder == home || file.folders.iter().any(holds_map)));
            }
        }
        Ok(found)
    }
}

/// The parser limits the depth of a value.
fn add_value(name: &str, value: &Value, defaults: &mut BTreeMap<String, String>) {
    match value {
        Value::Object(members) => members.iter().for_each(|(name, value)| add_value(name, value, defaults)),
        _ => drop(defaults.entry(name.into()).or_insert_with(|| scalar(value))),
    }
}
