"""What an answer owes to drafts, and to approved rules that have stopped deciding."""

from nesy_rag.asking.inquiry import Inquiry, Runnable
from nesy_rag.asking.planning import Undecided


def is_approved(runnable: Runnable) -> bool:
    return not (runnable.drafts or runnable.retired)


def waiting_for_approval(inquiry: Inquiry) -> Undecided | None:
    """Leaving a draft out could drop a condition, so its whole outcome stays undecided."""
    names = dict.fromkeys(n for each in inquiry.runnables for n in (*each.drafts, *each.retired))
    if not names:
        return None
    drafts = [inquiry.modules[name] for name in names if name in inquiry.modules]
    return Undecided(
        "open",
        "Nothing was decided: only approved rules may decide, and these are drafts or wait for "
        f"review: {', '.join(names)}.",
        tuple(each.source.whole_chunk(each.stored.chunks[0]) for each in drafts),
    )


def review_caveats(inquiry: Inquiry) -> list[str]:
    return [
        f"The text behind the edited or approved module {name} has changed. That version of it "
        "waits for review, and was not used."
        for runnable in inquiry.runnables
        for name in runnable.retired
    ]
