"""Running the rows, keeping each outcome as it comes, and writing the report."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from time import perf_counter

from pydantic import JsonValue, ValidationError
from pydantic_core import from_json, to_json

from nesy_rag.asking.case import Case
from nesy_rag.authoring.report import Progress, unshown
from nesy_rag.core.digest import digest
from nesy_rag.core.errors import CaseError, DocumentError, ModelError, NesyError, SettingsError
from nesy_rag.evaluation.sharc import systems
from nesy_rag.evaluation.sharc.picture import confusion_svg
from nesy_rag.evaluation.sharc.rows import CLASSES, Row, Setting, case_of, read_rows
from nesy_rag.evaluation.sharc.scoring import Report, Scored, report_on
from nesy_rag.evaluation.sharc.systems import Prediction, System
from nesy_rag.knowledge_base import KnowledgeBase
from nesy_rag.models.chat import CutOffError


@dataclass(frozen=True, slots=True)
class Design:
    setting: Setting = "standard"
    system: System = "nesy"
    seed: int = 0


def run(
    file: Path,
    design: Design,
    base: KnowledgeBase,
    folder: Path,
    *,
    limit: int | None = None,
    resume: bool = False,
    progress: Progress = unshown,
) -> Report:
    """Writes `report.json`, `confusion.svg`, `wrong.jsonl` and `rows.jsonl` into `folder`."""
    chat = base.settings.chat
    if design.system != "nesy" and chat is None:
        raise SettingsError("a baseline needs a model: pass --model")
    rows = read_rows(file)
    snippets = sorted({row.snippet for row in rows})
    # A limit takes the start of one seeded order, so a later run can resume with a higher one.
    chosen = random.Random(design.seed).sample(rows, len(rows))[:limit] if limit else rows
    described: dict[str, JsonValue] = {
        **asdict(design),
        "file": file.name,
        "data": digest([row.utterance_id for row in rows]),
        "k": base.settings.k,
        "model": chat.model if chat else None,
    }
    try:
        done = _begun(folder, described, resume=resume)
        with (folder / "rows.jsonl").open("a", encoding="utf-8", buffering=1) as log:
            for number, row in enumerate(chosen):
                progress("rows", number, len(chosen))
                if row.utterance_id not in done:
                    done[row.utterance_id] = _scored(row, snippets, design, base)
                    log.write(done[row.utterance_id].model_dump_json() + "\n")
        return _written([done[row.utterance_id] for row in chosen], described, folder)
    except OSError as error:
        raise DocumentError(f"{error.filename or folder}: {error.strerror}") from error


def _begun(folder: Path, described: dict[str, JsonValue], *, resume: bool) -> dict[str, Scored]:
    design, log = folder / "run.json", folder / "rows.jsonl"
    done = {}
    if resume and design.exists() and log.exists():
        if from_json(design.read_bytes()) != described:
            raise CaseError(f"cannot resume: {design} describes another run")
        for line in log.read_bytes().splitlines():
            # A run that was killed can leave half a line.
            with suppress(ValidationError):
                scored = Scored.model_validate_json(line)
                done[scored.id] = scored
    folder.mkdir(parents=True, exist_ok=True)
    design.write_bytes(to_json(described, indent=2))
    _write_lines(log, list(done.values()))
    return done


def _scored(row: Row, snippets: Sequence[str], design: Design, base: KnowledgeBase) -> Scored:
    started = perf_counter()
    try:
        case = case_of(row, snippets, design.setting, design.seed)
        prediction = _predicted(row, case, design, base)
        seconds = perf_counter() - started
        details = None if prediction.verdict == row.expected else _details(case, prediction, base)
    except NesyError as error:
        # A service that is down stops the run, which can resume. A runaway reply fails one row.
        if isinstance(error, ModelError) and not isinstance(error, CutOffError):
            raise
        prediction, seconds = Prediction("failed"), perf_counter() - started
        details = {"error": str(error)}
    return Scored(
        id=row.utterance_id,
        passage=digest(row.snippet),
        expected=row.expected,
        predicted=prediction.verdict if prediction.verdict in (*CLASSES, "failed") else "other",
        seconds=seconds,
        gold_question=row.answer if row.expected == "more" else None,
        follow_up=prediction.follow_up,
        details=details and {"snippet": row.snippet, **details},
    )


def _predicted(row: Row, case: Case, design: Design, base: KnowledgeBase) -> Prediction:
    chat, as_in_the_paper = base.chat, design.setting == "paper"
    if chat and design.system == "upper":
        return systems.by_the_upper_baseline(case, row.snippet, chat)
    if chat and design.system == "rag":
        return systems.by_the_rag_baseline(case, chat, user_is_hidden=as_in_the_paper)
    if chat and as_in_the_paper:
        return systems.by_asking_the_user(case, base, chat)
    return systems.by_the_product(case, base)


def _details(case: Case, prediction: Prediction, base: KnowledgeBase) -> dict[str, JsonValue]:
    result = prediction.result
    return {
        "case": case.model_dump(mode="json", exclude_defaults=True),
        "result": result.model_dump(mode="json") if result else None,
        "modules": {name: base.module_text(name) for name in (result.modules if result else ())},
    }


def _written(rows: Sequence[Scored], described: dict[str, JsonValue], folder: Path) -> Report:
    report = report_on(rows, described)
    (folder / "report.json").write_text(report.model_dump_json(indent=2) + "\n", "utf-8")
    (folder / "confusion.svg").write_text(confusion_svg(report.confusion), "utf-8")
    _write_lines(folder / "wrong.jsonl", [row for row in rows if row.predicted != row.expected])
    return report


def _write_lines(file: Path, rows: Sequence[Scored]) -> None:
    file.write_text("".join(row.model_dump_json() + "\n" for row in rows), "utf-8")
