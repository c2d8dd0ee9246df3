"""The ASGI application: the routes under `/api`, and the page."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic.json_schema import models_json_schema

from nesy_rag.knowledge_base import KnowledgeBase
from nesy_rag.server import asking, library, operating, rules
from nesy_rag.server.access import Access
from nesy_rag.server.bodies import SCHEMA_PLACE
from nesy_rag.server.failures import DOCUMENTED, handle_failures
from nesy_rag.server.guard import Guard
from nesy_rag.server.metrics import Measured, Metrics

_STATIC = Path(__file__).with_name("static")


def create_app(base: KnowledgeBase, access: Access | None = None) -> FastAPI:
    """With no `access`, the application answers only to loopback's names, and asks no token."""
    app = FastAPI(
        title="NeSy-RAG",
        summary="Answer “Can I…?” from policy documents, with a proof that quotes them.",
        version=version("nesy-rag"),
        openapi_url="/api/openapi.json",
        # FastAPI's own viewers load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.base = base
    app.state.access = access or Access()
    app.state.metrics = Metrics()
    app.add_middleware(Guard, access=app.state.access)
    app.add_middleware(Measured, metrics=app.state.metrics)
    handle_failures(app)
    for routes in (asking, library, rules, operating):
        app.include_router(routes.router, prefix="/api", responses=DOCUMENTED)
    _serve_page(app)
    _describe_bodies(app)
    return app


def _serve_page(app: FastAPI) -> None:
    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    # The registry of Windows can map .js to text/plain, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC), name="static")


def _describe_bodies(app: FastAPI) -> None:
    """Adds the schemas that `bodies.takes` refers to. FastAPI keeps the description it made."""
    models = [(model, "validation") for model in (*asking.BODIES, *rules.BODIES)]
    _, schemas = models_json_schema(models, ref_template=SCHEMA_PLACE)  # type: ignore[arg-type]
    app.openapi()["components"]["schemas"].update(schemas["$defs"])
