import base64
import gzip
import re
import shutil
from pathlib import Path

import pytest
from label_tables import edit_csv, parse_rows, read_csv
from playwright.sync_api import expect, sync_playwright

from givenness.corpora.readers import table

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
TEXT = 'Ann: a cat saw the tail, "=1+1". a dog hid.\nBo: a cat ran </script><img src=x> é.'


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(cli, browser):
    """Label `TEXT`, and return a function that writes review.html and opens it in a new tab."""
    cli("annotate", "a.txt", "-o", "labels.csv", files={"a.txt": TEXT})
    context, errors = browser.new_context(offline=True), []

    def open_tab(*options):
        if options:
            run = cli("sample", "labels.csv", "-o", "review.html", *options)
            assert run.status == 0, run.err
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(Path("review.html").resolve().as_uri())
        page.wait_for_selector(".current")
        return page

    yield open_tab
    context.close()
    assert errors == []


def save_table(page, name="review.csv"):
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    download.value.save_as(name)
    return name


def show_mention(page, start):
    """Use the arrow keys to reach the sampled mention whose first word has the index `start`."""
    for key in ["ArrowLeft"] * 4 + ["ArrowRight"] * 4:
        if "current" in (page.locator("main span").nth(start).get_attribute("class") or ""):
            return
        page.keyboard.press(key)
    pytest.fail(f"no sampled mention starts at word {start}")


def get_starts():
    return [int(row["start"]) for row in read_csv("labels.csv")]


def read_annotations(name):
    (annotated,) = table.read(Path(name))
    return annotated.annotations


def test_keyboard_alone_gives_table_of_corrected_spreadsheet(cli, open_page):
    options = ["--blind", "--task", "infstat"]
    page, (cat, tail, dog, second_cat) = open_page(*options), get_starts()
    for start, keys in (cat, "1"), (tail, ["ArrowUp", "4"]), (dog, "1"), (second_cat, "s3"):
        show_mention(page, start)
        for key in keys:
            page.keyboard.press(key)
    expect(page.locator("#count")).to_have_text("4 of 4 labelled")

    cli("sample", "labels.csv", "-o", "expected.csv", *options)
    first = {"infstat": "new", "discourse_new": "true", "bridging": "false", "checked": "x"}
    anchor = {"anchor_start": "0", "anchor_end": "2", "anchor_text": "a cat"}
    edits = {
        cat: first | {"entity": "1"},
        tail: first | {"infstat": "acc:inf", "bridging": "true"} | anchor,
        dog: first,
        second_cat: first | {"infstat": "giv:inact", "discourse_new": "false", "entity": "1"},
    }
    with edit_csv("expected.csv") as rows:
        for row in rows:
            row |= edits[int(row["start"])]
    assert read_csv(save_table(page)) == rows
    assert re.search(r"^infstat +4 +75.0%", cli("agree", "review.csv", "labels.csv").out, re.M)
    run = cli("profile", "labels.csv", "--task", "infstat", "--checked", "review.csv")
    shares = {row["infstat"]: (row["uncorrected"], row["share"]) for row in parse_rows(run.out)}
    assert shares["giv:inact"] == ("0.0", "0.25")


def test_click_changes_chain_and_unreviewed_labels_are_emptied(open_page):
    page, (_, _, dog, second_cat) = open_page("--task", "type"), get_starts()
    show_mention(page, second_cat)
    expect(page.locator(".linked")).to_have_text(["a", "cat"])
    expect(page.locator(".match")).to_have_text(["cat"])
    expect(page.locator(".predicted code")).to_have_text("old")
    page.locator("main span").nth(dog + 1).click()
    page.get_by_role("button", name="1 Old").click()
    *others, changed = read_annotations(save_table(page))
    assert (changed.type, changed.entity, changed.checked) == ("old", others[2].entity, True)
    assert (changed.subtype, changed.infstat, changed.unique) == (None, None, None)
    assert others == read_annotations("labels.csv")[:3]
    show_mention(page, second_cat)
    page.keyboard.press("Delete")
    assert read_annotations(save_table(page)) == read_annotations("labels.csv")


def test_work_survives_closed_tab_and_resumes_from_saved_table(cli, open_page):
    page = open_page("--blind")
    page.keyboard.press("3")
    page.keyboard.press("2")
    page.close()
    page = open_page()
    expect(page.locator("#position")).to_contain_text("Phrase 3")
    expected_rows = read_csv(save_table(page))
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    expect(page.locator("#count")).to_have_text("0 of 4 labelled")

    cli("sample", "labels.csv", "--blind", "--seed", "2", "-o", "other.csv")
    page.set_input_files("#file", "other.csv")
    expect(page.locator("#status")).to_contain_text("it is another sample")
    with edit_csv("review.csv", "sorted.csv") as rows:
        rows.reverse()
    page.set_input_files("#file", "sorted.csv")
    expect(page.locator("#count")).to_have_text("2 of 4 labelled")
    assert read_csv(save_table(page, "again.csv")) == expected_rows


def test_users_text_stays_text(cli, open_page):
    line = '{"id": "<b>x", "text": "a cat </script><img src=x onerror=alert(1)> & $data"}'
    cli("sample", "t.jsonl", "-o", "review.html", files={"t.jsonl": line})
    page = open_page()
    assert page.locator("img").count() == 0 and "<b>x" in page.inner_text("#position")
    assert "img src=x onerror=alert(1)> & $data" in page.inner_text("main")


def test_blind_page_is_independent_of_labels(cli):
    cli("annotate", "a.txt", "-o", "labels.csv", files={"a.txt": TEXT})
    with edit_csv("labels.csv", "other.csv") as rows:
        rows[0] |= {"subtype": "med/set", "infstat": "acc:com", "p_type": "0.1", "unique": "true"}
    pages = []
    for name in ("labels", "other"):
        cli("sample", f"{name}.csv", "--blind", "-o", f"{name}/review.html")
        pages.append(Path(f"{name}/review.html").read_text(encoding="utf-8"))
    assert pages[0] == pages[1]
    data = gzip.decompress(base64.b64decode(re.findall(r'">([\w+/=]+)</script>', pages[0])[0]))
    assert b"a cat" in data and b"old/identity" not in data


def test_page_requires_whole_text(cli):
    cli("annotate", "a.txt", "-o", "labels.jsonl", files={"a.txt": TEXT})
    run = cli("sample", "labels.jsonl", "-o", "review.html")
    assert run.status == 1 and "lacks words of 'a'" in run.err and not Path("review.html").exists()
