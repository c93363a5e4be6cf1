"""What may happen to a visitor: no Python, no storage, two tabs, an endless loop, a link, another device."""

import json
import shutil
import subprocess
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from lecturekit import demos, exercises
from lecturekit.checking import record
from lecturekit.course import files, site
from lecturekit.course.site.worker import opening_question
from tests import browser
from tests.site import tabs
from tests.site.flagship import BLANK, DEMO, NAME, PAGE, RIGHT, WRONG

DEFINITION = RIGHT.splitlines()[0]


def test_it_reads_and_keeps_what_is_typed_if_python_never_comes(page, host):
    page.context.route("**/libraries.zip", lambda route: route.abort())
    page.goto(host[0] + PAGE)
    expect(page.locator(".status")).to_contain_text("Python is not running")
    expect(page.locator(f"{DEMO} .if-wide .lk-caption")).to_have_text(demos.boundary_bias().caption)
    assert page.locator(f"{DEMO} .if-wide .lk-marks").bounding_box()["width"] > 800
    tabs.of(page).write(NAME, WRONG)
    page.reload()
    expect(page.locator(f"{BLANK} .cm-content")).to_contain_text("return 0.25")


def test_endless_loops_are_stopped_and_the_page_goes_on(page, host):
    page.clock.install()
    (tab := tabs.of(page)).visit(host[0] + PAGE)
    assert "SyntaxError" in tab.check(NAME, f"{DEFINITION}\n    return (")
    assert "never ends" in tab.check(NAME, f"{DEFINITION}\n    while True: pass")
    tab.write(NAME, "import itertools\nsum(itertools.count())")  # in C, where Python cannot stop it
    tab.press(f"{BLANK} .check")
    while "Your code was stopped: it ran" not in tab.text(f"{BLANK} .result"):
        page.wait_for_timeout(500)
        page.clock.run_for(5000)
    assert "✓" in tab.check(NAME, RIGHT)
    tab.expect(f"{DEMO} .lk-credit", "Drawn with your")


def test_work_goes_to_another_tab_to_jupyter_and_to_another_device(page, chromium, host, tmp_path):
    url, other = host[0], page.context.new_page()
    (tab := tabs.of(page)).visit(url + PAGE)
    tabs.of(other).visit(url + PAGE)
    tab.check(NAME, RIGHT)
    expect(other.locator(f"{BLANK} .result")).to_contain_text("✓")
    expect(other.locator(f"{BLANK} .cm-content")).to_contain_text(RIGHT.splitlines()[-1].strip())
    with other.expect_download(timeout=90_000) as download:
        other.get_by_role("button", name="Download my work").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    notebook = nbformat.read(tmp_path / "my-course" / PAGE.replace(".html", ".ipynb"), 4)
    nbformat.validate(notebook)
    assert f"{RIGHT}\n\n\nex.{NAME}.check(bias)" in [cell.source for cell in notebook.cells]
    assert record.loads((tmp_path / "my-course" / record.FILE_NAME).read_bytes())[NAME].status == "correct"

    device, _ = browser.offline_page(chromium)
    device.goto(url + "index.html")
    device.locator(".upload").set_input_files(shutil.make_archive(tmp_path / "again", "zip", tmp_path, "my-course"))
    expect(device.locator(".loaded")).to_have_text(f"Loaded your answers to {NAME}.")
    expect(device.locator(f"a[href='{PAGE}'] + .standing")).to_contain_text("1 of")
    device.goto(url + PAGE)
    expect(device.locator(f"{BLANK} .cm-content")).to_contain_text(RIGHT.splitlines()[-1].strip())
    device.context.close()


