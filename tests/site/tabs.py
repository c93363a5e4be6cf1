"""One way to drive a tab in Chromium, through Playwright, and in Firefox and WebKit, through Selenium."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver

PATIENCE = 60  # seconds


class Tab:
    """`open(url)`, `press(selector)` and `evaluate(expression)` are each browser's own."""

    def __init__(self, open, press, evaluate):
        self.open, self.press, self.evaluate = open, press, evaluate

    def on(self, selector, script):
        """The value of a JavaScript expression in which `e` is the element."""
        return self.evaluate(f"(e => {script})(document.querySelector({json.dumps(selector)}))")

    def text(self, selector):
        return self.on(selector, "e?.textContent ?? ''")

    def expect(self, selector, wanted, whole=False):
        deadline = time.monotonic() + PATIENCE
        while not (self.text(selector) == wanted if whole else wanted in self.text(selector)):
            assert time.monotonic() < deadline, f"{selector} says {self.text(selector)!r}, not {wanted!r}"
            time.sleep(0.05)

    def wait_for(self, selector):
        deadline = time.monotonic() + PATIENCE
        while not self.on(selector, "Boolean(e)"):
            assert time.monotonic() < deadline, f"there is no {selector}. {self.text('.status')} {self.text('.error')}"
            time.sleep(0.05)

    def visit(self, url):
        self.open(url)
        self.wait_for("[data-python=ready]")

    def write(self, name, answer):
        editor = f".blank[data-name={name}] .cm-content"
        self.wait_for(editor)
        self.on(editor, "(e.focus(), getSelection().selectAllChildren(e))")
        self.evaluate(f"document.execCommand('insertText', false, {json.dumps(answer)})")
        self.expect(editor, answer.replace("\n", ""), whole=True)

    def check(self, name, answer):
        """Answer a blank, and return the verdict."""
        self.write(name, answer)
        self.press(f".blank[data-name={name}] .check")
        assert self.on(f".blank[data-name={name}]", "e.ariaBusy"), "the press missed"
        self.wait_for(f".blank[data-name={name}][aria-busy=false]")
        return self.text(f".blank[data-name={name}] .result")

    def move(self, selector, position):
        self.wait_for(f"{selector}:enabled")
        self.on(selector, f"(e.value = {position}, e.dispatchEvent(new Event('input')))")


def of(page, touch=False):
    return Tab(page.goto, page.tap if touch else page.click, page.evaluate)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield _driven(driver)


@contextmanager
def webkit():
    program, xvfb = _program("WebKitWebDriver"), _program("Xvfb")
    with subprocess.Popen([xvfb, "-displayfd", "1", "-screen", "0", "1280x900x24"], stdout=subprocess.PIPE) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(program, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield _driven(driver)
        finally:
            screen.terminate()


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[-1]} on PATH")


def _driven(driver):
    def press(selector):
        element = driver.find_element("css selector", selector)
        place = None
        while place != (place := element.rect):  # as Playwright does, wait for it to hold still
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            time.sleep(0.2)
        element.click()

    return Tab(driver.get, press, lambda expression: driver.execute_script(f"return {expression}"))
