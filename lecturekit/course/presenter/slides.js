// Steps through the page: question, demo, answer, next. The address holds the place, so a reload stays there.

const bar = /** @type {HTMLElement} */ (document.querySelector(".lk-bar"));
const links = [...bar.querySelectorAll("a")];
const here = links.findIndex((link) => link.hasAttribute("aria-current"));
const SHOWS = /widget-view\+json|Traceback \(most recent/;

/** A slide for each cell that showed a widget or failed. */
const slides = [...document.querySelectorAll(".lk-slide")].flatMap((texts) => {
  const cell = texts.closest("[cell-index]")?.nextElementSibling;
  return cell && SHOWS.test(cell.innerHTML) ? [{ texts, cell, name: texts.getAttribute("data-name") }] : [];
});
const steps = slides.flatMap((slide, index) => {
  const id = slides.findIndex(({ name }) => name === slide.name) === index ? slide.name : `${slide.name}-${index + 1}`;
  return ["question", "demo", "answer"]
    .filter((part) => part === "demo" || slide.texts.querySelector(`.lk-${part}`))
    .map((part) => ({ slide, part, hash: part === "demo" ? `#${id}` : `#${id}/${part}` }));
});
let at = 0;

function go(/** @type {number} */ to) {
  if (!steps[to]) {
    const neighbour = links[here + Math.sign(to || 1)];
    if (neighbour) location.href = to < 0 ? `${neighbour.href}#last` : neighbour.href;
    return;
  }
  at = to;
  const { slide, part, hash } = steps[at];
  history.replaceState(null, "", hash);
  for (const each of slides) {
    each.texts.setAttribute("data-showing", each === slide ? part : "");
    each.cell.className = each === slide && part !== "question" ? `lk-stage lk-on-${part}` : "lk-stage";
  }
  const place = `${links[here].textContent} ${slide.name} · ${slides.indexOf(slide) + 1} of ${slides.length}`;
  bar.querySelector("b")?.replaceChildren(place);
  for (const button of bar.querySelectorAll("button")) {
    button.disabled = stepOfThisSlide(button.dataset.step) < 0;
    button.setAttribute("aria-pressed", String(button.dataset.step === part));
  }
}

function stepOfThisSlide(/** @type {string | undefined} */ part) {
  return steps.findIndex((step) => step.slide === steps[at].slide && step.part === part);
}

function followAddress() {
  const named = steps.findIndex(({ hash }) => hash === decodeURIComponent(location.hash));
  go(location.hash === "#last" ? steps.length - 1 : Math.max(named, 0));
}

/** Tab goes round the controls of the demo on the screen. */
function tab(/** @type {number} */ direction) {
  const stops = [...steps[at].slide.cell.querySelectorAll("button, input, select, .noUi-handle")].filter((stop) =>
    stop.checkVisibility({ visibilityProperty: true }),
  );
  const now = stops.indexOf(/** @type {Element} */ (document.activeElement));
  const next = stops.at(now < 0 ? Math.min(direction, 0) : (now + direction) % stops.length);
  /** @type {HTMLElement | undefined} */ (next)?.focus();
}

// Keys are heard before any control hears them, so a clicker steps whatever was touched last.
function onKey(/** @type {KeyboardEvent} */ event) {
  const isFree = !(event.target instanceof Element && event.target.closest(".lk-demo"));
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "PageDown" || (isFree && event.key === "ArrowRight")) go(at + 1);
  else if (event.key === "PageUp" || (isFree && event.key === "ArrowLeft")) go(at - 1);
  else if (event.key === "Escape" && steps.length) go(stepOfThisSlide("demo"));
  else if (event.key === "Tab" && steps.length) tab(event.shiftKey ? -1 : 1);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** A figure reconnects by itself after a short cut. After a long one its kernel has gone, so load the page anew. */
async function rescue() {
  if (!document.querySelector(".lk-waiting:not(:empty)")) return;
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const reply = await fetch(`${baseUrl}api/kernels/${kernelId}`).catch(() => null);
  if (reply?.status === 404) location.reload();
}

// Voilà asks for its kernel's shutdown as the page closes. That needs this cookie, which only other pages would set.
if (!/\b_xsrf=/.test(document.cookie)) {
  const token = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
  document.cookie = `_xsrf=${token.join("")}; path=/; SameSite=Strict`;
}

addEventListener("keydown", onKey, true);
addEventListener("hashchange", followAddress);
setInterval(rescue, 1000);
for (const button of bar.querySelectorAll("button")) button.onclick = () => go(stepOfThisSlide(button.dataset.step));
if (steps.length) followAddress();
else bar.querySelector("b")?.replaceChildren("This notebook shows no demo");

export {};
