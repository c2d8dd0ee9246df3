"""Slow work, told line by line as it goes."""

import asyncio
from collections.abc import AsyncIterator, Callable

from fastapi.responses import StreamingResponse

from nesy_rag.authoring.report import Progress
from nesy_rag.core.errors import NesyError
from nesy_rag.server.bodies import json_bytes
from nesy_rag.server.failures import unexpected

JSON_LINES = "application/x-ndjson"


def with_progress(work: Callable[[Progress], object]) -> StreamingResponse:
    """The work runs to its end even if the client leaves."""
    return StreamingResponse(_lines(work), media_type=JSON_LINES)


async def _lines(work: Callable[[Progress], object]) -> AsyncIterator[bytes]:
    loop = asyncio.get_running_loop()
    shares: asyncio.Queue[float | None] = asyncio.Queue()

    def progress(_document: str, done: float, total: int) -> None:
        loop.call_soon_threadsafe(shares.put_nowait, round(done / total, 3))

    outcome = loop.run_in_executor(None, _outcome_of, work, progress)
    outcome.add_done_callback(lambda _: shares.put_nowait(None))
    while (share := await shares.get()) is not None:
        yield json_bytes({"progress": share}) + b"\n"
    yield json_bytes(outcome.result()) + b"\n"


def _outcome_of(work: Callable[[Progress], object], progress: Progress) -> object:
    """The status has been sent by now, so a failure can only be a line."""
    try:
        return work(progress)
    except NesyError as error:
        return {"error": str(error)}
    except Exception as error:
        return {"error": unexpected(error)}
