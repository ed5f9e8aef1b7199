// Pyodide with NumPy and prfkit, all from this site. answering.py does the work.

const FOLDER = new URL("../python/", import.meta.url).href;

/** @type {Promise<any> | undefined} */
let answering;

/** Count the bytes of all that Pyodide fetches. @param {number} total */
function reportProgress(total) {
  const plainFetch = fetch;
  let received = 0;
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request);
    const count = new WritableStream({
      write(chunk) {
        received += chunk.length;
        postMessage({ share: Math.min(0.99, received / total) });
      },
    });
    response.clone().body?.pipeTo(count);
    return response;
  };
}

/** @param {Record<string, number>} sizes */
async function load(sizes) {
  postMessage({ share: 0 });
  reportProgress(Object.values(sizes).reduce((sum, size) => sum + size));
  const { loadPyodide } = await import(`${FOLDER}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: FOLDER, packageBaseUrl: FOLDER });
  await pyodide.loadPackage(FOLDER + Object.keys(sizes).find((name) => name.endsWith(".whl")));
  pyodide.unpackArchive(await (await fetch(`${FOLDER}prfkit.zip`)).arrayBuffer(), "zip");
  return pyodide.pyimport("answering");
}

self.onmessage = async ({ data }) => {
  try {
    answering ??= load(data.sizes);
    const python = await answering;
    python.prepare(data.request);
    postMessage({ share: 1 });
    postMessage({ reply: JSON.parse(python.answer(data.request)) });
  } catch (error) {
    console.error(error);
    postMessage({ failed: true });
  }
};
