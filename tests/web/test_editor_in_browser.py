import io
import re
import time
import unicodedata
from urllib.parse import urlsplit

import docx
import pytest

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

# A point that lies some share of the way across some words in the text.
POINT = """([words, share]) => {
  const walker = document.createTreeWalker(document.querySelector(".leaf"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(words));
  const range = new Range(), node = walker.currentNode;
  range.setStart(node, node.data.indexOf(words));
  range.setEnd(node, node.data.indexOf(words) + words.length);
  const box = range.getBoundingClientRect();
  return [box.left + share * box.width, box.top + box.height / 2];
}"""


def click_after(page, words):
    page.mouse.click(*page.evaluate(POINT, [words, 0.8]))


def paste(page, job, text, action):
    page.goto(f"/#/{job}")
    page.get_by_role("textbox", name="Text").fill(text)
    page.get_by_role("button", name=action, exact=True).click()
    expect(page.locator(".leaf")).to_be_focused()


def reload(page):
    expect(page.locator(".saving")).to_have_text("Saved")
    page.reload()
    expect(page.locator(".leaf")).to_be_focused()


def test_punctuation_from_upload_to_download(page, inspect, download):
    document, file = docx.Document(), io.BytesIO()
    for line in ("𠀀子曰學而時習之不亦說乎", "子曰學而不思則罔", "<b>子曰。巧言令色</b>"):
        document.add_paragraph(line)
    document.save(file)
    page.goto("/")
    inspect("start")
    page.locator("[type=file]").set_input_files({"name": "논어.docx", "mimeType": "", "buffer": file.getvalue()})
    page.get_by_role("button", name="Punctuate", exact=True).click()
    leaf, lines = page.locator(".leaf"), page.locator(".leaf p")
    expect(lines.last).to_contain_text("<b>")
    click_after(page, "曰")
    page.keyboard.type("![")
    page.keyboard.press("a")
    expect(lines.nth(1)).to_contain_text("子曰! “學")
    expect(lines.last).to_contain_text("子曰。巧")
    page.keyboard.press("Shift+A")
    expect(lines.last).to_contain_text("子曰! “巧")
    reload(page)
    page.keyboard.press("Control+z")
    expect(lines.last).to_contain_text("子曰。巧")
    click_after(page, "巧")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Delete")
    expect(lines.last).to_contain_text("子曰巧")
    name, data = download("own format")
    assert name == "논어.docx"
    assert [paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs] == lines.all_text_contents()
    expect(leaf).to_contain_text("曰! “學")


def test_doubts_are_settled_by_one_key_and_the_text_turns_vertical_with_readings(page, inspect):
    page.goto("/")
    page.get_by_role("button", name="Try an example").click()
    current, doubtful = page.locator(".leaf .current"), page.locator(".leaf .doubtful")
    expect(current).to_have_class(re.compile("doubtful"))
    doubts = doubtful.count()
    page.keyboard.press("Enter")
    page.keyboard.press("n")
    expect(doubtful).to_have_count(doubts - 1)
    expect(doubtful.nth(1)).to_have_class(re.compile("current"))
    inspect("punctuation")
    page.get_by_role("button", name="Readings").click()
    page.get_by_role("button", name="Vertical").click()
    expect(page.locator(".leaf ruby").first).to_have_text("國국")
    expect(page.locator(".leaf")).to_have_css("writing-mode", "vertical-rl")
    inspect("workbench")
    page.get_by_role("button", name="한국어").click()
    page.emulate_media(color_scheme="dark")
    expect(page.get_by_role("button", name="세로쓰기")).to_have_attribute("aria-pressed", "true")
    inspect("punctuation-vertical")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_word_after_a_rare_character_is_highlighted_exactly(page, form):
    paste(page, "hanja", unicodedata.normalize(form, "𠀀 경제 발전"), "Convert")
    page.locator(".leaf .slot").first.click()
    page.keyboard.press("Delete")
    assert page.locator(".leaf .current").text_content() == unicodedata.normalize(form, "경제")


