"""Routes that decide. A conversation lives with the client: each turn sends the whole case."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse

from nesy_rag.asking.case import Case, Situation
from nesy_rag.asking.result import Result, Screening
from nesy_rag.review.record import Record
from nesy_rag.server.bodies import JsonObject, json_bytes, json_response, takes
from nesy_rag.server.context import ToAsk

router = APIRouter(tags=["asking"])
BODIES = (Case, Situation)

_SITUATION = {"scenario": "I am the parent of a new child. I have worked here for 14 months."}
_TAKES_CASE = takes(Case, {"question": "Can I take paid parental leave?", **_SITUATION})


async def _case(request: Request, given: JsonObject) -> dict[str, Any]:
    """As in `batch`, a failure carries the case's id."""
    request.state.echoed = {"id": given.get("id")}
    return given


GivenCase = Annotated[dict[str, Any], Depends(_case)]


@router.post("/ask", response_model=Result, openapi_extra=_TAKES_CASE)
def ask(base: ToAsk, case: GivenCase, request: Request) -> Response:
    """Decide a case. For the next turn, send it again with one more entry in `facts`."""
    result = base.answer(case)
    request.app.state.metrics.verdicts.labels(result.verdict).inc()
    return json_response(result)


@router.post("/screen", response_model=Screening, openapi_extra=takes(Situation, _SITUATION))
def screen(base: ToAsk, situation: GivenCase) -> Response:
    """Run every outcome against one set of facts."""
    # Only a situation's own fields pass: `profile` would name a file on the server.
    return json_response(base.screen(**dict(Situation.parse(situation))))


@router.post(
    "/record",
    response_model=Record,
    responses={200: {"content": {"text/html": {}}}},
    openapi_extra=_TAKES_CASE,
)
def record(base: ToAsk, case: GivenCase, format: Literal["json", "html"] = "json") -> Response:
    """Decide a case, and return a file that `nesy-rag verify` can run again."""
    made = base.record(case)
    if format == "html":
        return HTMLResponse(made.to_html())
    return Response(made.to_json(), media_type="application/json")


@router.post("/test-case", response_model=dict[str, Any], openapi_extra=_TAKES_CASE)
def as_test_case(base: ToAsk, case: GivenCase) -> Response:
    """The case as a line for `nesy-rag eval cases`, which expects the present result."""
    return Response(json_bytes(base.answer(case).as_case()) + b"\n", media_type="application/json")
