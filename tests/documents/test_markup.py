import pytest

from seogo.documents import parse_document
from seogo.errors import SeogoError
from seogo.text.edits import Edit, Edits

SILLOK = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE level2 SYSTEM "history.dtd">
<level2 id="a"><front><biblioData><mainTitle>임금의 성품</mainTitle></biblioData></front>
  <text><content>
    <paragraph>
      <index type="이름">王后</index>
      <index type="이름">沈氏</index>誦<index type="서명">孝經</index>吹笛<annotation type="원주">
        <noteContent>【俗謂之界面】</noteContent>
      </annotation>聞者哀<annotation type="교감주"><noteTitle>〔悲〕</noteTitle></annotation>之</paragraph>
  </content></text>
</level2>"""
PC = '<pc resp="urn:seogo" cert="0.90">{}</pc>'


def read(source, name="a.xml"):
    return parse_document(name, source.encode())


def tei(body):
    return f"<TEI><teiHeader><title>題目</title></teiHeader><text><body>{body}</body></text></TEI>"


def test_the_sillok_is_read_without_its_apparatus_and_with_its_own_notes_apart():
    assert read(SILLOK).text == "王后沈氏誦孝經吹笛聞者哀之\n【俗謂之界面】\n"


def test_marks_go_outside_names_and_before_notes(edited):
    written = edited(read(SILLOK), 沈氏="沈氏,", 孝="《孝", 經="經》", 笛="笛。", 界面="界面。").data.decode()
    assert written == (
        SILLOK.replace('</index>誦<index type="서명">孝經</index>', '</index>,誦《<index type="서명">孝經</index>》')
        .replace("吹笛", "吹笛。")
        .replace("界面", "界面。")
    )


@pytest.mark.parametrize(
    ("name", "source", "text"),
    [
        (
            "a.xml",
            "<아이템><메타정보><제목>題</제목></메타정보>"
            "<내용><단락>&#x5B78;<고유명사>而</고유명사></단락></내용></아이템>",
            "學而\n",
        ),
        (
            "a.xml",
            tei('<p>如是\n<lb n="1"/>我<note place="foot">校</note>聞</p><p>一<gap/>時</p>'),
            "如是我聞\n一〓時\n",
        ),
        (
            "a.xml",
            tei('<p>경\n<lb break="no"/>제\n<lb/>발전</p><div type="translation"><p>譯</p></div>'),
            "경제 발전\n",
        ),
        (
            "a.xml",
            '<doc><meta><title>題</title></meta><writer>아내</writer><sent lang="kor">나랏 말</sent><!--註-->'
            '<sent lang="mod">나라 말</sent><c><g>天</g><m>하늘</m></c></doc>',
            "나랏 말\n天 하늘\n",
        ),
        (
            "jangseogak.txt",
            '<?xml version="1.0" encoding="UTF-16"?><book id="kh2_a"><note>빈 쪽</note><p>부인이\n<page id="1b"/>\n'
            "<name>글</name>을</p><addinfo><maker>연구원</maker></addinfo></book>",
            "부인이 글을\n",
        ),
        ("leaves.txt", "<요람1a>\r\n갑일은\r\n<요람1b>\r\n을일은\r\n", "갑일은\n을일은\n"),
        (
            "sejong.txt",
            "<title> 법어</title> <idno> 1</idno> <catRef target='P6> 자료</catRef> [head] 法語 [/head]\n"
            "<법어1a> 話頭 [note] 頭는 머리라 [/note] 드러 [1]\n",
            "法語\n話頭 드러 [1]\n頭는 머리라\n",
        ),
        (
            "page.txt",
            "<!doctype html><title>題</title><script>a<b>甲</script><nav>차례</nav>"
            "<P title='a>b'>學<ruby>而<rt>이</ruby>時&amp;<br>習<pre>一\n二</pre>",
            "學而時&\n習\n一\n二\n",
        ),
        ("a.xml", "<책><header>題</header><문단>學<이름>而</이름></문단>\n<문단>時習</문단></책>", "學而\n時習\n"),
    ],
)
def test_each_archive_gives_its_text_alone(name, source, text):
    assert read(source, name).text == text


def test_tei_marks_are_pc_elements_outside_an_apparatus_entry(edited):
    body = "<p>如是<app><lem>我聞</lem><rdg>吾聞</rdg></app>一時</p>"
    written = edited(read(tei(body)), 聞="聞, ", 時="時。").data.decode()
    assert written == tei(body.replace("一時", f"{PC.format(',')} 一時{PC.format('。')}"))


def test_a_changed_tei_mark_takes_the_place_of_the_old_one():
    document = read(tei('<p>甲<pc cert="0.4">,</pc>乙<pc>,</pc>丙、</p>'))
    written = document.write(Edits.of([Edit(1, 2, "。", 0.9), Edit(3, 4, "", 0.9), Edit(5, 6, "?", 0.9)]))
    assert written.data.decode() == tei(f"<p>甲{PC.format('。')}乙丙{PC.format('?')}</p>")


def test_a_persons_mark_is_not_credited_to_the_machine():
    written = read(tei("<p>甲乙</p>")).write(Edits.of([Edit(1, 1, "。", origin="person")]))
    assert written.data.decode() == tei("<p>甲。乙</p>")


def test_cdata_is_text_and_can_take_tagged_marks(edited):
    document = read(tei("<p><![CDATA[甲<乙&amp;]]></p>"))
    assert document.text == "甲<乙&amp;\n"
    assert edited(document, 甲="甲。").data.decode() == tei(
        f"<p><![CDATA[甲]]>{PC.format('。')}<![CDATA[<乙&amp;]]></p>"
    )


def test_text_written_into_a_page_stays_text(edited):
    assert edited(read("<p>甲</p>", "a.html"), 甲="<script>").data == b"<p>&lt;script&gt;</p>"


def test_a_change_of_encoding_is_declared(edited):
    source = '<?xml version="1.0" encoding="EUC-KR"?><doc><sent>경제 발전을 위해 공사를 시작했다</sent></doc>'
    written = edited(parse_document("a.xml", source.encode("cp949")), 경제="𠀀")
    assert written.data == source.replace("EUC-KR", "UTF-8").replace("경제", "𠀀").encode("utf-8-sig")


def test_entities_are_neither_fetched_nor_expanded(tmp_path, edited):
    (tmp_path / "other.txt").write_text("秘密", encoding="utf-8")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    doctype = f'<!DOCTYPE TEI [<!ENTITY far SYSTEM "{(tmp_path / "other.txt").as_uri()}"><!ENTITY e0 "𠀀">{laughs}]>'
    document = read(doctype + tei("<p>甲&far;&e0;&e12;</p>"))
    assert document.text == "甲〓𠀀〓\n"
    assert edited(document, 甲="乙").data.decode() == doctype + tei("<p>乙&far;&e0;&e12;</p>")


def test_a_result_that_does_not_read_back_is_not_given():
    with pytest.raises(SeogoError, match="did not read back"):
        read("<p>甲</p><p>乙</p>", "a.html").write(Edits.of([Edit(0, 1, "<code>丙</code>")], markup=True))
