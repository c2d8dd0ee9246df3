"""A cache of replies that lasts as long as one test."""


class MemoryCache:
    def __init__(self) -> None:
        self.replies: dict[str, str] = {}

    def get_reply(self, key: str) -> str | None:
        return self.replies.get(key)

    def put_reply(self, key: str, text: str) -> None:
        self.replies[key] = text
