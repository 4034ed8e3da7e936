// The package's entry point: the generated bindings, with an `init` that finds the wasm under Node too.
import initBindings from "./bindings.js";

export * from "./bindings.js";

export default async function init(options) {
  return initBindings(options ?? { module_or_path: ownWasm() });
}

function ownWasm() {
  const url = new URL("./warplens_bg.wasm", import.meta.url);
  // Node's fetch does not read files. Bundlers leave `getBuiltinModule` alone, as they would not an import.
  const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs");
  return files ? files.readFileSync(url) : url;
}
