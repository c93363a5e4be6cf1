// A lesson's page, or one demo's: it keeps Python running, and shows each cell as Python runs it.
import { liveDemo } from "./demo.js";
import { find, findAll, say } from "./page.js";
import { livePencil } from "./pencil.js";
import { ours, settings, startPython } from "./python.js";
import { keepWork, save, saved } from "./work.js";

/** @typedef {{place: number, store: Record<string, string>, html?: string, demos?: object, question?: string}} Step */

const PATIENCE = 20; // seconds. Python stops most endless loops itself, sooner, but not one inside a library.
const STOPPED =
  "Your code was stopped: it ran for too long, as a loop that never ends would, or used too much memory. " +
  "Mend it and check again.";

let python = startPython();
let queue = Promise.resolve();
/** @type {HTMLElement | undefined} The blank that is being checked. */
let checking;
/** @type {Set<string>} Blanks whose stored answers are not to be run, because Python was lost while they were in use. */
const setAside = new Set();
/** @type {Map<HTMLElement, ReturnType<typeof import("../runtime/editor.js").editor>>} */
const editors = new Map();
const blanks = findAll(".blank");
const demos = new Map(findAll(".lk-demo[id]").map((root) => [root.id, liveDemo(root, call)]));
const pencils = new Map(findAll(".pencil").map((root) => [Number(root.dataset.pencil), livePencil(root, call)]));

/** If Python is lost, the call never ends, and a new Python takes over. */
function call(/** @type {string} */ name, /** @type {unknown[]} */ ...rest) {
  const asked = python;
  return asked.call(name, ...rest).catch((error) => new Promise(() => asked === python && recover(error)));
}

function usable() {
  const kept = Object.entries(settings.only ? {} : saved());
  return Object.fromEntries(kept.filter(([key]) => !setAside.has(key)));
}

/** The blanks whose code may be running. */
function suspects() {
  const texts = usable();
  return checking ? [checking] : blanks.filter((blank) => `checked:${blank.dataset.name}` in texts);
}

function recover(/** @type {Error} */ error) {
  console.warn(error);
  const blamed = document.body.dataset.python === "loading" ? [] : suspects();
  for (const part of [...demos.values(), ...pencils.values()]) part.stop();
  for (const blank of blanks) blank.ariaBusy = "false";
  for (const blank of blamed) {
    setAside.add(`checked:${blank.dataset.name}`);
    find(".result", blank).replaceChildren(Object.assign(document.createElement("p"), { textContent: STOPPED }));
  }
  checking = undefined;
  if (blamed.length) {
    python = startPython();
    begin();
  } else {
    document.body.dataset.python = "failed";
    say("Python is not running, so the figures are stills and nothing can be checked. Reload to try again.");
  }
}

/** Do a job after those before it, and then run the cells that it has put out of date. */
function inTurn(/** @type {() => Promise<unknown>} */ job) {
  queue = queue.then(async () => {
    await call("sync", usable());
    await job();
    while (await step());
  });
  return queue;
}

async function step() {
  /** @type {Step | null} */
  const done = await call("step");
  if (!done) return null;
  if (Object.keys(done.store).length) save(done.store);
  const result = find(`[data-cell="${done.place}"] .result`);
  if (result && done.html !== undefined) result.innerHTML = done.html;
  for (const [anchor, controls] of Object.entries(done.demos ?? {})) await demos.get(anchor)?.start(controls);
  if (done.question !== undefined) pencils.get(done.place)?.start(done.question);
  return done;
}

function check(/** @type {HTMLElement} */ blank, /** @type {string} */ text) {
  if (document.body.dataset.python === "failed") return;
  const [place, key] = [Number(blank.dataset.cell), `checked:${blank.dataset.name}`];
  blank.ariaBusy = "true";
  inTurn(async () => {
    checking = blank;
    await call("check", place, text);
    while (((await step())?.place ?? place) !== place);
    checking = undefined;
    setAside.delete(key);
    save({ [key]: text }); // only now, so that code which hangs is not run again at the next visit
    markEdited(blank);
    blank.ariaBusy = "false";
  });
}

/** A verdict is on the text that was checked, which may no longer be the editor's. */
function markEdited(/** @type {HTMLElement} */ blank) {
  const texts = saved();
  const [draft, checked] = ["draft", "checked"].map((kind) => texts[`${kind}:${blank.dataset.name}`]);
  blank.classList.toggle("edited", draft !== undefined && draft !== checked);
}

async function begin() {
  document.body.dataset.python = "loading";
  say("Loading Python, to bring the figures to life…");
  queue = call("sync", {}).then(() => {
    document.body.dataset.python = "starting";
  });
  await inTurn(async () => {});
  document.body.dataset.python = "ready";
  say("");
}

async function makeEditors() {
  /** @type {typeof import("../runtime/editor.js")} */
  const { editor } = await import(ours(`${settings.runtime}/editor.js`));
  for (const blank of blanks) {
    const { name, stub } = blank.dataset;
    const parent = find(".editor", blank);
    const submit = () => check(blank, made.text());
    const changed = (/** @type {string} */ text) => {
      save({ [`draft:${name}`]: text });
      markEdited(blank);
    };
    markEdited(blank);
    parent.replaceChildren();
    const made = editor(parent, {
      text: saved()[`draft:${name}`] ?? stub,
      label: `Your answer to ${name}`,
      changed,
      submit,
    });
    editors.set(blank, made);
    find(".check", blank).onclick = submit;
    find(".restart", blank).onclick = () => {
      if (!confirm("Put the blank back as it was at the start?")) return;
      made.replace(stub);
      submit();
    };
    find(".actions", blank).disabled = false;
  }
}

function takeUpOtherTab() {
  const texts = saved();
  for (const [blank, made] of editors) {
    const draft = texts[`draft:${blank.dataset.name}`];
    if (draft !== undefined && draft !== made.text()) made.mirror(draft);
  }
  inTurn(async () => {});
}

// Seconds are counted, and not read from a clock, so that a laptop's sleep is not taken for an endless loop.
let [task, seconds] = [Number.NaN, 0];
setInterval(() => {
  seconds = python.task() === task ? seconds + 1 : 0;
  task = python.task();
  if (seconds >= PATIENCE && suspects().length) python.stop("it did not answer");
}, 1000);

begin();
if (!settings.only) keepWork(() => python, takeUpOtherTab);
if (blanks.length) makeEditors();
