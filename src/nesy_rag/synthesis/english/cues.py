"""The tables of cues.toml, by name."""

from nesy_rag.language.wordings import tables_in

cues = tables_in("nesy_rag.synthesis.english", "cues.toml")
