"""The one facade. The command line, the server and the integrations call only this."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Self, TypedDict, Unpack

from nesy_rag.asking.case import Case, Exchange, Passage, Situation
from nesy_rag.asking.conversation import Conversations
from nesy_rag.asking.profile import Profile
from nesy_rag.asking.result import Result, Screening
from nesy_rag.authoring.adding import add_document, add_paths
from nesy_rag.authoring.compilers import compiling_with
from nesy_rag.authoring.exporting import export
from nesy_rag.authoring.finding import name_of
from nesy_rag.authoring.report import AddError, AddReport, Progress
from nesy_rag.authoring.updating import stored_document
from nesy_rag.core import limits
from nesy_rag.core.errors import DocumentError, SettingsError
from nesy_rag.documents.model import Document
from nesy_rag.models.chat import Chat, Usage
from nesy_rag.resources import Resources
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
        """Start loading Prolog and the models, so that the first question need not wait."""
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
        progress: Progress = lambda _name, _done, _total: None,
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
        progress: Progress = lambda _name, _done, _total: None,
    ) -> AddReport:
        """Like `add`, but the model is reached through OpenAI Batch files and never called.

        Takes in the output files in `replies`, and writes what is still to ask to `requests`.
        """
        from nesy_rag.authoring.bulk import batch_round

        files = [Path(file) for file in replies]
        pending = None if requests is None else Path(requests)
        return _unless_refused(batch_round(paths, files, pending, self._resources, progress))

    def add_text(self, name: str, text: str) -> AddReport:
        """Add Markdown or plain text under a name, with no file."""
        limits.refuse_above(limits.DOCUMENT_CHARACTERS, len(text), what=name, unit="characters")
        report = AddReport()
        resources = self._resources
        add_document(
            Document(name_of(name), text), None, compiling_with(resources), resources, report
        )
        return report

    def documents(self) -> list[Summary]:
        return self._resources.store.summaries() if self._resources.has_store else []

    def text(self, document: str) -> str:
        """The text that the offsets of citations count in."""
        return stored_document(self._resources.current_store(), document).document.text

    def module_text(self, module: str) -> str:
        """The Prolog of one module."""
        if (document := self._resources.current_store().with_module(module)) is None:
            raise DocumentError(f"there is no module {module}")
        return document.module_by_name[module].module.text

    def remove(self, document: str, *, force: bool = False) -> None:
        """A document with edited or approved rules is removed only by force."""
        store = self._resources.current_store()
        stored = stored_document(store, document)
        if not force and (stored.retired or any(each.is_curated for each in stored.modules)):
            raise DocumentError(
                f"{stored.name} has edited or approved rules, which would be lost. "
                "Keep them with `nesy-rag rules export`, then remove it with --force."
            )
        store.remove(stored.name)

    def export_rules(self, folder: str | Path, *, overwrite: bool = False) -> list[Path]:
        """Write one `.pl` file a module. `add(folder)` takes the edited ones back."""
        store = self._resources.current_store()
        documents = (document for name in store.names() if (document := store.load(name)))
        return export(documents, Path(folder), overwrite=overwrite)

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
