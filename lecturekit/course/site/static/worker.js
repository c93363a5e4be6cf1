// Loads Pyodide and the package, and passes each request to `worker.py`.

/** @typedef {{runtime: string, code: string, cells?: string, only?: string}} Settings */

async function download(/** @type {string} */ path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.arrayBuffer();
}

/** @returns {Promise<(request: string) => string>} */
async function start(/** @type {Settings} */ { runtime, code, cells, only }) {
  const indexURL = new URL(`../${runtime}/`, import.meta.url).href;
  const zips = [`${runtime}/libraries.zip`, `${code}/lecturekit.zip`];
  const [pyodide, notebook, ...archives] = await Promise.all([
    import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL })),
    cells ? download(cells) : new ArrayBuffer(0),
    ...zips.map(download),
  ]);
  const extractDir = pyodide.pyimport("site").getsitepackages().get(0);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide.pyimport("lecturekit.course.site.worker").Worker(pyodide.toPy(new Uint8Array(notebook)), only ?? "")
    .answer;
}

/** @type {Promise<(request: string) => string> | undefined} */
let python;

// The first message is the settings. Each message gets one answer, in order.
self.onmessage = async ({ data }) => {
  const isFirst = !python;
  python ??= start(data);
  try {
    const answer = await python;
    self.postMessage({ json: isFirst ? "null" : answer(data) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
