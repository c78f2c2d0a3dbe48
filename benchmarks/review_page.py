"""The round trip through the page of `sample` in Chromium, by keyboard, for a table of any size.

python benchmarks/review_page.py labels.csv [--size 200]

Give it the table of a novel of 100,000 words. The keys repeat the model's labels, so the saved
table must agree with the input on every sampled mention.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from givenness.cli import main as run_command

TIMEOUT_MILLISECONDS = 300_000


def measure_seconds(page: Page, action: Callable[[], object]) -> float:
    """Return the processor time of the page's main thread, from `action` to the next frame."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    action()
    page.evaluate("new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)))")
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return metrics["TaskDuration"]


def open_page(page: Page, path: Path) -> None:
    page.goto(path.as_uri())
    page.wait_for_selector(".current")


def check_sample(page: Page, page_path: Path, table_path: Path, size: int) -> None:
    page.set_default_timeout(TIMEOUT_MILLISECONDS)
    print(f"opening: {measure_seconds(page, partial(open_page, page, page_path)):.1f} CPU s")
    durations = []
    for _ in range(size):
        key = page.evaluate("document.querySelector('.predicted kbd').textContent")
        durations.append(measure_seconds(page, partial(page.keyboard.press, key)))
    print(f"a key: median {statistics.median(durations):.2f}, at most {max(durations):.2f} CPU s")
    with page.expect_download() as download:
        print(
            f"saving: {measure_seconds(page, partial(page.keyboard.press, 'Control+s')):.1f} CPU s"
        )
    download.value.save_as(table_path)
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    page.set_input_files("#file", table_path)
    count = page.locator("#count")
    expect(count).to_have_text(f"{size} of {size} labelled", timeout=TIMEOUT_MILLISECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("--size", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        page_path, table_path = Path(name, "review.html"), Path(name, "review.csv")
        sample_options = [f"--size={options.size}", "--task=infstat", f"--output={page_path}"]
        run_command(["sample", options.table, *sample_options])
        print(f"page: {page_path.stat().st_size / 1e6:.1f} MB, {time.process_time():.1f} CPU s")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        check_sample(browser.new_page(offline=True), page_path, table_path, options.size)
        run_command(["agree", str(table_path), options.table, "--task=infstat"])
        run_command(["profile", options.table, "--task=infstat_class", f"--checked={table_path}"])


if __name__ == "__main__":
    main()
