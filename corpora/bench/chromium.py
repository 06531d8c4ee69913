"""Headless Chromium for the benchmarks, which reaches no host but this one."""

# Selenium has few annotations.
# mypy: allow-untyped-calls

from selenium.webdriver import Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service


def start_browser(*flags: str) -> Chrome:
    options = ChromeOptions()
    local = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for flag in ["--headless", "--no-sandbox", "--disable-dev-shm-usage", local, *flags]:
        options.add_argument(flag)
    return Chrome(service=Service("/usr/bin/chromedriver"), options=options)
