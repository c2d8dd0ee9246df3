"""Which list an item belongs to, judged by its indent and by the run of its labels."""

from dataclasses import dataclass, field

from nesy_rag.core.limits import NESTING_DEPTH, refuse_above
from nesy_rag.documents.labels import Label, Place
from nesy_rag.documents.model import Block, Item, ItemList, Prose

_INDENT_STEP = 2


@dataclass(slots=True)
class _OpenItem:
    label: str
    prose: Prose
    blocks: list[Block] = field(default_factory=list)


@dataclass(slots=True)
class _OpenList:
    indent: int
    place: Place
    items: list[_OpenItem] = field(default_factory=list)

    def next_place(self, label: Label) -> Place | None:
        following = Place(self.place.style, self.place.number + 1)
        return following if following in label.places else None

    @property
    def leads_on(self) -> bool:
        last = self.items[-1]
        return last.prose.text.endswith((":", "：", "—", "–", "-")) or not last.prose.text


class Nesting:
    """Gathers blocks and items, in reading order, into a tree."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._lists: list[_OpenList] = []

    @property
    def depth(self) -> int:
        return len(self._lists)

    @property
    def top_level_count(self) -> int:
        return len(self._blocks) + bool(self._lists)

    def expects(self, label: Label) -> bool:
        return any(open_list.next_place(label) for open_list in self._lists)

    def follows_title_item(self, label: Label) -> bool:
        """Whether `label` comes next in a list whose last item is no more a sentence than it."""
        return any(
            open_list.next_place(label) and not open_list.items[-1].prose.text.endswith(".")
            for open_list in self._lists
        )

    def add_block(self, block: Block, indent: int) -> None:
        while self._lists and indent < self._lists[-1].indent + _INDENT_STEP:
            self._close_list()
        self._innermost().append(block)

    def add_item(self, label: Label, prose: Prose, indent: int, *, after_blank: bool) -> None:
        depth, place = self._sibling_of(label, indent) or (None, label.places[0])
        if depth is None:
            while self._lists and not self._nests(label, indent, after_blank=after_blank):
                self._close_list()
            self._lists.append(_OpenList(indent, place))
            refuse_above(NESTING_DEPTH, self.depth, what="a list", unit="levels")
        else:
            while self.depth > depth + 1:
                self._close_list()
        current = self._lists[-1]
        current.indent, current.place = indent, place
        current.items.append(_OpenItem(label.text, prose))

    def finish(self) -> tuple[Block, ...]:
        while self._lists:
            self._close_list()
        return tuple(self._blocks)

    def _sibling_of(self, label: Label, indent: int) -> tuple[int, Place] | None:
        """The open list that the item carries on, and its place there."""
        inside_out = list(enumerate(self._lists))[::-1]
        starts_anew = label.places[0].number == 1 and self.depth and self._lists[-1].leads_on
        for depth, open_list in inside_out:
            place = open_list.next_place(label)
            outdented = depth and indent <= self._lists[depth - 1].indent < open_list.indent
            if place and not starts_anew and not outdented and indent < open_list.indent + 4:
                return depth, place
        for depth, open_list in inside_out:
            if indent >= open_list.indent + _INDENT_STEP:
                return None
            outer = self._lists[depth - 1].indent if depth else -_INDENT_STEP
            in_line = indent >= min(open_list.indent, outer + _INDENT_STEP)
            if in_line and open_list.place.style == label.places[0].style:
                return depth, label.places[0]
        return None

    def _nests(self, label: Label, indent: int, *, after_blank: bool) -> bool:
        """Whether an item that begins a list does so under the innermost open item."""
        parent = self._lists[-1]
        if abs(indent - parent.indent) >= _INDENT_STEP:
            return indent > parent.indent or (self.depth == 1 and parent.leads_on)
        if parent.leads_on or label.places[0].style == "◦":
            return True
        if not parent.items[-1].label:
            return False
        if label.text:
            return label.places[0].number == 1
        return not after_blank or len(parent.items) == 1

    def _close_list(self) -> None:
        items = self._lists.pop().items
        closed = ItemList(tuple(Item(i.label, i.prose, tuple(i.blocks)) for i in items))
        self._innermost().append(closed)

    def _innermost(self) -> list[Block]:
        return self._lists[-1].items[-1].blocks if self._lists else self._blocks
