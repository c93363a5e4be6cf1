// The page's end of the worker.

const meta = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=lecturekit]"));
/** @type {{runtime: string, code: string, course: string, cells?: string, only?: string}} */
export const settings = JSON.parse(meta.content);
/** The site's own folder, wherever it is served from. */
export const ROOT = new URL("../../", import.meta.url);

export const ours = (/** @type {string} */ path) => new URL(`../${path}`, import.meta.url).href;

/** Start Python. Once it has failed or been stopped, every call fails. */
export function startPython() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} */
  const waiting = [];
  /** @type {Error | undefined} */
  let failure;
  let answers = 0;

  /** @returns {Promise<any>} */
  function post(/** @type {unknown} */ message) {
    if (failure) return Promise.reject(failure);
    worker.postMessage(message);
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  }

  function stop(/** @type {string} */ reason) {
    worker.terminate();
    failure ??= new Error(reason);
    for (const { reject } of waiting.splice(0)) reject(failure);
  }

  worker.onerror = () => stop("its worker did not load");
  worker.onmessage = ({ data }) => {
    answers += 1;
    if (data.error) stop(data.error);
    else waiting.shift()?.resolve(JSON.parse(data.json));
  };
  post(settings).catch(console.warn); // the first call fails for the same reason
  return {
    /** Call a method of `worker.py`. */
    call: (/** @type {string} */ name, /** @type {unknown[]} */ ...rest) => post(JSON.stringify([name, ...rest])),
    /** A number that stays the same for as long as Python is busy with one call, and is NaN while it is idle. */
    task: () => (waiting.length && answers ? answers : Number.NaN),
    stop,
  };
}

/** @typedef {ReturnType<typeof startPython>} Python */
