"""The arguments of the MCP tools, as an agent sees them."""

from datetime import date
from typing import Annotated, TypeAlias

from pydantic import Field, JsonValue

from nesy_rag.asking.case import Exchange

Question: TypeAlias = Annotated[
    str, Field(description='A yes/no question in the first person: "Can I take parental leave?"')
]
Scenario: TypeAlias = Annotated[
    str, Field(description='What is known, in the first person: "I have worked here two years."')
]
Facts: TypeAlias = Annotated[
    dict[str, JsonValue] | None,
    Field(
        description="Answers, keyed by a question's `fact`. They outrank the scenario. A value is "
        'true or false, a number, one of the question\'s `choices`, or words: "$2,400 a month", '
        '"2 years", "2024-03-01", "7 and 3" for people\'s ages. null means "I don\'t know", '
        "which is not asked again."
    ),
]
History: TypeAlias = Annotated[
    list[Exchange] | None,
    Field(description="Questions that the person has already answered, in anyone's words."),
]
Documents: TypeAlias = Annotated[
    list[str] | None, Field(description="Use only the documents of these names.")
]
AsOf: TypeAlias = Annotated[date | None, Field(description='The day that "today" means.')]
Query: TypeAlias = Annotated[
    str | None, Field(description="The `query` of a screened outcome, to run with no search.")
]
WithProof: TypeAlias = Annotated[
    bool, Field(description="Also return the proof, step by step. It is long.")
]
Document: TypeAlias = Annotated[
    str, Field(description="A citation's `document`, or a `name` from list_documents.")
]
Start: TypeAlias = Annotated[int, Field(ge=0, description="The offset of the first character.")]
End: TypeAlias = Annotated[
    int | None, Field(ge=0, description="The offset after the last character.")
]
