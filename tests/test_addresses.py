import pytest

import seogo

ADDRESSES = [
    "https://ko.wikipedia.org/wiki/경제_(철학)",
    "HTTP://ctext.org/論語/學而?q=子曰學而時習之不亦說乎",
    "www.example.org/政府/정부",
]


@pytest.mark.parametrize("address", ADDRESSES)
def test_conversion_leaves_an_address_whole(address):
    assert seogo.to_hanja(f"정부는 {address} 경제", min_confidence=0).result == f"政府는 {address} 經濟"
    assert seogo.to_hanja(address, dictionary={"경제": "經濟", "정부": "政府"}).edits == []
    assert seogo.to_hangul(f"政府는 「{address}」經濟").result == f"정부는 「{address}」경제"
    assert seogo.to_hangul(f"政府({address})經濟").result == f"정부({address})경제"


@pytest.mark.parametrize("redo", [False, True])
@pytest.mark.parametrize("address", ADDRESSES)
def test_punctuation_leaves_an_address_whole(address, redo):
    assert (
        seogo.punctuate(f"子曰學而時習之不亦說乎 {address}", redo=redo).result
        == f"子曰, 學而時習之, 不亦說乎? {address}"
    )
    assert seogo.punctuate(f"출처는 {address} 이다.", redo=redo).edits == []
