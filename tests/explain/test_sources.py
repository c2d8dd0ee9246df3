from nesy_rag.explain.sources import quoted


def test_a_quote_on_one_line_keeps_its_blocks_apart():
    text = "## Lockers\n\nYou need:\n\n- a **padlock**\n- a staff\n  card"
    assert quoted(text) == "“Lockers · You need: a padlock · a staff card”"
