import pytest

from seogo.linking.artists import Agreement, Artists, agreements, is_qualified
from seogo.linking.dates import years
from seogo.linking.linker import load
from seogo.linking.records import Columns, Record, make_catalogue
from seogo.linking.works import Work, parse_work


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("文久03", (1863, 1863)),
        ("文久０３", (1863, 1863)),
        ("万延元年", (1860, 1860)),
        ("明治二十八年", (1895, 1895)),
        ("弘化04～嘉永05", (1847, 1852)),
        ("天保末", (1840, 1844)),
        ("Hōreki 11", (1761, 1761)),
        ("ca. 1830–32", (1826, 1836)),
        ("1850s", (1850, 1859)),
        ("9/1857", (1857, 1857)),
        ("1801-09-02", (1801, 1801)),
        ("1857.0", (1857, 1857)),
        ("1987년 4월 5일", (1987, 1987)),
        ("1987.4.5", (1987, 1987)),
        ("4.5.1987", (1987, 1987)),
        ("18570902", (1857, 1857)),
        ("Edo period (1615–1868), 1794", (1794, 1794)),
        ("Edo period, 18th–19th century", (1700, 1900)),
        ("江戸時代・19世紀", (1800, 1900)),
        ("183345", None),
        ("9999", None),
        ("文久50", None),
        ("n.d.", None),
    ],
)
def test_dates(date, expected):
    assert years(date) == expected


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        ("歌川広重", "Hiroshige, Andō", Agreement.SAME),
        ("広重〈1〉", "Utagawa Hiroshige (also called Ando Hiroshige)", Agreement.SAME),
        ("二代目歌川広重", "Utagawa Hiroshige II", Agreement.SAME),
        ("広重〈1〉", "Utagawa Hiroshige II", Agreement.OTHER_GENERATION),
        ("広重", "Utagawa Hiroshige II", Agreement.PERHAPS),
        ("豊国〈3〉", "Utagawa Kunisada", Agreement.SAME),
        ("豊国〈3〉、国芳", "Artist: Utagawa Kuniyoshi; Publisher: Maruya Jinpachi", Agreement.SAME),
        ("歌川国芳", "Utagawa Kunisada", None),
        ("歌川廣重", "広重画", Agreement.SAME),
        ("歌川国芳", "落合芳幾", None),
        ("Hokusai Katsushika", "Katsushika Hokusai (Japanese, 1760–1849)", Agreement.SAME),
        ("Ando Hiroshige", "Utagawa Hiroshige", Agreement.SAME),
        ("Utagawa Kuniyoshi", "Utagawa Hiroshige", None),
        ("王翬", "Wang Hui", Agreement.SAME),
        ("정선", "Chŏng Sŏn", Agreement.SAME),
        ("鄭敾", "Jeong Seon", Agreement.SAME),
        ("김홍도", "Hong-do Kim", Agreement.SAME),
        ("이중섭", "Lee Jung-seob", Agreement.SAME),
        ("박수근", "Park Soo-keun", Agreement.SAME),
        ("백남준", "Nam June Paik", Agreement.PERHAPS),
        ("김홍도", "Kim Whanki", None),
        ("不明", "Unknown", None),
    ],
)
def test_artists(left, right, expected):
    for sides in ((left, right), (right, left)):
        assert agreements(*(Artists([name]) for name in sides), load(None).dictionary).get((0, 0)) == expected


def test_qualifiers():
    assert all(map(is_qualified, ["伝歌川広重", "Style of Hokusai", "狩野派", "전 김홍도", "(傳)王翬", "Hiroshige?"]))
    assert not any(map(is_qualified, ["歌川広重", "전혁림", "傅抱石", "Yashima Gakutei (1786?–1868)"]))


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Shono, no. 46 from the series Fifty-three Stations", Work("Shono", "Fifty-three Stations", 46, "", "")),
        ("浪裏|The Wave, from a series of Views", Work("The Wave", "Views", 0, "", "")),
        ("諸國名所百景・伊勢二見ヶ浦", Work("伊勢二見ヶ浦", "諸國名所百景", 0, "", "")),
        ("近江八景 唐崎夜雨", Work("唐崎夜雨", "近江八景", 0, "", "")),
        (
            "UP1649文久０３・05・暁斎「東海道」「十五」「御能（おのう）之図」",
            Work("御能之図", "東海道", 15, "暁斎", "文久03"),
        ),
        ("「水月」果物籃", Work("「水月」果物籃", "", 0, "", "")),
        ("Beauty in a Set of Robes", Work("Beauty in a Set of Robes", "", 0, "", "")),
    ],
)
def test_what_titles_bury(title, expected):
    assert parse_work(Record("", title)) == expected


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["Object Name", "TITLE", "Object ID", "Object Date"], Columns("Object ID", "TITLE", date="Object Date")),
        (["소장품 번호", "작품명(국문)", "작가명"], Columns("소장품 번호", "작품명(국문)", artist="작가명")),
        (["JPS_ID", "作品名かな", "作品名"], Columns("JPS_ID", "作品名")),
        (["Title 品名", "Artist 作者", "Artist Bio"], Columns(None, "Title 品名", artist="Artist 作者")),
    ],
)
def test_headings(headings, expected):
    assert make_catalogue("table", headings, [["x"] * len(headings)]).columns == expected


def test_named_columns_go_before_recognised_ones():
    catalogue = make_catalogue("t", ["title", "series", "date"], [["a", "b", "c"]], {"title": "Series", "date": None})
    assert catalogue.records == (Record("1", "b"),)
