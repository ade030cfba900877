//! A booklet described in TOML. `docs/books.md` lists the keys.

mod entry;

use std::path::{Path, PathBuf};

use mazewright::{Level, Outline, Phrase, Place, Reader, Setting};
use toml::de::DeTable;

use self::entry::{Entry, Lines, entries, fault};
use super::{Request, Section};
use crate::error::{Cause, Error, Result};
use crate::mask;

const BOOK_KEYS: &str = "title, subtitle, author, copyright, paper, printer, margin, gutter, bleed, ink, cover, title_page, \
                         answers_per_page, font, seed, [words], [[section]]";
const SECTION_KEYS: &str = "title, introduction, mazes, assume";
const SHARED_KEYS: &str = "style, per_page";
/// These say how puzzles are made, so they make no sense beside `mazes`.
const MAKING_KEYS: [&str; 6] = ["count", "difficulty", "shape", "mask", "designed", "weave"];

/// The files that a configuration names.
pub trait Files {
    /// Whether there is one of this name.
    fn has(&self, name: &str) -> bool;

    /// Its contents.
    ///
    /// # Errors
    /// Why it cannot be had.
    fn bytes(&mut self, name: &str) -> std::result::Result<Vec<u8>, Unusable>;

    /// Where the files that it names in turn, such as tilesets, are looked for.
    fn folder_of(&self, name: &str) -> PathBuf;

    /// Is told of each of those that was opened.
    ///
    /// # Errors
    /// Why it may not be used.
    fn admit(&mut self, path: &Path) -> std::result::Result<(), Unusable>;
}

/// Why one of the [`Files`] cannot be used.
#[derive(Clone, Debug)]
pub struct Unusable {
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub fix: &'static str,
}

/// A request that was read from a file, and where each part of it stood.
#[derive(Clone, Debug)]
pub struct Config {
    /// The booklet. Its puzzles are designed unless the file says otherwise.
    pub request: Request,
    /// The seed, if the file has one.
    pub seed: Option<u64>,
    /// What was dropped or guessed at in the files that it names.
    pub warnings: Vec<String>,
    /// The section, the key and the line of each entry. A section's header has no key.
    keys: Vec<(Option<usize>, String, usize)>,
    text: String,
}

impl Config {
    /// Reads the bytes of a TOML file.
    ///
    /// # Errors
    /// With the line, if it is no TOML, has a key or a value that is wrong, or names a file that cannot be used.
    pub fn read(bytes: &[u8], files: &mut dyn Files) -> Result<Self> {
        let text = text_of(bytes)?;
        let lines = Lines::of(&text);
        let table = DeTable::parse(&text).map_err(|error| {
            let line = lines.at(error.span().map_or(0, |span| span.start));
            fault(
                line,
                format!("this is not TOML: {}", error.message()),
                "write key = value, with texts in straight quotes",
            )
        })?;
        let request = Request { sections: Vec::new(), title_page: true, ..Request::default() };
        let mut config = Self { request, seed: None, warnings: Vec::new(), keys: Vec::new(), text: text.clone() };
        let mut usual = Section { designed: true, ..Section::default() };
        let all = entries(table.get_ref(), &lines);
        let (sections, others): (Vec<&Entry<'_>>, Vec<&Entry<'_>>) =
            all.iter().partition(|entry| entry.key == "section");
        for entry in others {
            config.keys.push((None, entry.key.clone(), entry.line));
            if !config.set_on_book(entry, files)? && !config.set_on_section(&mut usual, entry, files)? {
                return Err(unknown(entry, BOOK_KEYS));
            }
        }
        for entry in sections {
            entry.items()?.iter().try_for_each(|section| config.add_section(usual.clone(), section, files))?;
        }
        if config.request.sections.is_empty() {
            config.request.sections.push(usual);
        }
        Ok(config)
    }

    /// Returns whether the key is one of the whole book's.
    fn set_on_book(&mut self, entry: &Entry<'_>, files: &mut dyn Files) -> Result<bool> {
        let request = &mut self.request;
        match entry.key.as_str() {
            "title" | "subtitle" | "author" | "copyright" => request.phrases.push(phrase(entry)?),
            "words" => entry
                .table("[words]")?
                .iter()
                .try_for_each(|word| phrase(word).map(|word| request.phrases.push(word)))?,
            "font" => request.font = Some(bytes_of(entry, files)?),
            "seed" => self.seed = Some(entry.number("a whole number from 0", "7")?),
            _ => return entry.set_on(request),
        }
        Ok(true)
    }

    /// Returns whether the key is one that a section can also take from the top of the file.
    fn set_on_section(&mut self, section: &mut Section, entry: &Entry<'_>, files: &mut dyn Files) -> Result<bool> {
        if entry.key != "mask" {
            return entry.set_on(section);
        }
        section.masks = entry.items()?.iter().map(|item| self.mask(item, files)).collect::<Result<_>>()?;
        Ok(true)
    }

