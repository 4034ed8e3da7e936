// Builds the engine into the npm package, as wasm-pack.toml says.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";

type Table = Record<string, string | boolean>;

interface Settings {
  "wasm-pack": Table & { "out-dir": string; "out-name": string };
  cargo: Table;
  profile: Table;
  rustc: { flags: string[] };
  "wasm-opt": { flags: string[] };
}

function flags(table: Table): string[] {
  return Object.entries(table)
    .filter(([, value]) => value !== false)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
}

function cargoConfig(prefix: string, table: Record<string, unknown>): string[] {
  return Object.entries(table).map(([key, value]) => `--config=${prefix}.${key}=${JSON.stringify(value)}`);
}

function run(command: string, args: string[]) {
  execFileSync(command, args, { stdio: "inherit" });
}

process.chdir(join(import.meta.dirname, "../.."));
const settings = parse(readFileSync("wasm-pack.toml", "utf8")) as unknown as Settings;
const { "out-dir": directory, "out-name": name } = settings["wasm-pack"];
const wasm = join(directory, `${name}_bg.wasm`);

rmSync(directory, { recursive: true, force: true });
run("wasm-pack", [
  "build",
  ...flags(settings["wasm-pack"]),
  ".",
  "--",
  ...flags(settings.cargo),
  ...cargoConfig("profile.release", settings.profile),
  ...cargoConfig("target.wasm32-unknown-unknown", { rustflags: settings.rustc.flags }),
]);
run("wasm-opt", [...settings["wasm-opt"].flags, wasm, "-o", wasm]);

// The package's own entry point takes the generated one's name, and wraps it.
renameSync(join(directory, `${name}.js`), join(directory, "bindings.js"));
cpSync("www/package", directory, { recursive: true });
for (const file of ["README.md", "LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(file, join(directory, file));
