//! Reads a program and the headers that it includes.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use warplens::Options;

use crate::args::Program;

/// More than any source that the engine accepts, so that its own message names the limit.
const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_HEADERS: usize = 1000;

/// A program as it was read.
pub struct Input {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub name: String,
    pub bytes: Vec<u8>,
    pub text: String,
    pub options: Options,
}

pub fn load(program: &Program) -> Result<Input, String> {
    let path = (program.file != Path::new("-")).then(|| program.file.clone());
    let name = path.as_ref().map_or("<stdin>".into(), |path| path.display().to_string());
    let bytes = match &path {
        Some(path) => std::fs::File::open(path).and_then(read),
        None => read(std::io::stdin()),
    };
    let bytes = bytes.map_err(|error| format!("cannot read {name}: {error}"))?;
    let text = decode(&bytes);
    let mut headers = BTreeMap::new();
    let folder = path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    gather_headers(&text, folder, &program.include, &mut headers);
    let options = Options {
        exact: program.exact,
        as_written: program.as_written,
        file_name: Some(name.clone()),
        defines: program.defines.iter().cloned().collect(),
        headers,
        args: program.args.clone(),
        set: program.set.iter().cloned().collect(),
        seed: program.seed,
        ..Options::default()
    };
    Ok(Input { path, name, bytes, text, options })
}

fn read(source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Reads every header that can be found, whatever `#if` it stands under. The engine notes the rest.
fn gather_headers(text: &str, folder: &Path, include: &[PathBuf], headers: &mut BTreeMap<String, String>) {
    for (name, quoted) in text.split(['\n', '\r']).filter_map(included_name) {
        if headers.contains_key(name) || headers.len() >= MAX_HEADERS {
            continue;
        }
        let folders = quoted.then_some(folder).into_iter().chain(include.iter().map(PathBuf::as_path));
        let Some(path) = folders.map(|folder| folder.join(name)).find(|path| path.is_file()) else {
            continue;
        };
        let Ok(bytes) = std::fs::File::open(&path).and_then(read) else { continue };
        let text = decode(&bytes);
        headers.insert(name.to_owned(), text.clone());
        gather_headers(&text, path.parent().unwrap_or(folder), include, headers);
    }
}

/// The name in an `#include` line, and whether it stands in quotes.
fn included_name(line: &str) -> Option<(&str, bool)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    Some((name, rest.starts_with('"')))
}