def test_hanja_from_paste_to_download(page, inspect, download):
    paste(page, "hanja", "경제 발전을 이루었다.\n𠀀 나라의 발전\n우리는 바다로 간다", "Convert")
    lines = page.locator(".leaf p")
    lines.first.locator(".slot").nth(1).click()
    page.get_by_role("button", name=re.compile("發電.*번개")).click()
    page.keyboard.press("a")
    expect(lines.nth(1)).to_contain_text("發電")
    page.keyboard.press("d")
    expect(page.locator("#notice")).to_contain_text("발전 → 發電")
    click_after(page, "바다")
    expect(page.locator(".leaf .current")).to_have_text("바다로")
    page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.press("e")
    field = page.get_by_label("Type your own")
    field.fill("海")
    field.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(lines.last).to_contain_text("바다로")
    field.press("Enter")
    reload(page)
    expect(lines.last).to_contain_text("海로")
    assert download("own format")[1].decode().splitlines() == lines.all_text_contents()

    page.get_by_role("link", name="Documents").click()
    expect(page.get_by_role("row", name="발전 發電")).to_be_visible()
    inspect("documents")
    page.get_by_role("button", name="Delete 발전").click()
    expect(page.get_by_role("row", name="발전 發電")).to_have_count(0)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete 경제 발전을").click()
    expect(page.get_by_role("link", name="경제 발전을")).to_have_count(0)


def test_both_directions_have_an_example(page, inspect):
    page.goto("/#/hanja")
    page.get_by_role("button", name="Try an example").click()
    page.get_by_role("button", name="Readings").click()
    expect(page.locator(".leaf ruby").first).to_be_visible()
    inspect("hanja")
    page.get_by_role("link", name="Hanja").click()
    page.get_by_label("Direction").select_option(label="漢字 → 한글")
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator(".leaf")).to_contain_text("독립국")


def test_the_pages_of_a_long_line_hold_all_of_it(page, download):
    paste(page, "punctuation", "上曰可傳曰知道" * 500, "Punctuate")
    page.get_by_label("Page").fill("1")
    page.get_by_label("Page").press("Enter")
    pages = [page.locator(".leaf").text_content()]
    while (on := page.get_by_role("button", name="Next →")).is_enabled():
        on.click()
        pages.append(page.locator(".leaf").text_content())
    assert len(pages) > 2
    assert "".join(pages) == download("own format")[1].decode()


def test_a_page_with_nothing_to_convert_can_be_turned_to(page):
    paste(page, "hanja", "English only.\n" * 150 + "경제", "Convert")
    page.keyboard.press("PageUp")
    expect(page.get_by_label("Page")).to_have_value("1")


def test_a_running_job_shows_its_progress_after_a_reload_and_can_be_cancelled(page, monkeypatch, inspect):
    def endless(job, text, flowing, progress):
        while True:
            progress(0.5)
            time.sleep(0.05)

    page.request.post("/api/punctuate", data={"text": "子曰"})  # the first call loads the model, with no progress
    monkeypatch.setattr("seogo.web.reviews.punctuation.Punctuation.__call__", endless)
    page.goto("/")
    page.get_by_role("button", name="Try an example").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.35")
    inspect("progress")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert page.request.get("/api/tasks").json() == []


def test_a_correction_made_while_the_server_is_down_is_saved_when_it_returns(page, serving, tmp_path):
    with serving(tmp_path) as url:
        page.goto(url)
        page.get_by_role("button", name="Try an example").click()
        expect(page.locator(".leaf")).to_be_focused()
    page.keyboard.type("!")
    expect(page.locator(".saving")).to_have_text("Not saved yet")
    with serving(tmp_path, urlsplit(url).port):
        reload(page)
        expect(page.locator(".leaf .person")).to_contain_text("!")


def test_a_second_window_is_told_and_brought_up_to_date(page):
    paste(page, "punctuation", "學而時習之", "Punctuate")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(".leaf")).to_be_focused()
    page.keyboard.type("!")
    expect(page.locator(".saving")).to_have_text("Saved")
    other.keyboard.type("?")
    expect(other.get_by_role("alert")).to_contain_text("another window")
    expect(other.locator(".leaf .person")).to_contain_text("!")


def test_the_page_and_its_errors_follow_a_korean_browser(browser, url):
    with browser.new_context(locale="ko-KR") as context:
        page = context.new_page()
        page.goto(url)
        page.locator("[type=file]").set_input_files({"name": "깨진.hwpx", "mimeType": "", "buffer": b"broken"})
        page.get_by_role("button", name="표점 찍기").click()
        expect(page.get_by_role("alert")).to_contain_text(re.compile("깨진.hwpx.*세요"))
