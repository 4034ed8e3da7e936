// Times the wasm package in a browser's worker, which is where the playground runs it.

import { timeWasm } from "./timings.mjs";

self.onmessage = async ({ data }) => {
  const bytes = await (await fetch("/pkg/warplens_bg.wasm")).arrayBuffer();
  timeWasm("/pkg/bindings.js", bytes, data).then(postMessage, reportError);
};
