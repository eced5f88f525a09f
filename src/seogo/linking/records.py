"""A catalogue: a table, and which of its columns hold what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields

from seogo.errors import Message, SeogoError, require_choice
from seogo.linking.words import tidy


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    title: str
    series: str = ""
    artist: str = ""
    date: str = ""
    number: str = ""
    """The sheet's number in its series."""


@dataclass(frozen=True)
class Columns:
    """The heading that was used for each part of a record, or None."""

    id: str | None = None
    title: str | None = None
    series: str | None = None
    artist: str | None = None
    date: str | None = None
    number: str | None = None

    def __str__(self) -> str:
        return ", ".join(f"{role} = {heading}" for role, heading in zip(ROLES, astuple(self), strict=True) if heading)


ROLES = tuple(field.name for field in fields(Columns))

# The usual headings, without spaces or case. Those after a semicolon count only if the earlier are absent.
_HEADINGS = {
    "id": """id ; objectnumber accessionnumber accessionno objectno inventorynumber identifier objectid recordid
        objectidentifier museumnumber 管理番号 機関管理番号 資料番号 作品番号 登録番号 収蔵番号 所蔵番号 列品番号
        識別子 소장품번호 유물번호 관리번호 등록번호 작품번호 자료번호 식별자 아이디 編號 编号 藏品編號 藏品编号 ;
        no 番号 번호 연번""",
    "title": """title titleofwork worktitle objecttitle artworktitle 作品名 題名 画題 タイトル 標題 表題 作品名称
        資料名 작품명 제목 작품제목 표제 유물명 소장품명 자료명 品名 题名 标题 作品名稱 ; name objectname 名称
        名稱 명칭 이름""",
    "series": """series seriestitle seriesname portfolio シリーズ シリーズ名 揃物 揃物名 連作 시리즈 시리즈명 연작
        연작명 系列""",
    "artist": """artist artists artistname artistdisplayname creator maker makerfullname makername 作者 作者名
        作家 作家名 絵師 絵師名 制作者 작가 작가명 작자 제작자 화가 ; author painter designer 著者 저자""",
    "date": """date dated objectdate datedescription datecreated creationdate displaydate productiondate year
        制作年 製作年 制作年代 出版年 刊行年 年代 和暦 時代世紀 제작년도 제작연도 제작년 제작시기 연도 년도 연대
        ; period periodcentury 時代 时代 시대 시대세기""",
    "number": """sheet sheetnumber sheetno seriesnumber seriesno platenumber numberinseries シリーズ番号 連番
        연작번호""",
}
_BILINGUAL = re.compile(r"([ -~]+) ([^ -~]+)")
_DRESSING = re.compile(r"^dc(?:terms)?[:.]|\(.*\)|[ _-](?:en|ja|ko|zh|english|japanese|korean|chinese)$")


@dataclass(frozen=True)
class Catalogue:
    source: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    columns: Columns
    records: tuple[Record, ...]
    """One for each row. Without a column of identifiers, they are numbered from 1."""
    notices: tuple[Message, ...] = ()
    """What the file's reader has to say."""

    def summary(self) -> Message:
        return Message(
            f"{self.source}: {len(self.records):,} records; {self.columns}",
            f"{self.source}: 레코드 {len(self.records):,}건; {self.columns}",
        )


def make_catalogue(
    source: str, headings: Sequence[str], rows: Sequence[Sequence[str]], named: Mapping[str, str | None] | None = None
) -> Catalogue:
    """`named` gives a role its heading, or with "" or None leaves the role out."""
    named = named or {}
    places = {role: _recognise(role, headings, rows) for role in ROLES}
    for role, heading in named.items():
        require_choice("A column's role", role, ROLES)
        places[role] = _find(source, heading, headings) if heading else None
    taken = {places[role] for role in named}
    places |= {role: None for role in ROLES if role not in named and places[role] in taken}
    if places["title"] is None:
        listed = ", ".join(headings)
        raise SeogoError(
            f"{source} has no usual heading for titles. Name the column, as title=HEADING. Its headings are: {listed}",
            f"{source}에서 제목 열을 찾지 못했습니다. title=열이름 형식으로 지정하세요. 이 표의 열: {listed}",
        )
    records = []
    for number, row in enumerate(rows, 1):
        identifier, *cells = ("" if place is None else row[place] for place in places.values())
        records.append(Record(str(number) if places["id"] is None else identifier, *cells))
    columns = Columns(*(None if place is None else headings[place] for place in places.values()))
    return Catalogue(source, headings, rows, columns, tuple(records))


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", tidy(heading).lower())


def _forms(heading: str) -> set[str]:
    """The heading, and its parts: `Title 品名`, `작품명(국문)`, `dc:title`, `title_en`."""
    heading = _DRESSING.sub("", tidy(heading).lower())
    return {_bare(heading), *(map(_bare, match.groups()) if (match := _BILINGUAL.fullmatch(heading)) else ())}


def _recognise(role: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> int | None:
    places = [
        place
        for usual in _HEADINGS[role].split(";")
        for place, heading in enumerate(headings)
        if _forms(heading).intersection(usual.split())
    ]
    if role == "id":
        places += [place for place, heading in enumerate(headings) if re.search(r"(?i)[ _]id$", heading)]
    filled = (place for place in places if any(row[place].strip() for row in rows))
    return next(filled, places[0] if places and role == "title" else None)


def _find(source: str, heading: str, headings: Sequence[str]) -> int:
    if heading in headings:
        return headings.index(heading)
    if _bare(heading) in (bare := [_bare(each) for each in headings]):
        return bare.index(_bare(heading))
    listed = ", ".join(headings)
    raise SeogoError(
        f"{source} has no column {heading!r}. Its headings are: {listed}",
        f"{source}에 {heading!r} 열이 없습니다. 이 표의 열: {listed}",
    )
