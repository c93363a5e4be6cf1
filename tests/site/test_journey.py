"""A student's way through the site, in each browser engine. LECTUREKIT_EVERY_PAGE=1 takes them all through it all."""

import os

import pytest

from lecturekit import demos
from lecturekit.course import files
from lecturekit.course.site.worker import Worker
from tests.catalogue import EXERCISES
from tests.site import tabs
from tests.site.flagship import BLANK, DEMO, NAME, PAGE, RIGHT, WRONG

CHAPTERS = [path.stem for path in files.notebooks()]
ELSEWHERE = CHAPTERS if os.environ.get("LECTUREKIT_EVERY_PAGE") else []


def in_cpython(built, chapter):
    (cells,) = built.glob(f"*/{chapter}-*.cells")
    page = Worker(cells.read_bytes(), "").page
    while page.step():
        pass
    return page


def go_through(tab, url, built, chapter):
    """Move a control of every demo, and then answer every blank with its key."""
    tab.visit(f"{url}{chapter}.html")
    here = in_cpython(built, chapter)
    assert tab.evaluate("[...document.querySelectorAll('.lk-demo[id]')].map(e => e.id)") == list(here.screens)
    for anchor, screen in here.screens.items():
        control = next(control for control in screen.controls() if control["options"])
        name, options = control["name"], screen.demo.options(control["name"])
        position = (screen.positions()[name] + max(len(options) // 5, 1)) % len(options)
        screen.demo.set(**{name: options[position]})
        tab.move(f"#{anchor} [name={name}]", position)
        if control["kind"] == "slider":
            tab.expect(f"#{anchor} [name={name}] + .readout", control["options"][position], whole=True)
        tab.expect(f"#{anchor} .lk-caption", screen.demo.caption, whole=True)
    for name, place in [(cell.blank, place) for place, cell in here.cells.items() if cell.blank]:
        here.check(place, EXERCISES[name].source)
        assert f"✓ {name} is correct" in tab.check(name, EXERCISES[name].source)
    while here.step():
        pass
    for anchor, screen in here.screens.items():
        if screen.demo.credit:
            tab.expect(f"#{anchor} .lk-credit", screen.demo.credit)
        tab.expect(f"#{anchor} .lk-caption", screen.demo.caption, whole=True)
        assert "not filled in" not in screen.demo.credit and "failed" not in tab.text(f"#{anchor} .lk-notes")
    assert tab.text(".error") == ""


def fail_and_then_pass(tab, url):
    tab.visit(url + PAGE)
    assert "✗" in tab.check(NAME, WRONG)
    tab.expect(f"{DEMO} .lk-credit", "Drawn with your")
    wrong = tab.on(f"{DEMO} .lk-marks", "e.innerHTML")
    assert tab.text(f"{DEMO} .lk-caption") != demos.boundary_bias().caption
    assert "✓" in tab.check(NAME, RIGHT)
    tab.expect(f"{DEMO} .lk-caption", demos.boundary_bias().caption, whole=True)
    assert tab.on(f"{DEMO} .lk-marks", "e.innerHTML") != wrong

    tab.visit(url + PAGE)
    tab.expect(f"{BLANK} .cm-content", RIGHT.replace("\n", ""), whole=True)
    tab.expect(f"{BLANK} .result", "✓")
    tab.expect(f"{DEMO} .lk-credit", "Drawn with your")
    sigma = demos.boundary_bias().options("sigma")[3]
    tab.move(f"{DEMO} [name=sigma]", 3)
    tab.expect(f"{DEMO} .lk-caption", demos.boundary_bias(sigma=sigma).caption, whole=True)
    tab.open(url + "index.html")
    tab.expect(f"a[href='{PAGE}'] + .standing", "1 of")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_demo_says_what_cpython_does_and_every_key_passes(page, host, built, chapter):
    go_through(tabs.of(page), host[0], built, chapter)
    page.set_viewport_size({"width": 360, "height": 740})
    page.evaluate("document.querySelectorAll('details').forEach(e => e.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_every_blank_of_the_course_is_on_the_site(built):
    pages = "".join(path.read_text(encoding="utf-8") for path in built.glob("*.html"))
    assert [name for name in EXERCISES if f'data-name="{name}"' not in pages] == []


@pytest.mark.parametrize("engine", [tabs.firefox, tabs.webkit], ids=lambda engine: engine.__name__)
def test_the_journey_in_another_engine(host, built, engine):
    with engine() as tab:
        fail_and_then_pass(tab, host[0])
        tab.evaluate("localStorage.clear()")
        for chapter in ELSEWHERE:
            go_through(tab, host[0], built, chapter)


def test_the_journey_by_touch_on_a_phone(chromium, host, built):
    with chromium.new_context(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True) as phone:
        tab = tabs.of(page := phone.new_page(), touch=True)
        fail_and_then_pass(tab, host[0])
        tab.visit(host[0] + PAGE)
        finger = phone.new_cdp_session(page)
        for target in ("[name=sigma]", ".lk-handle"):
            element = page.locator(f"{DEMO} .controls:enabled {target}, {DEMO} .lk-figure {target}").first
            element.evaluate("e => e.scrollIntoView({block: 'center'})")
            box, before = element.bounding_box(), tab.text(f"{DEMO} .lk-caption")
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            for kind, offsets in [("touchStart", [0]), ("touchMove", [20]), ("touchMove", [45]), ("touchEnd", [])]:
                points = [{"x": x + offset, "y": y} for offset in offsets]
                finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_function(
                f"text => document.querySelector('{DEMO} .lk-caption').textContent != text", arg=before
            )
        tab.evaluate("localStorage.clear()")
        for chapter in ELSEWHERE:
            go_through(tab, host[0], built, chapter)
