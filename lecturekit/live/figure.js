// Carries the pointer and the keys to Python, and puts its frames in the page. `screen.py` is the other end.

/**
 * @typedef {[tag: string, attributes: Record<string, string>, text: string]} Mark
 * @typedef {{at: [number, number], name: string, removable: boolean}} Handle
 * @typedef {{name: string, label: string, pause: number, ended: boolean}} Play
 * @typedef {{type: string, [detail: string]: unknown}} Message
 * @typedef {object} Frame
 * @property {{width: number, height: number, svg: string, layers: string}} [axes]
 * @property {Mark[][]} layers
 * @property {Handle[]} handles
 * @property {Play[]} plays
 * @property {Record<string, number | boolean>} positions
 * @property {boolean} canAdd
 * @property {boolean} rough
 * @property {string} legend
 * @property {string} caption
 * @property {string} notes
 * @property {string} description
 */

const PATIENCE = 1500; // milliseconds before the figure says that it is not being answered
const REST = 250; // milliseconds without a move before a rough frame is drawn in full
const FONT = 15; // the figure is laid out for this font size, and scaled with a larger one
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SKELETON = `
  <div class="lk-picture">
    <svg class="lk-axes" aria-hidden="true"></svg><svg class="lk-marks" role="img"></svg>
    <div class="lk-handles"></div><div class="lk-waiting" role="status"></div>
  </div>
  <div class="lk-key">
    <span class="lk-plays"></span><button class="lk-add" type="button" hidden>Add a point</button>
    <span class="lk-legend"></span>
  </div>
  <p class="lk-caption" aria-live="polite"></p><div class="lk-notes"></div>`;

/**
 * Show a figure in `element`, whose content stays until the first frame. Python answers each message with a frame.
 * @param {HTMLElement} element
 * @param {(message: Message) => void} send
 * @param {() => void} [overdue] is called when an answer is late, and again while it stays so
 */
