"""The confusion matrix as an SVG picture."""

from collections.abc import Iterator, Mapping

_CELL, _LEFT, _TOP = 84, 130, 64


def confusion_svg(confusion: Mapping[str, Mapping[str, int]]) -> str:
    columns = [
        predicted
        for predicted in next(iter(confusion.values()))
        if predicted in confusion or any(row[predicted] for row in confusion.values())
    ]
    width, height = _LEFT + _CELL * len(columns) + 16, _TOP + _CELL * len(confusion) + 16
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="14" text-anchor="middle">',
        "<title>Confusion matrix</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(_LEFT + _CELL * len(columns) / 2, 24, "predicted", "#666"),
        _text(_LEFT / 2, _TOP - 12, "expected", "#666"),
        *(_text(_LEFT + _CELL * (x + 0.5), _TOP - 12, name) for x, name in enumerate(columns)),
    ]
    for y, (expected, row) in enumerate(confusion.items()):
        top = _TOP + _CELL * y
        parts.append(_text(_LEFT / 2, top + _CELL / 2 + 5, expected))
        for x, predicted in enumerate(columns):
            parts += _cell(_LEFT + _CELL * x, top, row[predicted], sum(row.values()))
    return "\n".join([*parts, "</svg>\n"])


def _cell(left: int, top: int, count: int, row_total: int) -> Iterator[str]:
    share = count / max(row_total, 1)
    ink = "white" if share > 0.55 else "black"
    yield (
        f'<rect x="{left}" y="{top}" width="{_CELL - 2}" height="{_CELL - 2}" '
        f'fill="#17457a" fill-opacity="{0.04 + 0.96 * share:.2f}"/>'
    )
    yield _text(left + _CELL / 2, top + _CELL / 2 - 4, f"{share:.0%}", ink)
    yield _text(left + _CELL / 2, top + _CELL / 2 + 16, f"({count:,})", ink)


def _text(x: float, y: float, words: str, colour: str = "black") -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{colour}">{words}</text>'
