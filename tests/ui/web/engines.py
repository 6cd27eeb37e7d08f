"""WebKit and Firefox, which Selenium drives. A `Tab` is as much of a `Phone` as a game needs."""

import asyncio
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.packaging.desktop import screen

PATIENCE_S = 30
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)

BUTTON = """const READY = "button:enabled:not([data-unready])";
return [...document.querySelectorAll(READY)].find(
  (each) => each.offsetWidth && new RegExp(arguments[0]).test(each.getAttribute("aria-label")));"""
IN_REACH = """const [button] = arguments;
button.scrollIntoView({ block: "center" });
const { x, y, width, height } = button.getBoundingClientRect();
return button.contains(document.elementFromPoint(x + width / 2, y + height / 2)) && button;"""
WATCH = """window.faults = [];
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(type, (event) => faults.push(`${type}: ${event.message ?? event.reason}`));
}"""


@contextmanager
def webkit():
    [program] = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    with screen() as display:
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"), env=os.environ | display
        )
        with webdriver.WebKitGTK(options, service) as driver:
            yield Tab(driver)


@contextmanager
def firefox(preferences=None):
    if not shutil.which("geckodriver"):  # Or Selenium would go and download one.
        pytest.skip("it needs geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    options.preferences.update(preferences or {})
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        driver.set_window_size(500, 900)
        yield Tab(driver)


def on_a_thread(method):
    """Selenium blocks, and the relay is on the test's loop."""
    return lambda *arguments: asyncio.to_thread(method, *arguments)


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def _until(self, condition, what):
        try:
            return WebDriverWait(self.driver, PATIENCE_S, 0.05, NOT_YET).until(condition)
        except Exception as error:
            error.add_note(f"{what!r} in:\n{self._text()}")
            raise

    def _text(self):
        return self.driver.execute_script("return document.querySelector('main').innerText")

    def _button(self, name):
        pattern = f"^{name}$" if isinstance(name, str) else name.pattern
        return self._until(lambda driver: driver.execute_script(BUTTON, pattern), name)

    @on_a_thread
    def open(self, address):
        self.driver.get(str(address))
        self.driver.execute_script(WATCH)

    @on_a_thread
    def tap(self, name):
        self._until(lambda _: self._button(name).click() or True, name)

    @on_a_thread
    def hold(self, name):
        """Selenium checks that nothing covers a button before a click, but not before a hold."""
        button = self._until(lambda tab: tab.execute_script(IN_REACH, self._button(name)), name)
        ActionChains(self.driver, duration=0).click_and_hold(button).perform()
        self._until(lambda driver: not driver.find_elements("css selector", ".held"), name)
        ActionChains(self.driver).release().perform()

    @on_a_thread
    def sees(self, text):
        self._until(lambda _: text.lower() in self._text().lower(), text)

    @on_a_thread
    def until(self, expression):
        self._until(lambda driver: driver.execute_script(f"return !!({expression})"), expression)

    @on_a_thread
    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")
