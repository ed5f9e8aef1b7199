// Pyodide with NumPy and prfkit, all from this site. answering.py does the work.
// Pyodide waits for ever on a file that is cut or has the wrong type, so we fetch each one for it.

const FOLDER = new URL("../python/", import.meta.url).href;
/** @type {Record<string, string>} */
const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };

/** @type {any} */
let answering;

/** @param {string} file @param {(bytes: number) => void} count */
async function download(file, count) {
  try {
    const response = await fetch(FOLDER + file, { cache: "no-cache" });
    if (!response.ok || !response.body) throw { problem: "missing", file };
    const reader = response.body.getReader();
    const chunks = [];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      count(chunk.value.length);
    }
    const blob = new Blob(chunks, { type: TYPES[file.split(".").pop() ?? ""] });
    if (file.endsWith(".wasm") && !WebAssembly.validate(await blob.arrayBuffer()))
      throw { problem: "notStarted" };
    return blob;
  } catch (error) {
    throw error instanceof Error ? { problem: "cut", file } : error;
  }
}

/** @param {Record<string, number>} sizes */
async function load(sizes) {
  const [names, total] = [Object.keys(sizes), Object.values(sizes).reduce((a, b) => a + b)];
  let received = 0;
  /** @param {number} bytes */
  function count(bytes) {
    received += bytes;
    postMessage({ stage: "loading", share: received / total });
  }
  const blobs = await Promise.all(names.map((name) => download(name, count)));
  const file = (/** @type {string} */ end) => blobs[names.findIndex((name) => name.endsWith(end))];
  const module = (/** @type {string} */ name) => import(URL.createObjectURL(file(name)));
  postMessage({ stage: "starting" });
  globalThis.fetch = async (url) => new Response(file(`${url}`.replace(FOLDER, "")));
  const { loadPyodide } = await module("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: FOLDER,
    packageBaseUrl: FOLDER,
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
  });
  await pyodide.loadPackage(FOLDER + names.find((name) => name.endsWith(".whl")));
  pyodide.unpackArchive(await file("prfkit.zip").arrayBuffer(), "zip");
  return pyodide.pyimport("answering");
}

self.onmessage = async ({ data }) => {
  try {
    answering ??= await load(data.sizes);
    answering.prepare(data.request);
    postMessage({ stage: "running" });
    postMessage(JSON.parse(answering.answer(data.request)));
  } catch (error) {
    console.error(error);
    postMessage(error instanceof Error ? { problem: "notStarted" } : error);
  }
};
