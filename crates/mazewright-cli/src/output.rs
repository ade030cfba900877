//! Writing results: to standard output, or to a file that is never left half written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use atomic_write_file::AtomicWriteFile;
use clap::Args;
use mazewright::{Level, OutputFormat, Style};
use mazewright_app::write;
use serde::Serialize;

use crate::failure::{About, Failure, Result, harmless_lines};
use crate::flags::Flags;
use crate::json;
use crate::overwrite::{self, Overwrite};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputFlags {
    /// Write to a file, whose extension picks the format: txt, map, json, tmj, tmx, png, svg or pdf
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) looks: Flags<write::Options>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl OutputFlags {
    /// The file to write, unless that is standard output.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The format that the flags ask for, if they ask for any.
    pub(crate) fn format(&self) -> Result<Option<OutputFormat>> {
        let format = self.looks.has("format").then_some(self.looks.format);
        if format.is_none() && self.file().is_none() && self.looks.style() != Style::default() {
            return Err(Failure::new("a style and an ink are for pictures", "write a png, an svg or a pdf (-o)"));
        }
        let (None, Some(path)) = (format, self.file()) else { return Ok(format) };
        let extension = path.extension().map(|extension| extension.to_string_lossy());
        write::format_of_extension(extension.as_deref()).map(Some).about(path)
    }

    pub(crate) fn write(
        &self,
        format: OutputFormat,
        write: impl FnOnce(write::Options, &mut dyn Write) -> mazewright_app::Result<()>,
    ) -> Result<()> {
        if self.file().is_none() && matches!(format, OutputFormat::Png | OutputFormat::Pdf) {
            refuse_terminal()?;
        }
        to_file_or_stdout(self.file(), |out| Ok(write(self.options(format), out)?))?;
        self.write_companion(format)
    }

    /// Writes a level that was read from `input`, whose reader `skipped` some things. If the output is that same
    /// file, nothing of it may be lost.
    pub(crate) fn write_level(
        &self,
        format: OutputFormat,
        (input, skipped): (&Path, &[String]),
        level: &Level,
        write: impl FnOnce(write::Options, &mut dyn Write) -> mazewright_app::Result<()>,
    ) -> Result<()> {
        let Some(path) = self.file().filter(|path| !self.overwrite.force && overwrite::is_in_place(input, path)) else {
            return self.write(format, write);
        };
        if !skipped.is_empty() {
            return Err(overwrite::refusal(&skipped.join("; ")).about(path));
        }
        let mut bytes = Vec::new();
        write(self.options(format), &mut bytes).about(path)?;
        if !write::reads_back(&bytes, level) {
            return Err(overwrite::refusal(&format!("what {format} cannot hold of the map")).about(path));
        }
        replace(path, |out| Ok(out.write_all(&bytes)?)).about(path)?;
        self.write_companion(format)
    }

    fn options(&self, format: OutputFormat) -> write::Options {
        write::Options { format, ..*self.looks }
    }

    /// A file of that name that is there already may be the user's own, and stays.
    fn write_companion(&self, format: OutputFormat) -> Result<()> {
        let (Some(file), Some((name, bytes))) = (self.file(), format.companion()) else { return Ok(()) };
        let path = file.with_file_name(name);
        let is_stored = fs::symlink_metadata(file).is_ok_and(|file| file.is_file());
        if !is_stored || fs::symlink_metadata(&path).is_ok() {
            return Ok(());
        }
        to_file(&path, |out| Ok(out.write_all(bytes)?)).about(&path)
    }
}

/// For a command that writes one binary format: refuses a terminal, and another extension for the reason given.
pub(crate) fn check_binary_output(path: &Path, extension: &str, reason: &str) -> Result<()> {
    if path == Path::new("-") {
        return refuse_terminal();
    }
    if path.extension().is_some_and(|given| !given.eq_ignore_ascii_case(extension)) {
        return Err(Failure::new(reason, format!("name the file *.{extension}")).about(path));
    }
    Ok(())
}

/// Keeps binary output off a terminal.
fn refuse_terminal() -> Result<()> {
    match io::IsTerminal::is_terminal(&io::stdout()) {
        true => Err(Failure::new("this format cannot be shown on a terminal", "write it to a file (-o)")),
        false => Ok(()),
    }
}

pub(crate) fn to_file_or_stdout(path: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    match path.filter(|&path| path != Path::new("-")) {
        Some(path) => to_file(path, write).about(path),
        None => to_stdout(write),
    }
}

pub(crate) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    buffered(io::stdout().lock(), write)
}

pub(crate) fn buffered(out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Writes a file, unless this run has read it.
pub(crate) fn to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    overwrite::check(path)?;
    replace(path, write)
}

/// Refuses now what [`to_file`] would refuse after long work.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    overwrite::check(path).and_then(|()| draft(path)).map(drop).about(path)
}

/// Writes beside the file, syncs and renames, so that a failure or a power cut leaves the old one or the new, whole.
pub(crate) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let Some(draft) = draft(path)? else { return buffered(File::options().write(true).open(path)?, write) };
    buffered(draft.as_file(), write)?;
    Ok(draft.commit()?)
}

/// `None` for a device or a pipe, which must not be replaced.
fn draft(path: &Path) -> Result<Option<AtomicWriteFile>> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() && !old.is_dir() => return Ok(None),
        Ok(_) => check_replaceable(path)?,
        Err(_) if names_a_device(path) => return Ok(None),
        Err(error) if error.kind() == io::ErrorKind::NotFound && !names_a_folder(path) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(Some(AtomicWriteFile::open(end_of_links(path)?)?))
}

/// Whether it is a name such as `NUL` on Windows, which has no metadata.
fn names_a_device(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    matches!(path.components().next(), Some(Component::Prefix(start)) if matches!(start.kind(), Prefix::DeviceNS(_)))
}

/// Whether a slash follows its last name.
fn names_a_folder(path: &Path) -> bool {
    path.file_name().is_none_or(|name| !path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
}

/// Refuses a folder and a read-only file. A rename needs no leave from the file that it replaces.
pub(crate) fn check_replaceable(path: &Path) -> Result<()> {
    let old = fs::metadata(path)?;
    if old.is_dir() {
        return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
    }
    if old.permissions().readonly() {
        return Err(Failure::new("it is read-only", "make it writable, or use another name"));
    }
    // Windows does not replace a file that a viewer or a spreadsheet has open, and the failed rename would leave the draft behind.
    #[cfg(windows)]
    {
        const RIGHT_TO_DELETE: u32 = 0x1_0000;
        std::os::windows::fs::OpenOptionsExt::access_mode(&mut File::options(), RIGHT_TO_DELETE).open(path)?;
    }
    Ok(())
}

/// What a path leads to, which need not exist yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its links lead round in a circle"))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    to_stdout(|out| {
        json::write(value, out)?;
        Ok(writeln!(out)?)
    })
}

pub(crate) fn print_line(line: &str) -> Result<()> {
    to_stdout(|out| Ok(writeln!(out, "{}", harmless_lines(line))?))
}

/// `path` if nothing has that name, and else the first free one with `-2`, `-3` and so on before its extension.
pub(crate) fn free_name(path: &Path) -> PathBuf {
    let numbered = (2_u64..).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        path.with_file_name(name)
    });
    std::iter::once(path.to_owned())
        .chain(numbered)
        .find(|path| fs::symlink_metadata(path).is_err())
        .unwrap_or_default()
}
