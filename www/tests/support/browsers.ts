// Finds the system's browsers, so that no test downloads one.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of the first of these commands that is on PATH. */
export function findBrowser(...commands: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const path = commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync);
  if (!path) throw new Error(`None of ${commands.join(", ")} is on PATH. \`make test\` installs one.`);
  return path;
}
