// A demo's controls and its link. The figure itself is `figure.js`, as in Jupyter.
import { mount } from "../../../live/figure.js";
import { find, findAll } from "./page.js";
import { ROOT } from "./python.js";

/**
 * @typedef {{name: string, options: string[]}} Control
 * @typedef {import("../../../live/figure.js").Frame & {readouts: Record<string, string>, controls?: Control[]}} Frame
 */

/**
 * @param {HTMLElement} root
 * @param {(name: string, ...rest: unknown[]) => Promise<any>} call
 */
export function liveDemo(root, call) {
  const [controls, share, refusal] = [".controls", ".share", ".refusal"].map((part) => find(part, root));
  const inputs = findAll("[name]", controls);
  /** @type {ReturnType<typeof mount> | undefined} */
  let figure;
  let [unanswered, followed] = [0, ""];

  /** For a demo that Python has just made, or made again. */
  async function start(/** @type {Control[]} */ described) {
    figure?.close();
    showOptions(described);
    await follow();
    const mounted = mount(find(".lk-figure", root), async (message) => {
      unanswered += 1;
      /** @type {Frame} */
      const frame = await call("figure", root.id, message).finally(() => unanswered--);
      if (mounted !== figure) return;
      mounted.show(frame);
      showControls(frame);
    });
    figure = mounted;
  }

  /** Take the values in the page's address, once. */
  async function follow() {
    const [anchor, query] = location.hash.slice(1).split("?");
    if (anchor !== root.id || !query || location.hash === followed) return;
    followed = location.hash;
    refusal.textContent = await call("follow", root.id, query);
    refusal.hidden = !refusal.textContent;
  }

  function showOptions(/** @type {Control[]} */ described) {
    for (const { name, options } of described) {
      const input = inputs.find((each) => each.name === name);
      if (input.type === "range") input.max = options.length - 1;
    }
  }

  function showControls(/** @type {Frame} */ frame) {
    if (frame.controls) showOptions(frame.controls);
    for (const input of inputs) {
      const readout = frame.readouts[input.name];
      if (readout !== undefined && readout !== input.nextSibling.textContent) {
        input.nextSibling.textContent = readout;
        input.setAttribute("aria-valuetext", readout);
      }
      if (!unanswered) input[input.type === "checkbox" ? "checked" : "value"] = frame.positions[input.name];
    }
    controls.disabled = false;
    if (!unanswered) showLinks();
  }

  async function showLinks() {
    if (!share.open || !figure) return;
    const hash = `#${root.id}?${await call("link", root.id)}`;
    const height = find(".lk-figure", root).offsetHeight + controls.offsetHeight + 110;
    const frame = Object.assign(document.createElement("iframe"), { src: new URL(root.dataset.embed + hash, ROOT) });
    Object.assign(frame, { title: root.getAttribute("aria-label"), width: "100%", height, style: "border: 0" });
    find(".link", share).value = new URL(root.dataset.page + hash, ROOT).href;
    find(".iframe", share).value = frame.outerHTML;
  }

  function move(/** @type {HTMLInputElement} */ input) {
    const position = input.type === "checkbox" ? input.checked : Number(input.value);
    figure?.request({ type: "controls", positions: { [input.name]: position } });
  }

  for (const input of inputs) {
    if (input.type !== "button") input.oninput = () => move(input);
    else
      input.onclick = () => {
        input.value = Number(input.value) + 1;
        move(input);
      };
  }
  for (const button of findAll("[data-preset]", controls)) {
    button.onclick = () => figure?.request({ type: "button", label: button.dataset.preset });
  }
  share.ontoggle = showLinks;
  for (const field of findAll("input", share)) field.onfocus = () => field.select();

  const reveal = () => location.hash.startsWith(`#${root.id}?`) && window === window.parent && root.scrollIntoView();
  addEventListener("hashchange", async () => {
    reveal();
    if (!figure) return;
    followed = "";
    await follow();
    figure.request({ type: "rest" });
  });
  reveal();

  function stop() {
    figure?.close();
    figure = undefined;
    followed = "";
    controls.disabled = true;
  }

  return { start, stop };
}
