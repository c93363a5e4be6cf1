// The visitor's work: kept in the browser, under the keys that `archive.py` describes, and downloaded from there.
import { find, say } from "./page.js";
import { ours, ROOT, settings } from "./python.js";

const PREFIX = `lecturekit:${ROOT.pathname}:`; // several courses may share a host
/** @type {Record<string, string>} What the browser refused, which lasts as long as the page. */
const unsaved = {};

/** @returns {Record<string, string>} */
export function saved() {
  try {
    const mine = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return { ...Object.fromEntries(mine.map(([key, text]) => [key.slice(PREFIX.length), text])), ...unsaved };
  } catch {
    return { ...unsaved };
  }
}

export function save(/** @type {Record<string, string>} */ texts) {
  for (const [key, text] of Object.entries(texts)) {
    try {
      localStorage.setItem(PREFIX + key, text);
      delete unsaved[key];
    } catch {
      unsaved[key] = text;
    }
  }
  find(".unsaved").hidden = !Object.keys(unsaved).length;
}

/**
 * Say at once if nothing can be stored, and call `changed` when another tab has stored something.
 * @param {() => import("./python.js").Python} python makes the download
 * @param {() => void} changed
 */
export function keepWork(python, changed) {
  save({ opened: "yes" });
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changed());
  addEventListener("pageshow", ({ persisted }) => persisted && changed());
  addEventListener("beforeunload", (event) => {
    if (Object.keys(unsaved).some((key) => key.startsWith("draft:"))) event.preventDefault();
  });
  find(".download").onclick = () =>
    withCourse("Making your download…", async (course) => {
      const bytes = Uint8Array.from(atob(await python().call("pack", saved(), course)), (byte) => byte.charCodeAt(0));
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
      Object.assign(document.createElement("a"), { href, download: "my-course.zip" }).click();
    });
}

/**
 * @param {string} doing
 * @param {(course: unknown) => Promise<void>} job is given the blank course folder
 */
export async function withCourse(doing, job) {
  say(doing);
  try {
    await job(await (await fetch(ours(settings.course))).json());
    say("");
  } catch (error) {
    console.error(error);
    say("That did not work, and your answers are as they were. Check the connection, reload and try again.");
  }
}
