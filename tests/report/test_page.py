"""The review page, in a real browser."""

import io
import shutil

import pytest

from acrofast.formats.gold import GoldPair, read_gold
from acrofast.report import write_report
from acrofast.results import Sense


def sense(acronym, expansion, score=0.95, share=1.0, source="corpus", count=10, **more):
    return Sense(acronym, expansion, expansion.lower(), score, share, source, acronym_count=count, **more)


SENSES = [
    sense("MAC", "media access control", 0.99, 0.6, "definition", 900, letters=(0, 6, 13), id="C7"),
    sense("MAC", "message authentication code", 0.97, 0.3, count=900, examples=("The MAC covers the header.",)),
    sense("MAC", "many a case", 0.1, 0.0, count=900),
    sense("HMAC", "hashed MAC", 0.6, count=2000),
    sense("CPI", "consumer price index", 1.0, source="gold", count=5),
    sense('צה"ל', "צבא הגנה לישראל", 0.9, count=300, letters=(0, 4, 9)),
    sense("고대", "고려대학교", 0.8, count=40, letters=(0, 2)),
    sense("XQ", "extra quiet", 0.2, count=70),
]
UNRESOLVED = [("XQ", 70), ("ZZZ", 500)]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens a report. At the end, the page must have had no error and asked for nothing but itself."""
    context = browser.new_context(offline=True)
    path = tmp_path / "report.html"
    faults = []
    context.on("request", lambda request: request.url != path.as_uri() and faults.append(request.url))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))

    def open_report(senses=SENSES, unresolved=UNRESOLVED, title="docs.acro"):
        write_report(senses, unresolved, path, title=title)
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()
    assert faults == []


def acronyms(page):
    return page.locator("h2").all_text_contents()


def press(page, expansion, verdict):
    page.locator(".sense", has_text=expansion).get_by_role("button", name=verdict).click()


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return read_gold(download.value.path())


def test_search_finds_either_form_and_puts_the_exact_acronym_first(open_report):
    page = open_report()
    assert acronyms(page) == ["HMAC", "MAC", 'צה"ל', "고대", "CPI"]
    for query, found in [
        ("mac", ["MAC", "HMAC"]),
        ("Price  ind", ["CPI"]),
        ("צה״ל", ['צה"ל']),
        ("고려 대하", ["고대"]),
        ("(", []),
    ]:
        page.fill("#search", query)
        assert acronyms(page) == found


def test_sorting(open_report):
    page = open_report()
    for order, first in [
        ("rare", "CPI"),
        ("doubtful", "HMAC"),
        ("sure", "CPI"),
        ("source", "HMAC"),
        ("ambiguous", "MAC"),
        ("alphabetical", "CPI"),
    ]:
        page.select_option("#sort", order)
        assert acronyms(page)[0] == first, order


def test_filters_say_what_they_hide(open_report):
    page = open_report()
    page.fill("#score", "0.85")
    assert acronyms(page) == ["MAC", 'צה"ל', "CPI"]
    page.fill("#mentions", "100")
    assert acronyms(page) == ["MAC", 'צה"ל']
    page.select_option("#source", "definition")
    assert page.locator(".expansion").all_text_contents() == ["media access control"]
    page.get_by_role("button", name="Show 5 filtered out").click()
    assert page.locator(".sense").count() == len(SENSES)


def test_an_entry_shows_shares_letters_and_examples(open_report):
    page = open_report()
    page.fill("#search", "media")
    bar = page.locator(".bar").bounding_box()["width"]
    widths = [segment.bounding_box()["width"] / bar for segment in page.locator(".bar span").all()]
    assert widths == pytest.approx([0.6, 0.3], abs=0.01)
    assert page.locator(".expansion mark").all_text_contents() == ["m", "a", "c"]
    assert page.text_content(".examples") == "The MAC covers the header."
    page.get_by_role("button", name="1 more sense").click()
    assert page.locator(".sense").count() == 3


def test_letters_are_counted_in_code_points(open_report):
    page = open_report([sense("AB", "😀 a\u0301x b", letters=(2, 6))])
    assert page.locator("mark").all_text_contents() == ["a\u0301", "b"]


def test_hebrew_runs_right_to_left(open_report):
    page = open_report()
    page.fill("#search", "צבא")
    lefts = [node.bounding_box()["x"] for node in page.locator("h2, .expansion mark").all()]
    assert len(lefts) == 4
    assert lefts == sorted(lefts, reverse=True)


def test_decisions_survive_a_reload_and_download_as_a_gold_list(open_report):
    page = open_report()
    assert page.is_disabled("#download")
    press(page, "message authentication", "Prefer")
    press(page, "media access", "Prefer")
    press(page, "צבא", "Accept")
    press(page, "고려대학교", "Reject")
    press(page, "consumer", "Reject")
    press(page, "consumer", "Reject")
    page.click("[data-view=unresolved]")
    assert acronyms(page) == ["ZZZ", "XQ"]
    page.get_by_label("ZZZ").fill('=sleep,  "deep"')
    page.get_by_label("ZZZ").press("Enter")
    page.reload()
    page.click("[data-view=decided]")
    assert acronyms(page) == ["MAC", "ZZZ", 'צה"ל', "고대"]
    assert downloaded(page) == [
        GoldPair("MAC", "message authentication code"),
        GoldPair("MAC", "media access control", "C7", "preferred"),
        GoldPair('צה"ל', "צבא הגנה לישראל"),
        GoldPair("고대", "고려대학교", None, "rejected"),
        GoldPair("ZZZ", '=sleep, "deep"'),
    ]


def test_a_typed_sense_can_be_taken_back(open_report):
    page = open_report([sense("CPI", "consumer price index")])
    page.get_by_role("button", name="Add a sense").click()
    page.keyboard.type("cycles per instruction\n")
    assert downloaded(page) == [GoldPair("CPI", "cycles per instruction")]
    press(page, "cycles", "Accept")
    assert page.locator(".sense").count() == 1
    assert page.is_disabled("#download")


def test_two_tabs_share_their_decisions(open_report):
    first, second = open_report(), open_report()
    press(first, "consumer", "Accept")
    second.wait_for_selector(".sense[data-status=known]")
    press(second, "hashed", "Reject")
    assert [pair.acronym for pair in downloaded(second)] == ["CPI", "HMAC"]


def test_corpus_text_stays_text(open_report):
    markup = "</script><!--<b id=live>$title &amp; \\u003c (</b>"
    marked_up = sense(markup, markup, id=markup, rule=markup, variants=(markup,), examples=(markup,))
    page = open_report([marked_up, sense("__proto__", "lone \ud800")], [(markup, 30)], title=markup)
    assert page.locator("#live").count() == 0
    assert [page.text_content(part) for part in ("h1", "h2", ".expansion", ".examples")] == [markup] * 4
    assert acronyms(page) == [markup, "__proto__"]


def test_a_large_dictionary_is_drawn_only_as_it_is_scrolled(open_report):
    page = open_report([sense(f"A{number}", f"thing {number}") for number in range(20_000)])
    drawn = len(acronyms(page))
    assert drawn <= 100
    page.mouse.wheel(0, 100_000)
    page.locator("h2").nth(drawn).wait_for()
    page.fill("#search", "thing 19999")
    assert acronyms(page) == ["A19999"]


def test_an_empty_dictionary(open_report):
    assert open_report([], []).text_content("#status") == "Nothing to show."


def test_the_same_dictionary_gives_the_same_page(tmp_path):
    write_report(SENSES, UNRESOLVED, tmp_path / "report.html", title="docs")
    write_report(iter(SENSES), iter(UNRESOLVED), stream := io.StringIO(), title="docs")
    assert stream.getvalue() == (tmp_path / "report.html").read_text(encoding="utf-8")
