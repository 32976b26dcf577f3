//! A workflow as a Playwright test.
