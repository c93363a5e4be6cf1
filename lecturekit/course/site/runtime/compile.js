// node compile.js PYODIDE FOLDER: compile the Python in FOLDER with Pyodide's own, so that no visitor has to.
// @ts-nocheck: Node.js runs this, and the types at hand are the browser's.
import process from "node:process";
import { pathToFileURL } from "node:url";

const [home, root] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: home });
pyodide.mountNodeFS("/work", root);
pyodide.runPython(`
import compileall, py_compile, site
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
assert compileall.compile_dir("/work", ddir=site.getsitepackages()[0], quiet=1, invalidation_mode=unchecked)
`);
