"""Short, stable names for content."""

import hashlib
import json


def digest(*parts: object) -> str:
    """Equal for equal JSON-like parts, on every machine and in every release."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]
