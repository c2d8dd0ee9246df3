"""`eval`: measuring the product."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from nesy_rag.cli import options
from nesy_rag.cli.batch import case_in, numbered_lines
from nesy_rag.cli.options import new_app, opened
from nesy_rag.core.errors import CaseError, NesyError

if TYPE_CHECKING:
    from nesy_rag.evaluation.sharc.scoring import Figure, Report
    from nesy_rag.knowledge_base import KnowledgeBase

app = new_app("Measure the rules against expected verdicts.")


@app.command()
def cases(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Cases with `expected`, one a line.")],
    kb: options.Kb = options.DEFAULT_KB,
    k: options.TopK = None,
    approved_only: options.ApprovedOnly = False,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
) -> None:
    """Test the rules. The exit status is 1 unless every case passes."""
    from nesy_rag.cli.output import progress_bar, say

    passed, failures = 0, []
    with (
        opened(kb, config, model, base_url, k=k, approved_only=approved_only) as base,
        progress_bar() as progress,
    ):
        for number, line in numbered_lines(file):
            progress("cases", number, None)
            if fault := _fault_of(line, base):
                failures.append(f"{file}:{number}: {fault}")
            else:
                passed += 1
    if not (passed or failures):
        raise CaseError(f"{file} holds no cases")
    say("\n".join([*failures, f"{passed} passed, {len(failures)} failed"]))
    raise typer.Exit(1 if failures else 0)


def _fault_of(line: bytes, base: "KnowledgeBase") -> str | None:
    from nesy_rag.evaluation.cases import try_case

    try:
        case = case_in(line)
        trial = try_case(case, base)
    except NesyError as error:
        return str(error)
    about = [case.get("id"), case.get("why") or case.get("question"), trial.result.answer]
    details = indent("\n".join(str(each) for each in about if each), "    ")
    return f"{'; '.join(trial.faults)}\n{details}" if trial.faults else None


@app.command()
def sharc(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="ShARC's official JSON.")],
    setting: Annotated[
        Literal["standard", "paper"], typer.Option(help="paper adds the gold evidence.")
    ] = "standard",
    system: Annotated[
        Literal["nesy", "rag", "upper"], typer.Option(help="This product, or an LLM baseline.")
    ] = "nesy",
    seed: Annotated[int, typer.Option(help="Chooses the other passages, and the rows.")] = 0,
    limit: Annotated[int | None, typer.Option(min=1, help="Run this many random rows.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For the report (sharc-SYSTEM-SETTING).")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Keep the rows already done.")] = False,
    as_json: options.Json = False,
    kb: Annotated[
        str | None, typer.Option(metavar="DIR_OR_URL", help="Keep the compiled passages here.")
    ] = None,
    k: options.TopK = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
) -> None:
    """Run the paper's experiment."""
    from nesy_rag.cli.output import note, progress_bar, say, write_json
    from nesy_rag.evaluation.sharc.experiment import Design, run

    out = out or Path(f"sharc-{system}-{setting}")
    with TemporaryDirectory() as scratch:
        # What a language model compiled is worth keeping; the built-in compiler's work is timed.
        store = kb or (str(out / "store") if model or config else scratch)
        with opened(store, config, model, base_url, k=k) as base, progress_bar() as progress:
            design = Design(setting, system, seed)
            report = run(file, design, base, out, limit=limit, resume=resume, progress=progress)
    if as_json:
        write_json(report.model_dump(mode="json"), indent=2)
    else:
        say("\n".join(_lines(report)))
    note(f"The report, the confusion matrix and the wrong rows are in {out}")


def _lines(report: "Report") -> Iterator[str]:
    def interval(figure: "Figure") -> str:
        return f"{figure.value:.1%}  (95% interval {figure.low:.1%} to {figure.high:.1%})"

    def optional(value: float | None, form: str) -> str:
        return "-" if value is None else format(value, form)

    figures = {
        "rows": f"{report.rows:,}, of which {report.failed:,} failed",
        "micro accuracy": interval(report.micro_accuracy),
        "macro accuracy": interval(report.macro_accuracy),
        "yes called more": optional(report.yes_called_more, ".1%"),
        "more called yes or no": optional(report.more_called_yes_or_no, ".1%"),
        "BLEU-1, BLEU-4": f"{optional(report.bleu_1, '.1f')}, {optional(report.bleu_4, '.1f')}",
        "time a row": f"{report.mean_seconds * 1000:,.0f} ms (median "
        f"{report.median_seconds * 1000:,.0f} ms)",
    }
    yield from (f"{name:<23}{value}" for name, value in figures.items())
    yield ""
    yield "expected  " + "".join(f"{name:>11}" for name in (*report.confusion["yes"], "recall"))
    for expected, row in report.confusion.items():
        counts = "".join(f"{count:>11,}" for count in row.values())
        yield f"{expected:<10}{counts}{optional(report.recall.get(expected), '.1%'):>11}"
