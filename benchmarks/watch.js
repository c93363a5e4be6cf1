// Runs in the page. A paint is the screen refresh after a figure's marks have changed, or a new picture has loaded.
{
  let paints = [];
  let waiting = false;
  const painted = () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      setTimeout(() => paints.push(performance.now()));
    });
  };
  document.addEventListener("load", (event) => event.target.tagName === "IMG" && painted(), true);
  for (const marks of document.querySelectorAll(".lk-marks")) {
    new MutationObserver(painted).observe(marks, { subtree: true, attributes: true, childList: true });
  }
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /** A function that puts a slider, or a figure's handle, at a share of its range, or of the stretch `around` it. */
  const mover = (element, around = false) => {
    if (element.noUiSlider) {
      const { min, max } = element.noUiSlider.options.range;
      return (share) => element.noUiSlider.set(min + share * (max - min));
    }
    const { left, top, width, height } = element.getBoundingClientRect();
    const picture = element.closest(".lk-picture").getBoundingClientRect();
    const across = left < picture.left + picture.width / 2 ? 200 : -200;
    const down = top < picture.top + picture.height / 2 ? 90 : -90;
    return (share) => {
      const way = around ? (share - 0.5) / 2 : share;
      const place = { clientX: left + width / 2 + across * way, clientY: top + height / 2 + down * way };
      element.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...place }));
    };
  };

  /** Milliseconds from each of some single moves to its paint. */
  window.latencies = async (element, steps) => {
    const [move, found] = [mover(element), []];
    for (let i = 0; i < steps; i++) {
      paints = [];
      const start = performance.now();
      move(0.1 + (0.75 * i) / steps);
      while (!paints.length) await sleep(20);
      found.push(paints[0] - start);
      await sleep(500 + 17 * Math.random());
    }
    return found;
  };

  /** Paints a second at 60 moves a second: to and fro, or in jumps, which a control with few stops also shows. */
  window.frameRate = async (element, seconds, jumps = false) => {
    const [move, start] = [mover(element, jumps), performance.now()];
    paints = [];
    for (let i = 0; performance.now() - start < 1000 * seconds; i++) {
      move(jumps ? (0.382 * i) % 1 : 0.07 + Math.abs((i % 120) - 60) / 70);
      await sleep(start + ((i + 1) * 1000) / 60 - performance.now());
    }
    return paints.length / ((performance.now() - start) / 1000);
  };
}
