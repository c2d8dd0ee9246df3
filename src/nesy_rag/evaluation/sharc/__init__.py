"""The experiment of the NeSy-RAG paper, on files in the format of ShARC."""