export function mount(element, send, overdue) {
  const made = document.createElement("div");
  made.innerHTML = SKELETON;
  const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (made.querySelector(`.lk-${name}`));
  const [picture, axes, marks, handles, waiting] = ["picture", "axes", "marks", "handles", "waiting"].map(part);
  const [plays, add, legend, caption, notes] = ["plays", "add", "legend", "caption", "notes"].map(part);
  /** @type {Frame | undefined} */
  let shown;
  /** @type {Message[]} The first has been sent, and the others wait for its answer. */
  let queue = [];
  let size = { width: 1, height: 1 };
  let grip = [0, 0]; // from the pointer to the held handle's centre, so that it does not jump when it is grabbed
  let [alarm, next, playing] = [0, 0, ""];

  /** One message is under way at a time, and a newer move replaces a waiting one, so no backlog forms. */
  function request(/** @type {Message} */ message) {
    const last = queue.at(-1);
    if (queue.length > 1 && last?.type === message.type && ["drag", "controls", "resize"].includes(message.type)) {
      if (message.positions) message.positions = Object.assign({}, last.positions, message.positions);
      queue.pop();
    }
    if (queue.push(message) === 1) send(message);
    expect();
  }

  /** Say so if no frame comes soon. */
  function expect() {
    alarm ||= window.setTimeout(() => {
      alarm = 0;
      waiting.textContent = "Waiting for Python: this picture is out of date.";
      overdue?.();
      expect();
    }, PATIENCE);
  }

  /** Send what is still unanswered again, for a connection that may have lost it. */
  function retry() {
    queue = queue.filter((message) => ["drag", "controls", "resize"].includes(message.type));
    if (!queue.length) queue.push({ type: "rest" });
    send(queue[0]);
  }

  function show(/** @type {Frame} */ frame) {
    queue.shift();
    clearTimeout(alarm);
    clearTimeout(next);
    alarm = 0;
    if (queue.length) {
      send(queue[0]);
      expect();
    }
    if (frame.axes) showAxes(frame.axes);
    if (!marks.children.length || !frame.layers) return;
    if (waiting.textContent) waiting.textContent = "";
    frame.layers.forEach((layer, i) => {
      showMarks(marks.children[i], layer, frame.axes ? [] : (shown?.layers[i] ?? []));
    });
    showHandles(frame.handles);
    if (frame.description !== shown?.description) marks.setAttribute("aria-label", frame.description);
    if (frame.legend !== shown?.legend) legend.innerHTML = frame.legend;
    if (frame.notes !== shown?.notes) notes.innerHTML = frame.notes;
    if (frame.canAdd !== shown?.canAdd) add.hidden = !frame.canAdd;
    write(caption, frame.caption);
    shown = frame;

    const play = frame.plays.find(({ name, ended }) => name === playing && !ended);
    if (play) next = window.setTimeout(request, play.pause, { type: "play", name: playing });
    else if (frame.rough) next = window.setTimeout(request, REST, { type: "rest" });
    if (!play && !queue.length) playing = "";
    showPlays(frame.plays);
  }

  function showAxes(/** @type {NonNullable<Frame["axes"]>} */ fresh) {
    size = fresh;
    for (const svg of [axes, marks]) svg.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
    picture.style.setProperty("--lk-aspect", String(size.width / size.height));
    axes.innerHTML = fresh.svg;
    marks.innerHTML = fresh.layers;
    if (!shown) element.replaceChildren(...made.children);
  }

  function showHandles(/** @type {Handle[]} */ wanted) {
    if (handles.children[wanted.length]?.contains(document.activeElement)) {
      /** @type {HTMLElement | undefined} */ (handles.children[wanted.length - 1])?.focus();
    }
    fit(handles, wanted.length, makeHandle).forEach((button, i) => {
      const { at, name, removable } = wanted[i];
      set(button, "style", `left:${(100 * at[0]) / size.width}%;top:${(100 * at[1]) / size.height}%`);
      set(button, "aria-label", `${name}: drag it, or use the arrow keys`);
      set(button, "class", removable ? "lk-handle lk-removable" : "lk-handle");
    });
  }

  /** Handles may overlap, so take the nearest, and not the one on top. */
  function grab(/** @type {PointerEvent} */ event) {
    const [x, y] = place(event);
    const offsets = shown?.handles.map(({ at }) => [at[0] - x, at[1] - y]) ?? [];
    const distances = offsets.map((offset) => Math.hypot(...offset));
    const nearest = distances.lastIndexOf(Math.min(...distances));
    const button = /** @type {HTMLElement} */ (handles.children[nearest]);
    grip = offsets[nearest];
    button.setPointerCapture(event.pointerId);
    button.focus({ preventScroll: true });
  }

  function makeHandle(/** @type {number} */ index) {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.onpointerdown = grab;
    button.onmousedown = (event) => event.preventDefault(); // `grab` has given the focus
    button.onpointermove = (event) => {
      if (!button.hasPointerCapture(event.pointerId)) return;
      const [x, y] = place(event);
      request({ type: "drag", index, to: [x + grip[0], y + grip[1]] });
    };
    button.ondblclick = () => request({ type: "remove", index });
    button.onkeydown = (event) => {
      if (event.key in ARROWS) {
        if (queue.length < 4) request({ type: "nudge", index, by: ARROWS[event.key] });
      } else if (event.key === "Delete" || event.key === "Backspace") request({ type: "remove", index });
      else return;
      event.preventDefault();
    };
    return button;
  }

  function showPlays(/** @type {Play[]} */ wanted) {
    fit(plays, wanted.length, makePlay).forEach((button, i) => {
      const which = wanted.length > 1 ? ` ${wanted[i].label}` : "";
      write(button, `${wanted[i].name === playing ? "Pause" : "Play"}${which}`);
    });
  }

  function makePlay(/** @type {number} */ index) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "lk-play" });
    button.onclick = () => {
      const name = shown?.plays[index].name ?? "";
      playing = playing === name ? "" : name;
      request(playing ? { type: "play", name, pressed: true } : { type: "rest" });
    };
    return button;
  }

  /** The pointer, in the figure's own pixels. */
  function place(/** @type {MouseEvent} */ event) {
    const { left, top, width } = picture.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((length) => (length * size.width) / width);
  }

  marks.addEventListener("click", (event) => shown?.canAdd && request({ type: "add", at: place(event) }));
  add.onclick = () => request({ type: "add", at: null });

  let [asked, settling] = [0, 0];
  const observer = new ResizeObserver(() => {
    const width = Math.round((element.clientWidth * FONT) / Number.parseFloat(getComputedStyle(element).fontSize));
    if (!width || width === asked) return;
    clearTimeout(settling);
    settling = window.setTimeout(request, asked ? 150 : 0, { type: "resize", width });
    asked = width;
  });
  observer.observe(element);

  function close() {
    observer.disconnect();
    for (const timer of [alarm, next, settling]) clearTimeout(timer);
  }

  return { show, request, expect, retry, close };
}

/**
 * Elements are kept, and only what differs is set, so that the browser restyles and repaints no more than it must.
 * @param {Element} layer
 * @param {Mark[]} wanted
 * @param {Mark[]} before
 */
function showMarks(layer, wanted, before) {
  const make = (/** @type {number} */ i) => document.createElementNS("http://www.w3.org/2000/svg", wanted[i][0]);
  fit(layer, wanted.length, make).forEach((kept, i) => {
    const [tag, attributes, text] = wanted[i];
    const mark = kept.tagName === tag ? kept : make(i);
    if (mark !== kept) kept.replaceWith(mark);
    for (const [name, value] of Object.entries(attributes)) {
      if (mark !== kept || value !== before[i]?.[1][name]) mark.setAttribute(name, value);
    }
    write(mark, text);
  });
}

/**
 * Give `parent` that many children.
 * @param {Element} parent
 * @param {number} count
 * @param {(index: number) => Element} make
 */
function fit(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children];
}

function set(/** @type {Element} */ element, /** @type {string} */ name, /** @type {string} */ value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function write(/** @type {Element} */ element, /** @type {string} */ text) {
  if (element.textContent === text) return;
  if (element.firstChild) element.firstChild.nodeValue = text;
  else element.append(text);
}
