import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import QUIET, Window, find_chromium
from tests.support.needs import lacking
from tests.support.tour import race_with_a_story

expect.set_options(timeout=20_000)


# Not for the session: Playwright's event loop would make Django refuse later tests' queries.
@pytest.fixture(scope="module")
def browser():
    path = find_chromium() or lacking("Chromium", "put it on PATH (apt-get install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_window(browser, server):
    """Opens windows that share no cookies."""
    windows = []

    def make(url=server.url, **options):
        windows.append(Window(browser, url, **options))
        return windows[-1]

    yield make
    for window in windows:
        window.context.close()
    assert [error for window in windows for error in window.errors] == []


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture(scope="session")
def finished_race(server):
    return race_with_a_story(server.url)


@contextmanager
def another_origin(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://localhost:{site.server_port}"
        site.shutdown()


@pytest.fixture(scope="session")
def elsewhere():
    """Serves the examples."""
    with another_origin(Path(__file__).parents[2] / "sdk/examples") as url:
        yield url


@pytest.fixture
def app_site(node_project):
    """Serves them with the TypeScript client's bundle."""
    with another_origin(node_project) as url:
        yield url
