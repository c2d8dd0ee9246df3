"""A chat service for tests, in both wire formats, as a transport or as a server on loopback.

    fake = FakeChat({"prolog": ""})                 replies in turn; the last one repeats
    fake = FakeChat(lambda request: {...})          or a function of the request
    chat = fake.chat("openai:test")                 the real client, with no network
    with fake.serving() as url: ...                 for --base-url, with either kind of model

A reply is a dict (sent as JSON), a string (sent as it is), a `Stopped`, an `httpx.Response`, or an
exception for the transport to raise.
"""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from nesy_rag.models.chat import ChatSettings, open_chat

MODELS = ("ollama:test", "openai:test")


@dataclass(frozen=True)
class Stopped:
    text: str | None
    reason: str | None = "length"
    refusal: str | None = None


@dataclass(frozen=True)
class Request:
    path: str
    headers: httpx.Headers
    body: dict

    @property
    def schema(self):
        return self.body.get("format") or self.body["response_format"]["json_schema"]["schema"]

    @property
    def kind(self):
        """The reply asked for: WrittenModule, Judgement, Statements or Explanation."""
        return self.schema["title"]

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def text(self):
        """Everything but the instructions."""
        return "\n".join(message["content"] for message in self.body["messages"][1:])

    def fenced(self, label):
        """The text between the first pair of tags with this label."""
        tag, _, rest = self.text.partition(f"<{label}-")[2].partition(">\n")
        return rest.partition(f"\n</{label}-{tag}>")[0]


def stopped(reply):
    if isinstance(reply, Stopped):
        return reply
    return Stopped(reply if isinstance(reply, str) else json.dumps(reply), "stop")


def openai_body(reply):
    reply = stopped(reply)
    message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal}
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": reply.reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10},
    }


def ollama_body(reply):
    reply = stopped(reply)
    return {
        "message": {"role": "assistant", "content": reply.text or ""},
        "done_reason": reply.reason,
        "prompt_eval_count": 100,
        "eval_count": 10,
    }


class FakeChat:
    def __init__(self, *replies):
        self.replies = replies
        self.requests = []
        self._lock = threading.Lock()

    def chat(self, model="ollama:test", **settings):
        settings = {"base_url": "http://127.0.0.1:9", "retries": 0} | settings
        return open_chat(ChatSettings(model=model, **settings), httpx.MockTransport(self.respond))

    def respond(self, sent):
        request = Request(sent.url.path, sent.headers, json.loads(sent.content))
        with self._lock:
            reply = self.replies[min(len(self.requests), len(self.replies) - 1)]
            self.requests.append(request)
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, Exception):
            raise reply
        if isinstance(reply, httpx.Response):
            return httpx.Response(reply.status_code, headers=reply.headers, content=reply.content)
        body = ollama_body if request.path.endswith("/api/chat") else openai_body
        return httpx.Response(200, json=body(reply))

    @contextmanager
    def serving(self):
        respond = self.respond

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                content = self.rfile.read(int(self.headers["Content-Length"]))
                response = respond(
                    httpx.Request("POST", self.path, headers=self.headers.items(), content=content)
                )
                self.send_response(response.status_code)
                for name, value in response.headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(response.content)

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()
