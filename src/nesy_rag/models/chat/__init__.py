"""Chat models, behind Ollama's API or OpenAI's. Importing this loads neither client library."""

from nesy_rag.models.chat.client import Chat, Usage, open_chat
from nesy_rag.models.chat.prompt import Choice, Message, Prompt, Reply, fenced, instructions
from nesy_rag.models.chat.service import CutOffError
from nesy_rag.models.chat.settings import ChatSettings

__all__ = [
    "Chat",
    "ChatSettings",
    "Choice",
    "CutOffError",
    "Message",
    "Prompt",
    "Reply",
    "Usage",
    "fenced",
    "instructions",
    "open_chat",
]