    fn add_section(&mut self, mut section: Section, header: &Entry<'_>, files: &mut dyn Files) -> Result<()> {
        let number = Some(self.request.sections.len());
        let entries = header.table("[[section]]")?;
        self.keys.push((number, String::new(), header.line));
        let mut reader = Reader::new();
        for entry in entries.iter().filter(|entry| entry.key == "assume") {
            for assumption in entry.items()? {
                reader = reader.assume(&assumption.text()?);
            }
        }
        for entry in &entries {
            self.keys.push((number, entry.key.clone(), entry.line));
            match entry.key.as_str() {
                "title" => section.title = entry.words()?,
                "introduction" => section.introduction = entry.words()?,
                "mazes" => {
                    section.mazes =
                        entry.items()?.iter().map(|item| self.maze(item, &reader, files)).collect::<Result<_>>()?
                }
                "assume" => {}
                _ if self.set_on_section(&mut section, entry, files)? => {}
                key if BOOK_KEYS.split(", ").any(|known| known == key) => {
                    return Err(
                        entry.fault(format!("{key} is for the whole book"), "move it above the first [[section]]")
                    );
                }
                _ => return Err(unknown(entry, SECTION_KEYS)),
            }
        }
        if let Some(entry) =
            entries.iter().find(|entry| !section.mazes.is_empty() && MAKING_KEYS.contains(&entry.key.as_str()))
        {
            return Err(entry.fault(
                format!("a section of your own mazes takes no {}", entry.key),
                "leave it out, or begin another section",
            ));
        }
        self.request.sections.push(section);
        Ok(())
    }

    fn mask(&mut self, entry: &Entry<'_>, files: &mut dyn Files) -> Result<Outline> {
        let name = entry.text()?;
        if let Some(outline) = mask::built_in(&name).filter(|_| !files.has(&name)) {
            return entry.blame(outline);
        }
        let outline = in_file(entry, Reader::new().read_outline(&bytes_of(entry, files)?))?;
        self.warn(&name, outline.warnings());
        Ok(outline)
    }

    fn maze(&mut self, entry: &Entry<'_>, reader: &Reader, files: &mut dyn Files) -> Result<Level> {
        let name = entry.text()?;
        let bytes = bytes_of(entry, files)?;
        let reading = in_file(entry, reader.clone().folder(files.folder_of(&name)).read(&bytes))?;
        for path in reading.files() {
            files.admit(path).map_err(|Unusable { cause, fix }| entry.fault(format!("{name}: {cause}"), fix))?;
        }
        // The whole map is printed, so it is not enough that its answer stands.
        in_file(entry, reading.level().check_settled())?;
        self.warn(&name, reading.warnings());
        let level = reading.cells().unwrap_or_else(|| reading.into_level());
        if in_file(entry, level.query().and_then(|query| query.solve(&level)))?.route().is_none() {
            return Err(entry.fault(
                format!("{name}: the maze has no answer"),
                "open a way from its start to its goal, or leave it out",
            ));
        }
        Ok(level)
    }

    fn warn(&mut self, name: &str, warnings: &[String]) {
        for warning in warnings.iter().map(|warning| format!("{name}: {warning}")) {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }

    /// An error of the request, put on the line that it comes from. It stays as it is if that cannot be told.
    pub fn locate(&self, error: Error) -> Error {
        let section = if let Some(Place::Section(number)) = error.place() { Some(number) } else { None };
        let line_of = |section: Option<usize>, key: &str| {
            self.keys.iter().find(|known| (known.0, known.1.as_str()) == (section, key)).map(|known| known.2)
        };
        let options = error.options();
        let keys = options.iter().map(|option| option.name().replace('-', "_"));
        let by_key = keys.into_iter().find_map(|key| line_of(section, &key).or(line_of(None, &key)));
        // A letter that no font has is on the first line that uses it.
        let by_letter = || {
            let cause = error.describe(mazewright::Axes::XY);
            let has_letter = |line: &str| {
                line.chars().any(|letter| !letter.is_ascii() && cause.contains(&letter.escape_debug().to_string()))
            };
            self.text.lines().position(has_letter).map(|index| index + 1).filter(|_| options == [Setting::Font])
        };
        let by_section = || line_of(section.or(Some(0)), "");
        match by_letter().or(by_key).or_else(by_section) {
            Some(line) => error.on_line(line),
            None => error,
        }
    }
}

/// Windows editors save a mark at the start, and some of them UTF-16.
fn text_of(bytes: &[u8]) -> Result<String> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    match text.lines().position(|line| is_damaged && line.contains(char::REPLACEMENT_CHARACTER)) {
        Some(index) => Err(fault(index + 1, "the text is not UTF-8", "save the file as UTF-8")),
        None => Ok(text.into()),
    }
}

fn unknown(entry: &Entry<'_>, keys: &str) -> Error {
    entry.fault(
        format!("there is no key {:?} here", entry.key),
        format!("use one of {keys}, {}, {SHARED_KEYS}", MAKING_KEYS.join(", ")),
    )
}

fn phrase(entry: &Entry<'_>) -> Result<(Phrase, String)> {
    let phrase: Phrase = entry.blame(entry.key.parse())?;
    let text = entry.words()?;
    match phrase.placeholder() {
        // It would be printed on every page.
        Some(placeholder) if text.contains('{') && !text.contains(placeholder) => Err(entry.fault(
            format!("{phrase} has braces, but not its number"),
            format!("write {placeholder} where the number goes"),
        )),
        _ => Ok((phrase, text)),
    }
}

fn bytes_of(entry: &Entry<'_>, files: &mut dyn Files) -> Result<Vec<u8>> {
    files.bytes(&entry.text()?).map_err(|Unusable { cause, fix }| entry.fault(cause, fix))
}

/// Puts a fault of a file on the line that names it.
fn in_file<T>(entry: &Entry<'_>, outcome: mazewright::Result<T>) -> Result<T> {
    let name = entry.text()?;
    outcome.map_err(|error| {
        let keys: Vec<String> =
            error.assumptions().iter().map(|assumption| format!("assume = {assumption:?}")).collect();
        let settling = (!keys.is_empty()).then(|| format!("add {} to its section", keys.join(" or ")));
        let error = Error::from(error);
        let cause = format!("{name}: {}", error.describe(mazewright::Axes::XY));
        Cause::BadConfig { line: entry.line, cause, fix: settling.or(error.fix(mazewright::Axes::XY)) }.into()
    })
}
