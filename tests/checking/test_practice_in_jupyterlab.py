"""Pencil practice and the slip finder in real JupyterLab."""

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser import offline_page, run_all, server

SLIP = """import numpy as np
from lecturekit import exercises as ex
def flat_line_error(y, c):
    return np.mean((y + c) ** 2)
ex.PRACTICE.check(flat_line_error)"""


def test_a_student_answers_a_problem_and_reopens_the_notebook(chromium, tmp_path):
    cells = [new_code_cell(SLIP), new_code_cell("ex.practice(ex.NORMAL, ex.B1, seed=0)")]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    with server("lab", tmp_path) as url:
        nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), tmp_path / "mine.ipynb")
        page, _ = offline_page(chromium, 1400, 1200)
        page.goto(url("lab/workspaces/fresh/tree/mine.ipynb"))
        run_all(page)
        expect(page.locator(".jp-Notebook")).to_contain_text("a wrong sign")
        practice = page.locator(".lk-pencil")
        expect(practice.locator("mjx-container").first).to_be_visible()
        expect(page.locator(".lk-pencil-still")).to_be_hidden()

        # x = (2, 3, 4) and y = (9, 8, 0), whose slope is (0 − 9) / 2.
        practice.get_by_role("textbox").press_sequentially("-9/4")
        practice.get_by_role("button", name="Check").click()
        expect(practice).to_contain_text("Not right yet")
        practice.get_by_role("textbox").fill("-4,5")
        practice.get_by_role("textbox").press("Enter")
        expect(practice).to_contain_text("That is right")
        practice.get_by_role("button", name="Solution").click()
        expect(practice).to_contain_text("has the rows")
        practice.get_by_role("button", name="Next problem").click()
        expect(practice).to_contain_text("the local average")

        page.keyboard.press("Control+s")
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        (tmp_path / "again.ipynb").write_bytes((tmp_path / "mine.ipynb").read_bytes())  # it gets a kernel of its own
        page.goto(url("lab/workspaces/other/tree/again.ipynb"))
        expect(page.locator(".lk-pencil-still")).to_be_visible()
        page.get_by_text("(ipykernel) | Idle").wait_for()
        expect(page.get_by_text("Error displaying widget")).to_be_hidden()
