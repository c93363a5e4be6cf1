// The contents page: how far the student is, and loading work from a file. Python starts only if it is needed.
import { find, findAll } from "./page.js";
import { startPython } from "./python.js";
import { keepWork, save, saved, withCourse } from "./work.js";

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
  /** @type {{refusal?: string, store: Record<string, string>, answers: string[], clashes: string[], unread: string[]}} */
  const { refusal, store, answers, clashes, unread } = await python().call(
    "unpack",
    saved(),
    course,
    await base64(file),
  );
  if (refusal) return refusal;
  const question = `This browser has other answers to ${clashes.join(", ")}. Replace them with the file's?`;
  const kept = clashes.length && !confirm(`${question}\n\nCancel keeps them, and loads the rest.`) ? clashes : [];
  save(Object.fromEntries(Object.entries(store).filter(([key]) => !kept.includes(key.split(":")[1]))));
  showStandings();
  const loaded = answers.filter((name) => !kept.includes(name));
  const damage = unread.length ? ` These could not be read: ${unread.join(", ")}.` : "";
  return (loaded.length ? `Loaded your answers to ${loaded.join(", ")}.` : "There was no answer to load.") + damage;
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
