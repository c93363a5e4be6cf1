// The contents page: how far the student is, and loading work from a file. Python starts only if it is needed.
import { find, findAll } from "./page.js";
import { startPython } from "./python.js";
import { keepWork, save, saved, withCourse } from "./work.js";

/**
 * @typedef {Record<"answers" | "clashes" | "kept" | "unread", string[]>} Names
 * @typedef {Names & {refusal?: string, store: Record<string, string>, counted: boolean}} Unpacked
 */

/** @type {import("./python.js").Python | undefined} */
let started;

function python() {
  started ??= startPython();
  return started;
}

function isCorrect(/** @type {string} */ name, /** @type {Record<string, string>} */ texts) {
  try {
    return JSON.parse(texts[`record:${name}`]).blanks[name].status === "correct";
  } catch {
    return false;
  }
}

function showStandings() {
  const texts = saved();
  for (const standing of findAll(".standing")) {
    /** @type {string[]} */
    const names = standing.dataset.blanks.split(" ");
    const value = names.filter((name) => isCorrect(name, texts)).length;
    const bar = Object.assign(document.createElement("progress"), { max: names.length, value, ariaHidden: "true" });
    standing.replaceChildren(`${value} of ${names.length}`, bar);
  }
}

/** @returns {Promise<string>} */
function base64(/** @type {File} */ file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

/** @returns {Promise<string>} What happened. */
async function load(/** @type {File} */ file, /** @type {unknown} */ course) {
  if (file.size > 100e6) return "That file is over 100 MB. Zip only the notebooks and the record, and load that.";
  /** @type {Unpacked} */
  const unpacked = await python().call("unpack", saved(), course, await base64(file));
  const { refusal, store, answers, clashes, kept, unread, counted } = unpacked;
  if (refusal) return refusal;
  const question = `This browser has other answers to ${clashes.join(", ")}. Replace them with the file's?`;
  if (clashes.length && !confirm(`${question}\n\nCancel keeps them, and loads the rest.`)) kept.push(...clashes);
  save(Object.fromEntries(Object.entries(store).filter(([key]) => !kept.includes(key.split(":")[1]))));
  showStandings();
  const loaded = answers.filter((name) => !kept.includes(name));
  const sentences = [loaded.length ? `Loaded your answers to ${loaded.join(", ")}.` : "There was no answer to load."];
  if (loaded.length && !counted) sentences.push("The file has no record, so each is counted when you open its lesson.");
  if (kept.length) sentences.push(`Kept this browser's answers to ${kept.join(", ")}.`);
  if (unread.length) sentences.push(`These could not be read: ${unread.join(", ")}.`);
  return sentences.join(" ");
}

const upload = find(".upload");
find(".load").onclick = () => upload.click();
upload.onchange = () =>
  withCourse("Reading your file…", async (course) => {
    const [file] = upload.files;
    find(".loaded").textContent = await load(file, course);
    upload.value = "";
  });
keepWork(python, showStandings);
showStandings();
