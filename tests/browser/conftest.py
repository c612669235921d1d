from tests.helpers.browser.fixtures import chromium, sit, visit  # noqa: F401
