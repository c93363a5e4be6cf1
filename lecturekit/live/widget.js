// The figure as an anywidget. It also sees to it that the picture ends in step with the ipywidgets controls.
import { mount } from "./figure.js";

let lastReconnected = 0;

/**
 * Left to itself, Jupyter waits up to half a minute before it tries a lost connection again.
 * anywidget promises only the manager's `get_model`, so where it has no `kernel` we wait for that.
 */
function reconnect(/** @type {any} */ kernel) {
  if (!kernel || kernel.connectionStatus === "connected" || Date.now() - lastReconnected < 2500) return;
  lastReconnected = Date.now();
  kernel.reconnect().catch(() => {});
}

/** @param {{model: any, el: HTMLElement}} view */
async function render({ model, el }) {
  /** @type {[name: string, control: any, trait: string][]} */
  const controls = await Promise.all(
    Object.entries(model.get("controls")).map(async ([name, [id, trait]]) => {
      return [name, await model.widget_manager.get_model(id), trait];
    }),
  );
  /** @type {Record<string, number | boolean> | undefined} The positions that the picture shows. */
  let drawn;
  // A widget sends no value until its last is acknowledged, so one lost message silences it for good.
  // After a late answer, the figure therefore carries the controls' positions itself.
  let carrying = false;
  /** @type {HTMLElement | null} */
  let root = null;

  const figure = mount(
    el,
    (message) => model.send(message),
    () => {
      carrying = true;
      reconnect(model.widget_manager.kernel);
      figure.retry();
    },
  );

  function keepInStep() {
    const moved = controls.filter(([name, control, trait]) => drawn && control.get(trait) !== drawn[name]);
    if (!moved.length) return;
    const positions = Object.fromEntries(moved.map(([name, control, trait]) => [name, control.get(trait)]));
    if (carrying) figure.request({ type: "controls", positions });
    else figure.expect();
  }

  function answered(/** @type {import("./figure.js").Frame} */ frame) {
    figure.show(frame);
    drawn = frame.positions;
    keepInStep();
    if (!root && frame.axes) {
      root = el.closest(".lk-demo");
      if (root) adopt(root);
    }
  }

  /** Do for the controls what ipywidgets leaves undone, and take the still's place. */
  function adopt(/** @type {HTMLElement} */ root) {
    // Plain keys stay in their control, or r on a dropdown would make the cell a raw one. Ctrl+S still saves.
    root.addEventListener("keydown", (event) => {
      const isCommand = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
      if (!isCommand && event.key !== "Escape") event.stopPropagation();
    });
    root.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.matches(".jupyter-button:not(.lk-unfold)")) figure.expect();
    });
    const nameSliders = () => {
      for (const slider of root.querySelectorAll(".widget-slider")) {
        const text = (/** @type {string} */ selector) => slider.querySelector(selector)?.textContent ?? "";
        slider.querySelector(".noUi-handle")?.setAttribute("aria-label", text(".widget-label"));
        slider.querySelector(".noUi-handle")?.setAttribute("aria-valuetext", text(".widget-readout"));
      }
    };
    for (const event of ["focusin", "keydown", "pointerup"]) root.addEventListener(event, nameSliders);
    nameSliders();
    const style = document.createElement("style");
    style.textContent = `.${model.get("still")} { display: none; }`;
    el.append(style);
  }

  model.on("msg:custom", answered);
  for (const [, control, trait] of controls) control.on(`change:${trait}`, keepInStep);
  return () => {
    figure.close();
    model.off("msg:custom", answered);
    for (const [, control, trait] of controls) control.off(`change:${trait}`, keepInStep);
  };
}

export default { render };
