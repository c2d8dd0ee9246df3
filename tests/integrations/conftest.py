from dataclasses import dataclass

import pytest


@dataclass(frozen=True)
class Policy:
    question = "Can I take study leave?"
    grant = "You can take study leave if you are at least 21 years old."
    exclusion = "You cannot take study leave if you are a contractor."
    unrelated = "The canteen serves soup on Fridays."

    @property
    def text(self):
        return f"# Study leave 🎓\n\n{self.grant}\n\n{self.exclusion}\n"


@pytest.fixture(scope="session")
def policy():
    return Policy()
