"""Real Chromium on the real server and worker."""

import re
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from aliquot.resources import UI
from tests.support.forked import QuickServer
from tests.support.programs import missing, require_browser

AXE = Path(__file__).parents[2] / "frontend" / "node_modules" / "axe-core" / "axe.min.js"
# Chromium logs every refusal as an error, though pages expect them and show them.
REFUSAL = re.compile(r"Failed to load resource: the server responded with a status of 4\d\d")

# Chromium takes only the last such list, so this repeats Playwright's. It adds the pop-ups of the
# address bar, which cost every new window as much as a page does.
FEATURES_OFF = """
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin ThirdPartyStoragePartitioning
    msEdgeUpdateLaunchServicesPreferredVersion msForceBrowserSignIn
    WebUIOmniboxAimPopup WebUIOmniboxPopup
"""
SWITCHES = [
    f"--disable-features={','.join(FEATURES_OFF.split())}",
    "--disable-gpu",  # Imitating one is slow. WebGL works without.
    "--process-per-site",  # So that tabs share their compiled scripts.
]

expect.set_options(timeout=20_000)


# Not for the session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="package")
def browser():
    program = require_browser()
    if not (UI / "index.html").exists():
        missing("The frontend is not built")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=SWITCHES)


def new_profile(browser, server):
    viewport = {"width": 1280, "height": 900}
    return browser.new_context(base_url=server.url, viewport=viewport, reduced_motion="reduce")


@contextmanager
def watched_page(profile, url):
    """A page that must log no error and ask nothing of another host."""
    faults = []

    def on_console(message):
        if message.type == "error" and not REFUSAL.match(message.text):
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith((url, "data:", "blob:")):
            faults.append(f"Asked another host: {request.url}")

    with profile.new_page() as page:
        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", on_request)
        yield page
    assert not faults, "\n".join(faults)


@pytest.fixture
def lab(tmp_path):
    """Ask for it before `open_page`, so that the pages close before it stops."""
    with QuickServer(tmp_path, concurrency=1) as server:
        yield server


@pytest.fixture
def open_page(browser):
    """`open_page(server)` gives a page with cookies of its own."""

    def open_one(server):
        profile = stack.enter_context(new_profile(browser, server))
        return stack.enter_context(watched_page(profile, server.url))

    with ExitStack() as stack:
        yield open_one


@pytest.fixture(scope="package")
def idle_tab(browser, server):
    """Keeps a profile's process alive between tests, and with it the compiled scripts."""
    with new_profile(browser, server) as profile:
        tab = profile.new_page()
        tab.goto("/api/health")
        yield tab


@pytest.fixture
def page(idle_tab, server):
    """`page.goto("/")` opens the shared server, in a browser that remembers no other test."""
    idle_tab.evaluate("localStorage.clear()")
    idle_tab.context.clear_permissions()
    with watched_page(idle_tab.context, server.url) as page:
        yield page


@pytest.fixture
def api(server):
    """An HTTP client of the shared server."""
    with server.client() as client:
        yield client


@pytest.fixture(scope="session")
def check_accessibility():
    """`check_accessibility(page)` fails on any serious or critical violation that axe finds."""
    if not AXE.exists():
        missing("axe-core is not installed: run `npm ci` in frontend/")
    source = AXE.read_text(encoding="utf-8")

    def check(page):
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [
            f"{violation['id']}: {node['html'][:200]}\n{node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"][:3]
        ]
        assert not serious, "\n\n".join(serious)

    return check