def test_a_browser_that_stores_nothing_says_so_and_still_checks_and_downloads(page, host):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})")
    (tab := tabs.of(page)).visit(host[0] + PAGE)
    expect(page.get_by_role("alert").filter(has_text="not keeping your work")).to_be_visible()
    page.locator(f"{BLANK} .cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("\n".join(line.strip() for line in RIGHT.splitlines()))  # the editor indents
    page.keyboard.press("Shift+Enter")
    tab.expect(f"{BLANK} .result", "✓")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").click()
    assert NAME in json.loads(zipfile.ZipFile(download.value.path()).read(f"my-course/{record.FILE_NAME}"))["blanks"]


def test_a_link_and_an_iframe_give_the_same_picture(page, host, built):
    caption = demos.boundary_bias(sigma=0.123, x0=0.04).caption
    page.goto(f"{host[0]}{PAGE}{DEMO}?sigma=0.123&x0=0.04")
    expect(page.locator(f"{DEMO} > .lk-figure > .lk-caption")).to_have_text(caption)
    expect(page.locator(DEMO)).to_be_in_viewport()
    page.locator(f"{DEMO} .share summary").click()
    page.wait_for_function(f"document.querySelector('{DEMO} .link').value.includes('sigma=0.123')")
    (built.parent / "mine.html").write_text(page.locator(f"{DEMO} .iframe").input_value(), encoding="utf-8")
    page.goto(f"{host[0]}{PAGE}{DEMO}?sigma=<b>wide</b>")
    expect(page.locator(f"{DEMO} .refusal")).to_contain_text("not '<b>wide</b>'")

    page.goto(host[0] + "../mine.html")
    expect(page.frame_locator("iframe").locator(".lk-figure > .lk-caption")).to_have_text(caption)
    assert page.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_first_visit_is_at_most_22_megabytes_and_the_next_page_fetches_no_runtime(chromium, host, built):
    (url, sent), (first, second) = host, sorted(built.glob("[0-9]*.html"), key=lambda path: -path.stat().st_size)[:2]
    with chromium.browser_type.launch_persistent_context(
        "", executable_path=browser.CHROMIUM, args=browser.QUIET
    ) as visitor:
        tab = tabs.of(visitor.new_page())
        sent.clear()
        tab.visit(url + first.name)
        assert 15e6 < sum(path.stat().st_size for path in sent) <= 22e6
        sent.clear()
        tab.visit(url + second.name)
        assert {path.parent for path in sent} == {built, built / "lecturekit-files"}


def test_a_new_edition_at_the_same_address_keeps_the_work_and_has_live_pencil_problems(page, host, built, tmp_path):
    folder, url = built.parent / "editions", f"{host[0]}../editions/"
    start = "import numpy as np\nfrom lecturekit import exercises as ex"
    blank = f"{DEFINITION}\n    return ...\n\n\nex.{NAME}.check(bias)"
    tab = tabs.of(page)
    for sources in ([start, blank], [start, "ex.practice(ex.C2, seed=3)", blank]):
        files.write(tmp_path / "Week 1.ipynb", new_notebook(cells=list(map(new_code_cell, sources))))
        list(site.write(folder, tmp_path))
        tab.visit(f"{url}Week 1.html?{len(sources)}")
        if len(sources) == 2:
            tab.check(NAME, RIGHT)
    tab.expect(f"{BLANK} .result", "✓")

    practice = exercises.practice(exercises.C2, seed=3)
    opening_question(practice)
    for _ in range(2):
        for answer, verdict in [(practice.answer + 7, "✗"), (practice.answer, "✓")]:
            page.get_by_label("Answer", exact=True).fill(f"{answer:.3f}")
            page.keyboard.press("Enter")
            tab.expect(".pencil .reply", verdict)
        page.get_by_role("button", name="Solution").click()
        page.locator(".pencil .reply .math").first.wait_for()
        page.get_by_role("button", name="Next problem").click()
        tab.expect(".pencil .reply", "", whole=True)
        practice.next()


@pytest.fixture(scope="module")
def axe(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run([shutil.which("npm"), "install", "--no-audit", "--prefix", folder, "axe-core@4.14.1"], check=True)
    return folder / "node_modules/axe-core/axe.min.js"


@pytest.mark.parametrize(("name", "scheme"), [("index.html", "dark"), (PAGE, "light"), ("00_start.html", "dark")])
def test_axe_finds_nothing_serious(page, host, axe, name, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(host[0] + name)
    if name == PAGE:
        tabs.of(page).check(NAME, WRONG)
    page.wait_for_function("document.querySelector(':is(.lk-demo, .blank) fieldset:disabled') === null")
    page.evaluate("document.querySelectorAll('details').forEach(e => e.open = true)")
    page.add_script_tag(path=axe)
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(result => result.violations)")
    serious = [found for found in violations if found["impact"] in ("serious", "critical")]
    assert [(found["id"], [node["html"][:200] for node in found["nodes"][:3]]) for found in serious] == []


def test_of_handles_that_overlap_the_nearest_is_taken(page, host):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(host[0] + "01_local_averaging.html")
    demo = page.locator("#sliding_window:has(.controls:enabled)")
    query = demo.get_by_role("button", name="the query point").first
    query.scroll_into_view_if_needed()
    x0, delta = (demo.locator(f"[name={name}]") for name in ("x0", "delta"))
    before = x0.input_value(), delta.input_value()
    browser.pull(page, query, 60, 0)
    expect(x0).not_to_have_value(before[0])
    expect(delta).to_have_value(before[1])
    expect(query).to_be_focused()
