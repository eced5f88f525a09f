import csv
import io
import re
from typing import get_args

import pytest

from seogo.vocabulary.lexicon import Level

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

DROP = """(area, [name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  area.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def rows(download, label):
    return list(csv.DictReader(io.StringIO(download(label)[1].decode("utf-8-sig"))))


def reload(page):
    expect(page.locator(".saving")).to_have_text("Saved")
    page.reload()


def test_dating_from_upload_to_download(page, examples, inspect, download):
    page.goto("/#/dating")
    old = (examples / "hunminjeongeum.txt").read_text("utf-8") + "\uf53a"
    page.locator(".source").evaluate(DROP, ["old.txt", old])
    page.get_by_role("button", name="Date", exact=True).click()
    expect(page.locator(".verdict")).to_contain_text(re.compile(r"About 1[45]\d\d"))
    expect(page.locator(".leaf")).to_contain_text("니라 \u1112\u119e\u11ab")
    page.locator(".leaf mark:not(.chosen)").first.click()
    form = page.locator(".chips [aria-pressed=true]").text_content()
    expect(page.locator(".margin").get_by_role("img", name=form)).to_be_visible()
    page.get_by_label("Your own date").fill("1447 ~ 1459")
    page.keyboard.press("Enter")
    page.locator("[type=file]").set_input_files(examples / "dongnip-sinmun.txt")
    expect(page.get_by_role("img", name="Timeline")).to_contain_text("dongnip-sinmun.txt")
    reload(page)
    expect(page.get_by_label("Your own date")).to_have_value("1447-1459")
    expect(page.locator(".leaf")).to_be_visible()
    inspect("dating-whole")
    assert [row["reviewed_year"] for row in rows(download, "CSV")] == ["1447-1459", ""]


def test_the_bundled_font_joins_an_old_syllable(page):
    page.goto("/")
    widths = page.evaluate(
        """async (syllables) => {
          const [face] = await document.fonts.load('100px "Seogo Serif"');
          const context = document.createElement("canvas").getContext("2d");
          context.font = `100px ${face.family}`;
          return syllables.map((syllable) => Math.round(context.measureText(syllable).width));
        }""",
        ["한", "\u1112\u119e\u11ab", "\u1122\u1162"],
    )
    assert len(set(widths)) == 1


def test_linking_from_upload_to_download(page, examples, inspect, download):
    page.goto("/#/linking")
    pasted = (examples / "prints-ja.csv").read_text("utf-8").replace("作品名", "무엇").replace(",", "\t")
    page.get_by_role("textbox", name="Your catalogue").fill(pasted)
    page.locator("[type=file]").last.set_input_files(examples / "prints-en.csv")
    page.get_by_role("button", name="Map the columns").click()
    page.get_by_role("button", name="Link", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("column of titles")
    page.get_by_label("Title", exact=True).first.select_option("무엇")
    inspect("columns-whole")
    page.get_by_role("button", name="Link", exact=True).click()
    expect(page.locator(".links")).to_be_focused()
    expect(page.locator(".link.current")).to_contain_text("Under the Wave off Kanagawa")
    inspect("linking")
    page.keyboard.press("1")
    page.keyboard.press("x")
    page.get_by_label("at least").fill("0")
    page.get_by_role("button", name="Accept all").click()
    reload(page)
    page.get_by_role("button", name="Rejected 1").click()
    expect(page.locator(".link")).to_contain_text(["凱風快晴"])
    table = {row["id"]: row for row in rows(download, "CSV")}
    assert (table["J1"]["match_id"], table["J2"]["decision"], table["J5"]["match_id"]) == ("E2", "none", "E1")
    # Its best candidate is only "after Hiroshige".
    assert [name for name, row in table.items() if row["decided_by"] == "model"] == ["J9"]


def test_vocabulary_from_example_to_download(page, inspect, download):
    page.goto("/#/vocabulary")
    page.get_by_label("Words").select_option("300")
    page.get_by_role("button", name="Try an example").click()
    titles = page.locator(".words .title")
    expect(titles).to_have_count(50)
    first, second = titles.all_text_contents()[:2]
    page.get_by_label(f"Leave out {first}", exact=True).check()
    page.get_by_label(f"Korean for {second}", exact=True).fill("나의 뜻")
    page.keyboard.press("Tab")
    inspect("vocabulary")
    page.locator(".review").evaluate(DROP, ["2030-11_csat.txt", f"We {first} and {second} every day in the valley."])
    expect(page.get_by_text("Knows")).to_contain_text("2030-11_csat")
    reload(page)
    page.get_by_role("button", name="Word", exact=True).click()
    assert titles.all_text_contents() == sorted(titles.all_text_contents())
    assert first not in [row["word"] for row in rows(download, "CSV")]
    page.get_by_label("Find").fill("나의 뜻")
    assert [(row["word"], row["korean"]) for row in rows(download, "CSV")] == [(second, "나의 뜻")]
    page.get_by_role("button", name="Backtest", exact=True).click()
    expect(page.locator("figure svg")).to_be_visible()
    inspect("backtest-whole")


def test_every_level_of_word_can_be_chosen(page):
    page.goto("/#/vocabulary")
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator(".words .title")).to_have_count(50)
    offered = page.locator(".fields option").evaluate_all("options => options.map(option => option.value)")
    assert offered == ["", *get_args(Level)]


@pytest.mark.parametrize(("job", "shown"), [("dating", ".timeline svg"), ("linking", ".link.current")])
def test_an_example_takes_one_click(page, job, shown):
    page.goto(f"/#/{job}")
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator(shown)).to_be_visible()


def test_the_documentation_works_offline(page):
    page.goto("/docs")
    expect(page.get_by_text("/api/punctuate").first).to_be_visible()
