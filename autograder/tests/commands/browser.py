"""Opens a trace in Chromium, and reads it as its user would."""

import shutil
import unittest
from pathlib import Path
from typing import Any

from kit import CommandTest

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
except ImportError:
    webdriver = None

LEFT, RIGHT_KEY, SHIFT = "\ue012", "\ue014", "\ue008"  # WebDriver's codes.


def start_browser() -> Any:
    options = webdriver.ChromeOptions()
    for argument in (
        "--headless=new",
        "--no-sandbox",
        "--disable-background-networking",
        "--window-size=1366,900",
    ):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


@unittest.skipUnless(webdriver and shutil.which("chromedriver"), "it needs selenium and chromedriver")
class PageTest(CommandTest):
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def open_trace(self, *arguments: object) -> Path:
        page = self.folder / "page.html"
        self.assertIn(str(page), self.warplab("trace", *arguments, "--seed", 1, "--output", page))
        self.browser.get(page.as_uri())
        return page

    def all(self, selector: str) -> list[Any]:
        return self.browser.find_elements("css selector", selector)

    def text(self, selector: str) -> str:
        return "\n".join(" ".join(each.text.split()) for each in self.all(selector))

    def click(self, selector: str) -> None:
        element = self.all(selector)[0]
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.all("body")[0].send_keys(key)

    def choose(self, name: str, index: int) -> None:
        self.all(f"#{name} option")[index].click()

    def code(self) -> str:
        return self.text(".line.current code")

    def lanes(self) -> str:
        """A letter for each: active, waiting or ended."""
        script = "return [...document.querySelectorAll('.lane')].map(lane => lane.classList[1][0]).join('')"
        return self.browser.execute_script(script)

    @staticmethod
    def cell(array: str, index: int) -> str:
        return f'#arrays [data-name="{array}"] [data-cell="{index}"]'

    def value(self, array: str, index: int) -> str:
        return self.all(self.cell(array, index))[0].get_attribute("data-value")

    def badge(self, array: str, index: int) -> str:
        return self.all(self.cell(array, index) + " small")[0].get_attribute("textContent")
