"""Pydantic's findings in one line, without the input, which may hold a story or a key."""

from pydantic import ValidationError


def problems_in(error: ValidationError) -> str:
    def worded(location: tuple[int | str, ...], message: str) -> str:
        message = message.removeprefix("Value error, ")
        return f"{'.'.join(map(str, location))}: {message}" if location else message

    return "; ".join(worded(each["loc"], each["msg"]) for each in error.errors())
