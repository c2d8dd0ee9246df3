import inspect
import re
from pathlib import Path

import nesy_rag

REFERENCE = Path(__file__).parents[2] / "docs" / "python.md"
NAMES = {
    *("KnowledgeBase", "AsyncKnowledgeBase", "Settings", "verify"),
    *("Case", "Exchange", "Passage"),
    *("Result", "Question", "UsedFact", "ProofStep", "Citation", "Screening", "Screened"),
    *("AddReport", "Comparison", "Coverage", "Record", "RuleSheet", "ToReview", "Verification"),
    *("NesyError", "AddError", "CaseError", "DocumentError", "EngineError", "LimitError"),
    *(
        "NotFoundError",
        "ModelError",
        "ModuleError",
        "SettingsError",
        "StoreError",
        "UnclearValueError",
    ),
}


def test_the_public_names():
    assert {getattr(nesy_rag, name).__name__ for name in nesy_rag.__all__} == NAMES


def test_the_reference_names_every_name_method_and_field():
    methods = (name for name, _ in inspect.getmembers(nesy_rag.KnowledgeBase) if name[0] != "_")
    fields = (*nesy_rag.Settings.model_fields, *nesy_rag.Result.model_fields)
    in_code = set(re.findall(r"`(\w+)", REFERENCE.read_text(encoding="utf-8")))
    assert {*NAMES, *methods, *fields} - in_code == set()
