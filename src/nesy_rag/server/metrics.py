"""Counts and times for Prometheus. No label holds anything that a client wrote."""

from http import HTTPMethod
from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "nesy_rag_requests", "Requests.", ("method", "route", "status"), registry=registry
        )
        self.seconds = Histogram(
            "nesy_rag_request_seconds", "Time to respond.", ("route",), registry=registry
        )
        self.verdicts = Counter(
            "nesy_rag_verdicts", "Verdicts given.", ("verdict",), registry=registry
        )


class Measured:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = perf_counter()

        async def send_measured(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "name", None) or "other"
                method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
                self._metrics.requests.labels(method, route, message["status"]).inc()
                self._metrics.seconds.labels(route).observe(perf_counter() - started)
            await send(message)

        await self._app(scope, receive, send_measured)
