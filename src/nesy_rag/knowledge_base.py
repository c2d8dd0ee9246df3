"""The one facade. The command line, the server and the integrations call only this."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Self, TypedDict, Unpack

from pydantic import JsonValue

from nesy_rag.asking.case import Case, Exchange, Passage, Situation
from nesy_rag.asking.conversation import Conversations
from nesy_rag.asking.profile import Profile
from nesy_rag.asking.result import Result, Screening
from nesy_rag.authoring.adding import add_paths, add_unfiled
from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.editing import edit_module
from nesy_rag.authoring.exporting import export
from nesy_rag.authoring.finding import name_of
from nesy_rag.authoring.module_files import without_rules
from nesy_rag.authoring.report import AddError, AddReport, Progress, unshown
from nesy_rag.authoring.updating import stored_document
from nesy_rag.core import limits
from nesy_rag.core.errors import DocumentError, SettingsError
from nesy_rag.documents.model import Document
from nesy_rag.documents.reading import read_bytes
from nesy_rag.models.chat import Chat, Usage
from nesy_rag.resources import Resources
from nesy_rag.review import approving
from nesy_rag.review.comparing import Comparison, compare
from nesy_rag.review.coverage import Coverage, coverage_of
from nesy_rag.review.generating import cases_for
from nesy_rag.review.record import Record, record_of
from nesy_rag.review.retired import ToReview, to_review_in
from nesy_rag.review.selecting import documents_named, module_named, modules_named
from nesy_rag.review.sheets import RuleSheet, sheet_of
from nesy_rag.settings import Settings
from nesy_rag.store.records import Summary


class Known(TypedDict, total=False):
    """The optional fields of a case."""

    scenario: str | None
    history: Sequence[Exchange | Mapping[str, object]] | None
    facts: Mapping[str, object] | None
    documents: Sequence[str] | None
    passages: Sequence[Passage | Mapping[str, object]] | None
    as_of: date | str | None


class KnowledgeBase:
    """Documents, the rules compiled from them, and questions decided by those rules.

    One instance can serve many threads.
    """

    def __init__(
        self,
        path: str | Path = ".nesy-rag",
        *,
        model: str | None = None,
        base_url: str | None = None,
        settings: Settings | None = None,
    ) -> None:
        """`model` is `ollama:NAME` or `openai:NAME`. With none, no text leaves the machine."""
        settings = (settings or Settings()).but(chat={"model": model, "base_url": base_url})
        self._resources = Resources(path, settings)
        self._conversations = Conversations(self._resources)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def warm(self) -> None:
        """Start loading Prolog and the models, so that the first question need not wait.

        It creates the store if there is none.
        """
        self._resources.store.refresh()
        self._resources.warm(for_stories=True)

    @property
    def settings(self) -> Settings:
        return self._resources.settings

    @property
    def chat(self) -> Chat | None:
        """The client of the language model, if one was chosen."""
        return self._resources.chat

    @property
    def usage(self) -> Usage | None:
        """The language model's calls and tokens so far."""
        return self._resources.usage

    def add(
        self,
        *paths: str | Path,
        recompile: bool = False,
        progress: Progress = unshown,
    ) -> AddReport:
        """Add files and folders of documents and of `.pl` modules.

        If any file is refused, the others are added first and then AddError is raised.
        """
        report = AddReport()
        compiling = compiling_with(self._resources, recompile=recompile)
        add_paths(paths, compiling, self._resources, report, progress)
        return _unless_refused(report)

    def add_by_batch(
        self,
        *paths: str | Path,
        replies: Sequence[str | Path] = (),
        requests: str | Path | None = None,
        progress: Progress = unshown,
    ) -> AddReport:
        """Like `add`, but the model is reached through OpenAI Batch files and never called.

        Takes in the output files in `replies`, and writes what is still to ask to `requests`.
        """
        from nesy_rag.authoring.bulk import batch_round

        files = [Path(file) for file in replies]
        pending = None if requests is None else Path(requests)
        return _unless_refused(batch_round(paths, files, pending, self._resources, progress))

    def add_by_queue(
        self, *paths: str | Path, recompile: bool = False, progress: Progress = unshown
    ) -> AddReport:
        """Like `add`, but workers compile the documents. It needs a store in PostgreSQL."""
        from nesy_rag.jobs.submitting import add_by_queue

        return _unless_refused(add_by_queue(paths, self._resources, progress, recompile=recompile))

    def work(
        self,
        *,
        until_idle: bool = False,
        lost_after: float = 30,
        tell: Callable[[AddReport], None] = lambda _report: None,
    ) -> None:
        """Compile queued documents, and those of any worker silent for `lost_after` seconds."""
        from nesy_rag.jobs.queue import Queue

        queue = Queue(self._resources)
        # Only now is it known that the extra is installed.
        from nesy_rag.jobs.working import Worker

        Worker(queue, self._resources, tell).run(until_idle=until_idle, lost_after=lost_after)

    def copy_to(self, target: str | Path, *, progress: Progress = unshown) -> int:
        """Copy the whole store to a new folder or an empty database. Counts the documents."""
        from nesy_rag.store.copying import copy_store

        return copy_store(self._resources.location, target, progress)

    def add_text(self, name: str, text: str) -> AddReport:
        """Add Markdown or plain text under a name, with no file."""
        limits.refuse_above(limits.DOCUMENT_CHARACTERS, len(text), what=name, unit="characters")
        return add_unfiled(Document(name_of(name), text), self._resources, unshown)

    def add_bytes(self, name: str, data: bytes, *, progress: Progress = unshown) -> AddReport:
        """Add the contents of a file. The extension of `name` tells the format."""
        return add_unfiled(read_bytes(data, name_of(name)), self._resources, progress)

    def documents(self) -> list[Summary]:
        return self._resources.store.summaries() if self._resources.has_store else []

    def text(self, document: str) -> str:
        """The text that the offsets of citations count in."""
        return stored_document(self._resources.current_store(), document).document.text

    def module_text(self, module: str) -> str:
        """The Prolog of one module."""
        return module_named(module, self._resources.current_store())[1].module.text

    def remove(self, document: str, *, force: bool = False) -> None:
        """A document with edited or approved rules is removed only by force."""
        store = self._resources.current_store()
        # Without loading it, so that a damaged document can go too.
        if force and store.remove(document):
            return
        stored = stored_document(store, document)
        if not force and (stored.retired or any(each.is_curated for each in stored.modules)):
            raise DocumentError(
                f"{stored.name} has edited or approved rules, which would be lost. "
                "Keep them with `nesy-rag rules export`, then remove it with --force."
            )
        store.remove(stored.name)

    def export_rules(self, folder: str | Path, *, overwrite: bool = False) -> list[Path]:
        """Write one `.pl` file a module. `add(folder)` takes the edited ones back."""
        documents = documents_named((), self._resources.current_store())
        return export(documents, Path(folder), overwrite=overwrite)

    def rules(self, *names: str) -> list[RuleSheet]:
        """Read back the named modules and documents, or all, in plain English."""
        chosen = modules_named(names, self._resources.current_store())
        return [sheet_of(m, document, self._resources) for document, its in chosen for m in its]

    def coverage(self, *documents: str) -> list[Coverage]:
        """What became of each sentence, with the most doubtful document first."""
        chosen = documents_named(documents, self._resources.current_store())
        return sorted(map(coverage_of, chosen), key=lambda coverage: -coverage.doubts)

    def edit(self, module: str, text: str) -> AddReport:
        """Replace a module's Prolog, which makes it a draft. A ModuleError changes nothing."""
        document, _ = module_named(module, self._resources.current_store())
        return edit_module(module, text, document.name, self._resources)

    def clear(self, module: str) -> AddReport:
        """Say that a module's passage holds no rule."""
        document, _ = module_named(module, self._resources.current_store())
        return self.edit(module, without_rules(module, document.name))

    def reset(self, module: str) -> None:
        """Go back to what the compiler writes. An edit is kept for review."""
        self._resources.current_store()
        approving.reset(module, self._resources)

    def approve(self, *names: str, by: str) -> list[str]:
        """Approve modules, or all the rules of documents. Returns the modules that were drafts."""
        if not by.strip():
            raise SettingsError("say who approves")
        return approving.set_approval(names, by, self._resources.current_store())

    def withdraw(self, *names: str) -> list[str]:
        """Make modules, or all the rules of documents, drafts again."""
        return approving.set_approval(names, None, self._resources.current_store())

    def review(self, *documents: str) -> list[ToReview]:
        """The edited or approved modules that stopped deciding because their passage changed."""
        store = self._resources.current_store()
        names = documents or [each.name for each in store.summaries() if each.to_review]
        return [each for name in names for each in to_review_in(stored_document(store, name))]

    def dismiss(self, module: str) -> None:
        """Delete a module that waits for review."""
        approving.dismiss(module, self._resources.current_store())

    def set_in_force(
        self, document: str, *, first_day: date | None = None, last_day: date | None = None
    ) -> None:
        """Questions whose `as_of` is outside these days pass the document by."""
        store = self._resources.current_store()
        approving.set_in_force(document, first_day, last_day, store)

    def generate_cases(
        self, *documents: str, as_of: date | None = None
    ) -> list[dict[str, JsonValue]]:
        """Cases for `eval cases`: each way to a yes and a no, and both sides of each threshold."""
        chosen = documents_named(documents, self._resources.current_store())
        today = as_of or date.today()
        return [case for each in chosen for case in cases_for(each, today, self._resources)]

    def diff(self, old: str, new: str | None = None, *, as_of: date | None = None) -> Comparison:
        """Whose verdict differs between two documents or files, or two versions of one."""
        self._resources.store.refresh()
        return compare(old, new, as_of or date.today(), self._resources)

    def ask(
        self,
        question: str = "",
        *,
        query: str | None = None,
        profile: str | Path | None = None,
        **known: Unpack[Known],
    ) -> Result:
        """Decide a question. Only with `profile`, a file, is anything about the person stored."""
        return self.answer({"question": question, "query": query, **known}, profile=profile)

    def answer(
        self, case: Case | Mapping[str, object], *, profile: str | Path | None = None
    ) -> Result:
        """Decide a case, as a line of `batch` holds it."""
        return self._conversations.ask(Case.parse(case), _profile(profile))

    def record(
        self, case: Case | Mapping[str, object], *, profile: str | Path | None = None
    ) -> Record:
        """Decide a case, such as `result.as_case()`, and keep all it takes to `verify` that."""
        return record_of(Case.parse(case), _profile(profile), self._conversations)

    def worded(self, question: str, result: Result) -> Result:
        """The result with its `answer` worded by the model, which cannot change the rest."""
        from nesy_rag.explain.worded import worded_answer

        if (chat := self._resources.chat) is None:
            raise SettingsError("wording an answer needs a model: pass --model")
        answer = worded_answer(
            chat, question, result.verdict, result.proof, result.questions, result.caveats
        )
        return result.model_copy(update={"answer": answer or result.answer})

    def screen(self, *, profile: str | Path | None = None, **known: Unpack[Known]) -> Screening:
        """Run every outcome against one set of facts: "What am I eligible for?"."""
        return self._conversations.screen(Situation.parse(known), _profile(profile))


def _unless_refused(report: AddReport) -> AddReport:
    if report.errors:
        raise AddError(report)
    return report


def _profile(path: str | Path | None) -> Profile | None:
    return None if path is None else Profile(Path(path))
