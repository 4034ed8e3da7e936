//! `warplens fix`: applies checked edits to a file, and takes them back.

use std::io::Write;
use std::path::{Path, PathBuf};

use similar::{ChangeTag, TextDiff};
use warplens::Analysis;

use crate::args::Fix;
use crate::files::Input;
use crate::{Outcome, annotate, load, terminal};

/// Each fix lowers the cost, so the search ends; this bounds how long that may take.
const MAX_FIXES: usize = 12;

pub fn run(args: &Fix) -> Outcome {
    if args.undo {
        return undo(&args.program.file);
    }
    let input = load(&args.program, &args.target)?;
    let to_stdout = input.path.is_none() && !args.dry_run;
    let (mut text, mut options) = (input.text.clone(), input.options.clone());
    for _ in 0..MAX_FIXES {
        let analysis = Analysis::new(&text, &options, &mut |_| {}).map_err(|error| error.to_string())?;
        if analysis.report().has_errors() {
            annotate::print_errors(&input, analysis.report());
            return Ok(false);
        }
        let Some(fix) = (0..analysis.report().findings.len()).find_map(|finding| analysis.fix(finding))
        else {
            break;
        };
        if !to_stdout {
            annotate::print_fix(&fix, &text);
        }
        options.set.extend(fix.set);
        text = fix.source;
    }
    if to_stdout {
        _ = std::io::stdout().write_all(&encode(&input, &text));
    } else if text == input.text {
        terminal::print("No checked fix was found. `warplens analyze` shows any findings, with advice.");
    } else if let Some(path) = input.path.as_deref().filter(|_| !args.dry_run) {
        write(path, &input, &text).map_err(|error| format!("cannot write {}: {error}", input.name))?;
        terminal::print(&format!("Rewrote {0}. `warplens fix --undo {0}` takes that back.", input.name));
    }
    Ok(true)
}

/// Each run makes a backup of its own, so that none is lost to a later one.
fn write(path: &Path, input: &Input, text: &str) -> std::io::Result<()> {
    let free = (1..).map(|number| backup(path, number)).find(|backup| !backup.exists());
    std::fs::copy(path, free.expect("some name is free"))?;
    std::fs::write(path, encode(input, text))
}

fn undo(path: &Path) -> Outcome {
    let latest = (1..).map(|number| backup(path, number)).take_while(|backup| backup.exists()).last();
    let latest = latest.ok_or_else(|| format!("there is no {} to go back to", backup(path, 1).display()))?;
    let undone = PathBuf::from(format!("{}.undone", path.display()));
    let restored = std::fs::copy(path, &undone).and_then(|_| std::fs::rename(&latest, path));
    restored.map_err(|error| format!("cannot restore {}: {error}", path.display()))?;
    terminal::print(&format!(
        "Restored {}. The text that it held is in {}.",
        path.display(),
        undone.display()
    ));
    Ok(true)
}

fn backup(path: &Path, number: u32) -> PathBuf {
    let suffix = if number == 1 { String::new() } else { format!(".{number}") };
    PathBuf::from(format!("{}.orig{suffix}", path.display()))
}

/// The new text in the file's own encoding. Unchanged lines keep their bytes, whatever those mean.
fn encode(input: &Input, text: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(&input.bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let (mark, body) = input.bytes.split_at(mark);
    let mut bytes = mark.to_vec();
    if encoding != encoding_rs::UTF_8 {
        let unit = if encoding == encoding_rs::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(unit));
        return bytes;
    }
    let lines = |text| -> Vec<&str> { str::split_inclusive(text, '\n').collect() };
    let (old, new) = (lines(&input.text), lines(text));
    let old_bytes: Vec<&[u8]> = body.split_inclusive(|&byte| byte == b'\n').collect();
    for change in TextDiff::from_slices(&old, &new).iter_all_changes() {
        match (change.tag(), change.old_index()) {
            (ChangeTag::Equal, Some(line)) => bytes.extend(old_bytes[line]),
            (ChangeTag::Insert, _) => bytes.extend(change.value().as_bytes()),
            _ => {}
        }
    }
    bytes
}
