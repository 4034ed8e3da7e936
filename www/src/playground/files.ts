// Reads opened or dropped files, and tells the main file from its headers.

import type { State } from "../state/state";
import { count } from "../ui/format";

export interface SourceFile {
  name: string;
  text: string;
}

const MAX_FILE_BYTES = 4 << 20;
const HEADER = /\.(h|hh|hpp|hxx|cuh|inc|inl)$/i;

/** Throws an error that names the file where it is no source file. */
export async function readSourceFile(file: File): Promise<SourceFile> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is larger than the limit of ${count(MAX_FILE_BYTES >> 20)} MB.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} could not be read. If it is a folder, drop the files in it.`);
  });
  const text = decode(new Uint8Array(buffer));
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file.`);
  return { name: file.name, text };
}

/** UTF-16 is known by its byte order mark. What is not valid UTF-8 is taken as Windows-1252. */
export function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A file that another includes is a header, whatever its name. With no main file, the source stays. */
export function arrange(files: SourceFile[], state: State): Partial<State> {
  const includes = (text: string, name: string) =>
    [...text.matchAll(/#\s*include\s*["<](?:[^">\n]*\/)?([^">\n/]+)[">]/g)].some(
      (match) => match[1] === name,
    );
  const rank = ({ name, text }: SourceFile) => {
    if (files.some((other) => includes(other.text, name))) return 0;
    if (HEADER.test(name)) return text.includes("__global__") && !includes(state.source, name) ? 1 : 0;
    return 2 + Number(text.includes("__global__")) + 2 * Number(/\bmain\s*\(/.test(text));
  };
  const [main] = files.filter((file) => rank(file) > 0).sort((a, b) => rank(b) - rank(a));
  const others = files.filter((file) => file !== main).map(({ name, text }) => [name, text]);
  const headers = { ...state.headers, ...Object.fromEntries(others) };
  return main ? { source: main.text, fileName: main.name, headers, set: undefined } : { headers };
}
