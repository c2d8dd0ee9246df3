"""What a route is handed: the knowledge base, once the caller has shown the right to it."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from nesy_rag.knowledge_base import KnowledgeBase
from nesy_rag.server.access import EDIT_TOKEN, Access, Right

_bearer = HTTPBearer(auto_error=False, description="Needed where the server was given tokens.")


# These are coroutines because FastAPI would hand each plain function to another thread.
async def _rights(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> tuple[Right, ...]:
    access: Access = request.app.state.access
    if rights := access.rights_of(given.credentials if given else None):
        return rights
    message = "the token is wrong" if given else "send a token: Authorization: Bearer TOKEN"
    raise HTTPException(HTTPStatus.UNAUTHORIZED, message, {"WWW-Authenticate": "Bearer"})


Rights = Annotated[tuple[Right, ...], Depends(_rights)]


async def _to_ask(request: Request, _held: Rights) -> KnowledgeBase:
    base: KnowledgeBase = request.app.state.base
    return base


ToAsk = Annotated[KnowledgeBase, Depends(_to_ask)]


async def _to_edit(base: ToAsk, held: Rights) -> KnowledgeBase:
    if "edit" not in held:
        message = f"changing documents and rules needs the token in {EDIT_TOKEN}"
        raise HTTPException(HTTPStatus.FORBIDDEN, message)
    return base


ToEdit = Annotated[KnowledgeBase, Depends(_to_edit)]
