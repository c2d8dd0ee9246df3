"""The tables of this folder's cues.toml, by name."""

from nesy_rag.language.wordings import tables_in

prose_cues = tables_in("nesy_rag.synthesis.english.sentences", "cues.toml")
