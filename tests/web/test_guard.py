import pytest

from seogo.errors import SeogoError
from seogo.web import app, guard
from seogo.web.server import Server

TOKEN = "a-token-of-good-length"


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8470", "127.0.0.1:1", "[::1]:8470"])
def test_this_machine_is_answered_under_any_of_its_names(client, host):
    assert client.get("/api/works", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example:8470"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://localhost.other.example"},
        {"Origin": "null"},
    ],
)
def test_another_site_can_neither_read_nor_write(client, headers):
    for answer in (client.get("/api/works", headers=headers), client.post("/api/works", headers=headers)):
        assert answer.status_code == 403
        assert "access-control-allow-origin" not in answer.headers


def test_a_page_on_loopback_may_call(client):
    origin = {"Origin": "http://localhost:3333"}
    asked = client.options("/api/hangul", headers=origin | {"Access-Control-Request-Method": "POST"})
    for answer in (asked, client.get("/reconcile", headers=origin)):
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, origin["Origin"])


def test_no_site_may_frame_or_embed_an_answer(client):
    headers = client.get("/api/works").headers
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert (headers["cross-origin-resource-policy"], headers["cache-control"]) == ("same-origin", "no-store")


def test_a_token_is_needed_once_it_is_set(connect, tmp_path):
    client = connect(tmp_path, token=TOKEN)
    for path in ("/", "/api/works", "/openapi.json", "/?token=틀림"):
        assert client.get(path).status_code == 401
    bearer = {"Authorization": f"Bearer {TOKEN}", "Host": "archive.example"}
    assert client.get("/api/works", headers=bearer).status_code == 200
    assert client.get("/api/works", headers=bearer | {"Origin": "http://other.example"}).status_code == 403
    assert not client.get(f"/?token={TOKEN}").url.query
    assert client.get("/api/works").status_code == 200


@pytest.mark.parametrize(("host", "token"), [("0.0.0.0", None), ("", None), ("127.0.0.1", "short"), ("127.0.0.1", "")])
def test_a_wider_address_or_a_weak_token_is_refused_before_listening(monkeypatch, tmp_path, host, token):
    monkeypatch.setattr("seogo.web.server._listen", lambda *address: pytest.fail("It listened"))
    with pytest.raises(SeogoError, match="token"):
        Server(host, 0, token=token, data=tmp_path)


def test_a_large_body_gets_413_whether_or_not_it_states_its_length(connect, tmp_path, monkeypatch):
    for module in (app, guard):
        monkeypatch.setattr(module, "MAX_BODY", 100)
    client = connect(tmp_path)
    for size, status in ((88, 200), (89, 413)):
        body = b'{"text": "%s"}' % (b"a" * size)
        for content in (body, iter([body[:50], body[50:]])):
            answer = client.post("/api/hangul", content=content, headers={"Content-Type": "application/json"})
            assert (answer.status_code, "128 MB" in answer.text) == (status, status == 413)
