from nesy_rag.documents.chunking import chunks_of
from nesy_rag.synthesis.assignments import assign
from nesy_rag.synthesis.compiler import Reference

RULES = """## 1. Terms

"Day boat" means a boat with no cabin. "Tender" means a boat under 3 metres.

## 2. Berths

You can use the slipway if it is a day boat. See section 3 for fees.

## 3. Fees

You must pay the levy.

## 4. History

The club was founded in 1911.
"""


def assigned(text):
    chunks = chunks_of(text)
    return assign("club.md", chunks, [f"part_{index}" for index in range(len(chunks))])


def test_only_what_is_mentioned_is_defined():
    terms, berths, fees, history = assigned(RULES)
    day_boat = Reference("day boat", "part_0", "counts_as_day_boat")
    section = Reference("section 3", "part_2", "meets_section_3")
    assert set(berths.uses) == {day_boat, section}
    assert (terms.defines, fees.defines) == ((day_boat,), (section,))
    assert history.uses == history.defines == ()


def test_a_change_to_one_section_leaves_the_other_assignments_alone():
    before, after = assigned(RULES), assigned(RULES.replace("1911", "1912"))
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, True, False]


def test_subsections_learn_the_outcome_but_other_topics_do_not():
    text = (
        "# Club\n\n## Moorings\n\nYou can get a mooring if you own a boat.\n\n"
        "### Exclusions\n\n- Traders\n\n## Lockers\n\nYou must be a member.\n"
    )
    outcomes = {each.headings[-1]: each.outcome for each in assigned(text)}
    assert outcomes["Exclusions"] == "You can get a mooring"
    assert outcomes["Moorings"] == outcomes["Lockers"] == ""
