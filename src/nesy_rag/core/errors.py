"""Every error that the package raises on purpose."""

from collections.abc import Sequence

from nesy_rag.core.diagnostics import Diagnostic


class NesyError(Exception):
    """A failure whose message is written for the user."""


class DocumentError(NesyError):
    """A file cannot be read or written, or a document cannot be changed as asked."""


class NotFoundError(DocumentError):
    """The store has no document or module of this name."""


class ModuleError(NesyError):
    """The checker refused a module."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__("\n".join(map(str, diagnostics)))
        self.diagnostics = tuple(diagnostics)


class CaseError(NesyError):
    """A case is malformed: an unknown fact or claim, or a value of the wrong type."""


class UnclearValueError(CaseError):
    """A value cannot be read, or can be read in two ways. The message says how to put it."""


class LimitError(NesyError):
    """Input is past one of the limits in `core.limits`."""


class EngineError(NesyError):
    """Prolog ran out of time or memory, or a rule raised. Never a verdict."""


class ModelError(NesyError):
    """A model cannot be loaded, or its service failed."""


class StoreError(NesyError):
    """The store cannot be opened, read or written."""


class SettingsError(NesyError):
    """A setting or the config file is wrong."""
