"""Film the README's moving picture on the site, in Chromium: `python -m scripts.record_flagship`."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Locator, Page

from lecturekit.course import site
from tests import browser, hosting

GIF = Path(__file__).parent.parent / "docs/flagship.gif"
WRONG = [
    "def bias(x, f, x0, sigma, k):",
    "    w = k(x0 - x, sigma)",
    "    return np.sum(w * f(x)) - f(x0)",
]
# A screenshot leaves the pointer out, so the page draws one.
HAND = """() => {
  const hand = document.body.appendChild(document.createElement("div"));
  hand.innerHTML = `<svg width="34" height="40" viewBox="0 0 17 20" fill="white" stroke="black" stroke-linejoin="round">
    <path d="M5 11V2.2a1.3 1.3 0 0 1 2.6 0V7.5l7 1.5q1.2.4 1.2 1.8v4L14.5 19H6.5L1.5 12q.8-2.5 3.5 1z"/>
  </svg>`;
  hand.style = "position: fixed; z-index: 9; pointer-events: none; margin: -2px -12px";
  addEventListener("pointermove", (e) => Object.assign(hand.style, {left: `${e.x}px`, top: `${e.y}px`}), true);
}"""
frames: list[Image.Image] = []
durations: list[int] = []


def shoot(page: Page, milliseconds: int = 70) -> None:
    page.wait_for_timeout(150)
    frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    durations.append(milliseconds)


def drag(page: Page, part: Locator, rights: np.ndarray) -> None:
    """Hold the middle of `part`, and go through these offsets."""
    box = part.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for right in rights:
        page.mouse.move(x + right, y)
        shoot(page)
    page.mouse.up()
    shoot(page, 700)


def film(page: Page) -> None:
    page.wait_for_selector("[data-python=ready]:not(:has(.controls:disabled))")
    page.evaluate(HAND)
    demo, blank = page.locator("#boundary_bias"), page.locator(".blank[data-name=BIAS]")
    demo.evaluate("part => scrollBy({top: part.getBoundingClientRect().top - 8, behavior: 'instant'})")
    drag(page, demo.locator("[type=range]").first, -50 * np.sin(np.linspace(0, 2 * np.pi, 22)))
    drag(page, demo.locator(".lk-handle").first, np.linspace(0, 340, 22))
    demo.get_by_role("button", name="LLR").click()
    shoot(page, 1800)

    blank.evaluate("part => scrollBy({top: part.getBoundingClientRect().top - 8, behavior: 'instant'})")
    blank.locator(".cm-content").fill("\n".join(WRONG))
    blank.get_by_role("button", name="Check").hover()
    shoot(page, 1500)
    blank.get_by_role("button", name="Check").click()
    blank.get_by_text("is not right yet").wait_for()
    shoot(page, 4500)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        list(site.write(Path(folder)))
        with hosting.hosted(Path(folder)) as (url, _), browser.chromium() as chromium:
            lesson = chromium.new_page(viewport={"width": 880, "height": 530})
            lesson.goto(f"{url}03_boundary_bias.html")
            film(lesson)

    everything = Image.fromarray(np.vstack([frames[0], frames[-3], frames[-1]]))
    colours = everything.quantize(96, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(GIF, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
