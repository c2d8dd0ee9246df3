"""Routes for a policy owner: read the rules, correct them, approve them."""

from http import HTTPStatus
from typing import Self

from fastapi import APIRouter, HTTPException
from pydantic import Field, ValidationError

from nesy_rag.authoring.report import AddReport
from nesy_rag.core.errors import CaseError
from nesy_rag.core.results import Frozen
from nesy_rag.core.validation import problems_in
from nesy_rag.knowledge_base import KnowledgeBase
from nesy_rag.review.coverage import Coverage
from nesy_rag.review.retired import ToReview
from nesy_rag.review.sheets import RuleSheet
from nesy_rag.server.bodies import JsonObject, takes
from nesy_rag.server.context import ToAsk, ToEdit
from nesy_rag.server.library import DocumentName, Name

router = APIRouter(tags=["rules"])


class _Change(Frozen):
    seen: dict[Name, str] = Field(default_factory=dict)
    """The Prolog of modules as the caller last read it. If one differs now, nothing is done."""

    @classmethod
    def checked(cls, given: object, base: KnowledgeBase) -> Self:
        try:
            change = cls.model_validate(given)
        except ValidationError as error:
            raise CaseError(problems_in(error)) from None
        for module, prolog in change.seen.items():
            if base.module_text(module) != prolog:
                message = f"someone has changed {module} since you read it; read it again first"
                raise HTTPException(HTTPStatus.CONFLICT, message)
        return change


class Edit(_Change):
    module: Name
    prolog: str


class Withdrawal(_Change):
    names: tuple[Name, ...] = Field(min_length=1)
    """Modules, or documents, which stand for all their rules."""


class Approval(Withdrawal):
    by: Name = Field(pattern=r"^[^\x00]*[^\x00\s][^\x00]*$", max_length=200)


class Changed(Frozen):
    modules: tuple[str, ...]


BODIES = (Edit, Withdrawal, Approval)
_NAMES = {"names": ["handbook.md"]}


@router.get("/rules")
def rules(base: ToAsk, document: DocumentName) -> list[RuleSheet]:
    """Each module with its passage, its Prolog, its rules in plain English and its approval."""
    return base.rules(document)


@router.get("/coverage")
def coverage(base: ToAsk, document: DocumentName) -> Coverage:
    """What became of each sentence."""
    return base.coverage(document)[0]


@router.get("/review")
def review(base: ToAsk, document: DocumentName) -> list[ToReview]:
    """The edited or approved modules that stopped deciding because their passage changed."""
    return base.review(document)


@router.delete("/review", status_code=HTTPStatus.NO_CONTENT)
def dismiss(base: ToEdit, module: Name) -> None:
    """Delete a module that waits for review."""
    base.dismiss(module)


@router.post("/edit", openapi_extra=takes(Edit, {"module": "handbook_travel", "prolog": "…"}))
def edit(base: ToEdit, given: JsonObject) -> AddReport:
    """Replace a module's Prolog, which makes it a draft. A refused edit changes nothing."""
    change = Edit.checked(given, base)
    return base.edit(change.module, change.prolog)


@router.post("/approve", openapi_extra=takes(Approval, {**_NAMES, "by": "Policy team"}))
def approve(base: ToEdit, given: JsonObject) -> Changed:
    """Approve rules. Returns the modules that were drafts."""
    change = Approval.checked(given, base)
    return Changed(modules=tuple(base.approve(*change.names, by=change.by)))


@router.post("/withdraw", openapi_extra=takes(Withdrawal, _NAMES))
def withdraw(base: ToEdit, given: JsonObject) -> Changed:
    """Make rules drafts again. Returns the modules that were approved."""
    return Changed(modules=tuple(base.withdraw(*Withdrawal.checked(given, base).names)))
