//! Moves text between the program's memory and its output.

use super::printf::{Arguments, format};
use super::{MAX_OUTPUT, heap};
use crate::diagnostic::Diagnostic;
use crate::eval::World;
use crate::eval::memory::{Fault, Memory};
use crate::source::Span;

/// Reads a C string, or its first `most` bytes. One that lacks its zero ends with its allocation.
pub fn load(memory: &Memory, address: u64, most: usize) -> Result<Vec<u8>, Fault> {
    const STEP: usize = 128;
    let room = heap::extent(memory, address).max(1).min(most as u64) as usize;
    let mut text = Vec::new();
    while text.len() < room {
        let start = text.len();
        text.resize(room.min(start + STEP), 0);
        memory.read(address + start as u64, &mut text[start..])?;
        if let Some(end) = text[start..].iter().position(|&byte| byte == 0) {
            text.truncate(start + end);
            break;
        }
    }
    Ok(text)
}

pub fn store(memory: &mut Memory, address: u64, text: &[u8]) -> Result<(), Fault> {
    memory.write(address, &[text, &[0]].concat())
}

/// Yields the length of the text.
pub fn print(
    world: &mut World,
    stream: u64,
    template: u64,
    arguments: Arguments,
    at: Span,
) -> Result<u64, Fault> {
    if open_stream(world, stream).is_none() {
        return Ok(0);
    }
    let text = format(&world.memory, template, arguments)?;
    append(world, stream, &text, at);
    Ok(text.len() as u64)
}

/// Yields the length that the text would have in a buffer that is large enough.
pub fn print_into(
    world: &mut World,
    buffer: u64,
    size: u64,
    template: u64,
    arguments: Arguments,
) -> Result<u64, Fault> {
    let text = format(&world.memory, template, arguments)?;
    if size > 0 {
        store(&mut world.memory, buffer, &text[..(text.len() as u64).min(size - 1) as usize])?;
    }
    Ok(text.len() as u64)
}

pub fn write(world: &mut World, stream: u64, from: u64, size: u64, at: Span) -> Result<(), Fault> {
    if open_stream(world, stream).is_some() {
        let mut text = vec![0; size.min(MAX_OUTPUT as u64) as usize];
        world.memory.read(from, &mut text)?;
        append(world, stream, &text, at);
    }
    Ok(())
}

/// `None` for a stream that is full, or leads nowhere.
fn open_stream(world: &mut World, stream: u64) -> Option<&mut Vec<u8>> {
    let output = match stream {
        1 => &mut world.stdout,
        2 => &mut world.stderr,
        _ => return None,
    };
    (output.len() < MAX_OUTPUT).then_some(output)
}

fn append(world: &mut World, stream: u64, text: &[u8], at: Span) {
    let held = if stream == 1 { world.runtime.held_output } else { 0 };
    let Some(output) = open_stream(world, stream) else { return };
    let start = output.len().saturating_sub(held);
    output.extend(text);
    output[start..].rotate_right(text.len());
    if output.len() >= MAX_OUTPUT {
        output.truncate(MAX_OUTPUT);
        let message =
            format!("the output reaches the limit of {} MB here, and the rest is dropped", MAX_OUTPUT >> 20);
        world.diagnose(Diagnostic::note("limit", at, message));
    }
}

/// The number that a C string starts with, and its length: 0 where there is none.
pub fn leading_float(memory: &Memory, address: u64) -> Result<(f64, usize), Fault> {
    const LONGEST: usize = 64;
    let text = load(memory, address, LONGEST)?;
    let prefix = |length| Some((str::from_utf8(&text[..length]).ok()?.parse().ok()?, length));
    Ok((1..=text.len()).rev().find_map(prefix).unwrap_or((0.0, 0)))
}
