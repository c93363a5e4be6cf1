// Runs in the page. A paint is the screen refresh after a new picture has loaded, or has been drawn on a canvas.
async ({ steps, seconds }) => {
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const slider = document.querySelector(".jp-OutputArea .noUi-target").noUiSlider;
  let paints = [], waiting = false;
  const painted = () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => { waiting = false; setTimeout(() => paints.push(performance.now())); });
  };
  document.addEventListener("load", (event) => event.target.tagName === "IMG" && painted(), true);
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) { painted(); return drawImage.apply(this, args); };

  const latencies = [], settled = [];
  for (let i = 0; i < steps; i++) {
    paints = [];
    const start = performance.now();
    slider.set(0.05 + 0.008 * i);
    while (!paints.length) await sleep(20);
    await sleep(500 + 17 * Math.random());
    latencies.push(paints[0] - start);
    settled.push(paints.at(-1) - start);
  }

  paints = [];
  const start = performance.now();
  for (let i = 0; performance.now() - start < 1000 * seconds; i++) {
    slider.set(0.04 + 0.004 * Math.abs((i % 120) - 60));
    await sleep(start + (i + 1) * 1000 / 60 - performance.now());
  }
  return { latencies, settled, rate: paints.length / ((performance.now() - start) / 1000) };
}
