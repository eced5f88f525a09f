"""The Reconciliation API 0.2 over one catalogue, for OpenRefine. There is no JSONP: any web page could read it."""

from itertools import islice
from pathlib import PurePath
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Form, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field, TypeAdapter

from seogo.charts import page, table
from seogo.linking.linker import MOST_CANDIDATES, Linker
from seogo.linking.records import Record
from seogo.web.problems import Refused

TYPE = {"id": "work", "name": "Work"}
# What a query may say besides its title.
PROPERTIES = ("series", "artist", "date", "number")
MOST_QUERIES, SUGGESTIONS = 1000, 20
Json = dict[str, Any]


class Entity(BaseModel):
    id: str
    name: str = ""


Value = str | bool | int | float | Entity


class Property(BaseModel):
    pid: str
    v: Value | list[Value]

    def text(self) -> str:
        values = self.v if isinstance(self.v, list) else [self.v]
        return "; ".join(map(_text, values))


class Question(BaseModel):
    query: str = ""
    limit: float = Field(5, ge=0, allow_inf_nan=False)
    properties: list[Property] = []


class Extension(BaseModel):
    ids: list[str] = Field(max_length=MOST_QUERIES)
    properties: list[Entity] = Field(max_length=MOST_QUERIES)


_BATCH: TypeAdapter[dict[str, Question]] = TypeAdapter(Annotated[dict[str, Question], Field(max_length=MOST_QUERIES)])


def reconciliation_routes(linker: Linker, needs_token: bool) -> APIRouter:
    router, catalogue = APIRouter(prefix="/reconcile", tags=["reconciliation"]), linker.catalogue
    rows = {record.id: row for row, record in reversed(list(enumerate(catalogue.records)))}
    titles = [record.title.casefold() for record in catalogue.records]

    @router.get("")
    def ask(request: Request, queries: str = "", extend: str = "") -> Json:
        """The service's manifest, or the answers to a batch of `queries`, or the cells that `extend` asks for."""
        if queries:
            return {name: {"result": _match(linker, each)} for name, each in _BATCH.validate_json(queries).items()}
        if extend:
            return cells(Extension.model_validate_json(extend))
        return _manifest(f"{request.base_url}reconcile", PurePath(catalogue.source).name, needs_token)

    @router.post("")
    def ask_by_form(
        request: Request, queries: Annotated[str, Form()] = "", extend: Annotated[str, Form()] = ""
    ) -> Json:
        return ask(request, queries, extend)

    def cells(extension: Extension) -> Json:
        wanted = [each.id for each in extension.properties]
        found = {
            name: dict(zip(catalogue.headings, catalogue.rows[rows[name]], strict=True))
            for name in extension.ids
            if name in rows
        }
        return {
            "meta": [{"id": heading, "name": heading} for heading in wanted],
            "rows": {
                name: {h: [{"str": cell}] if (cell := found.get(name, {}).get(h)) else [] for h in wanted}
                for name in extension.ids
            },
        }

    @router.get("/properties")
    def propose_columns() -> Json:
        """The catalogue's columns, which can be added to a reconciled table."""
        return {"type": TYPE["id"], "properties": [{"id": heading, "name": heading} for heading in catalogue.headings]}

    @router.get("/suggest/property")
    def suggest_property(prefix: str = "") -> Json:
        return {"result": [{"id": role, "name": role} for role in PROPERTIES if role.startswith(prefix.lower())]}

    @router.get("/suggest/entity")
    def suggest_entity(prefix: str = "", cursor: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> Json:
        wanted = prefix.casefold()
        found = (r for r, title in zip(catalogue.records, titles, strict=True) if wanted in title or r.id == prefix)
        return {"result": [_entity(record) for record in islice(found, cursor, cursor + SUGGESTIONS)]}

    @router.get("/preview", response_class=HTMLResponse)
    def preview(id: str) -> str:
        if id not in rows:
            raise Refused(404, f"The catalogue has no record {id!r}.", f"목록에 {id!r} 레코드가 없습니다.")
        filled = [cells for cells in zip(catalogue.headings, catalogue.rows[rows[id]], strict=True) if cells[1]]
        style = "body { margin: .5rem auto; font-size: 13px } h1 { font-size: 1.2em } thead { display: none }"
        return page(catalogue.records[rows[id]].title, table([], filled), style=style)

    return router


def _manifest(address: str, name: str, needs_token: bool) -> Json:
    def service(path: str) -> Json:
        return {"service_url": address, "service_path": path}

    record = f"{address}/preview?id={{{{id}}}}"
    return {
        "versions": ["0.2"],
        "name": f"Seogo: {name}",
        "identifierSpace": f"urn:seogo:catalogue:{quote(name)}",
        "schemaSpace": "urn:seogo:schema",
        "defaultTypes": [TYPE],
        "view": {"url": record},
        "preview": {"url": record, "width": 420, "height": 240},
        "suggest": {"entity": service("/suggest/entity"), "property": service("/suggest/property")},
        "extend": {"propose_properties": service("/properties"), "property_settings": []},
    } | ({"authentication": {"type": "apiKey", "name": "token", "in": "query"}} if needs_token else {})


def _match(linker: Linker, question: Question) -> list[Json]:
    """A score is a probability in percent. Only a link decided `match` is matched without a person."""
    given = {each.pid.lower(): each.text() for each in question.properties}
    record = Record("", question.query, *(given.get(role, "") for role in PROPERTIES))
    top = int(min(question.limit, MOST_CANDIDATES))
    if not top:
        return []
    link = linker.search(record, top=top)
    return [
        _entity(linker.catalogue.records[candidate.row], candidate.reasons)
        | {
            "score": round(100 * candidate.probability, 2),
            "match": link.decision == "match" and candidate is link.best,
            "type": [TYPE],
            "features": [{"id": "probability", "value": candidate.probability}],
        }
        for candidate in link.candidates
    ]


def _entity(record: Record, reasons: str = "") -> Json:
    description = " · ".join(filter(None, (record.series, record.artist, record.date, reasons)))
    return {"id": record.id, "name": record.title, "description": description}


def _text(value: Value) -> str:
    """A spreadsheet's year may come as 1831.0."""
    if isinstance(value, Entity):
        return value.name or value.id
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
