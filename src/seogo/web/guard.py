"""Who may call the server, and with how much. No web page may read a scholar's unpublished sources."""

import ipaddress
import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from seogo.web.problems import MAX_BODY, Refused, answer, too_large

COOKIE = "seogo_token"
_LOOPBACK = r"(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?"
LOOPBACK_ORIGIN = f"https?://{_LOOPBACK}"

# Styles may be inline, as charts' are. The documentation's page also starts with an inline script.
_POLICY = (
    "default-src 'self'; script-src 'self'{}; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors {}"
)
_POLICIES = {
    "/docs": _POLICY.format(" 'unsafe-inline'", "'none'"),
    "/reconcile/preview": _POLICY.format("", "http://127.0.0.1:* http://localhost:*"),
}
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Guard:
    """Without a token, only a request that names this machine is answered, which defeats DNS rebinding."""

    app: ASGIApp
    token: str | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Content-Security-Policy"] = _POLICIES.get(scope["path"], _POLICY.format("", "'none'"))
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        respond = self.app
        try:
            self._admit(request)
            if self.token and scope["path"] == "/" and "token" in request.query_params:
                respond = RedirectResponse("/")
                respond.set_cookie(COOKIE, self.token, httponly=True, samesite="strict")
        except Refused as refusal:
            respond = await answer(request, refusal)
        await respond(scope, receive, send_guarded)

    def _admit(self, request: Request) -> None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not self.token and not re.fullmatch(_LOOPBACK, host):
            raise Refused(
                403,
                "Seogo answers only at 127.0.0.1 or localhost. To use another name, start it with --token.",
                "Seogo는 127.0.0.1이나 localhost 주소로만 응답합니다. 다른 주소를 쓰려면 --token을 주고 시작하세요.",
            )
        if origin not in (None, f"http://{host}", f"https://{host}") and not re.fullmatch(LOOPBACK_ORIGIN, origin):
            raise Refused(
                403,
                "Pages from other sites may not call Seogo. Open the workbench itself.",
                "다른 사이트의 페이지는 Seogo를 부를 수 없습니다. 작업대를 직접 여세요.",
            )
        # A browser sends no credentials when it asks whether it may call.
        asking = request.method == "OPTIONS" and origin and "access-control-request-method" in request.headers
        if self.token and not asking and not _holds(request, self.token):
            raise Refused(
                401,
                "This server needs its token. Open /?token=TOKEN, or send the header `Authorization: Bearer TOKEN`.",
                "이 서버에는 토큰이 필요합니다. /?token=토큰으로 열거나 `Authorization: Bearer 토큰`을 보내세요.",
            )
        if int(request.headers.get("content-length", 0)) > MAX_BODY:
            raise too_large()


def _holds(request: Request, token: str) -> bool:
    offered = (
        request.headers.get("authorization", "").partition(" ")[2],
        request.cookies.get(COOKIE, ""),
        request.query_params.get("token", ""),
    )
    return any(secrets.compare_digest(each.encode(), token.encode()) for each in offered)
