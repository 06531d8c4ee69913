"""Headless Chromium, which reaches no host but this one."""

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from tests import harness


def start_browser():
    options = webdriver.ChromeOptions()
    for flag in [
        "--headless",
        "--no-sandbox",
        "--disable-dev-shm-usage",
        "--window-size=1100,900",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]:
        options.add_argument(flag)
    service = Service(
        "/usr/bin/chromedriver", env={"PATH": "/usr/bin:/bin", "HOME": str(harness.new_folder())}
    )
    browser = webdriver.Chrome(service=service, options=options)
    browser.set_script_timeout(200)
    return browser
