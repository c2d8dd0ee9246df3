"""How often the right claim is among the top k, for each form in which claims can be embedded.

    python training/claim_recall.py SHARC_TREES.jsonl

The right claim is the one, of the question's own passage, whose cited words share the most terms
with the follow-up questions that a person wrote. It competes with every claim of some other
passages, none of them filtered out as irrelevant.
"""

import random
import sys
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
from compiled_passages import compiled, hits_in, questions_of

from nesy_rag.evaluation.trees import Tree, read_passages
from nesy_rag.language.terms import terms_of
from nesy_rag.models.embedders import load_embedder
from nesy_rag.models.settings import EmbedderSettings
from nesy_rag.retrieval.asked import Asked
from nesy_rag.retrieval.claims import top_claims
from nesy_rag.retrieval.indexing import ClaimForm, claim_text
from nesy_rag.store.records import StoredDocument

KS = (1, 3, 10, 20)
OTHER_PASSAGES = (2, 49)


def right_claim(document: StoredDocument, tree: Tree) -> str | None:
    asked = set(terms_of(" ".join(questions_of(tree))))
    shared = {
        claim.id: len(asked.intersection(terms_of(claim.prolog)))
        for stored in document.modules
        for claim in stored.module.claims
        if claim.role != "defines"
    }
    return max(shared, key=shared.__getitem__, default=None)


def embedded(document: StoredDocument, form: ClaimForm) -> StoredDocument:
    modules = []
    for stored in document.modules:
        chunk = document.chunk_by_key[stored.chunks[0]].chunk
        texts = [claim_text(claim, chunk, form) for claim in stored.module.claims]
        vectors = load_embedder(EmbedderSettings()).embed_passages(texts)
        modules.append(replace(stored, claim_vectors=vectors))
    return replace(document, modules=tuple(modules))


def main(trees: Path) -> None:
    passages = read_passages(trees)
    stored = compiled(passages)
    print(f"{'form':8}{'others':>7}", *(f"{f'k={k}':>7}" for k in KS))
    for form in get_args(ClaimForm):
        documents = [embedded(document, form) for document in stored]
        for others in OTHER_PASSAGES:
            chance, ranks = random.Random(0), []
            for passage, own in zip(passages, documents, strict=True):
                if not (right := right_claim(own, passage.tree)):
                    continue
                pool = chance.sample([each for each in documents if each is not own], others)
                hits = hits_in(*pool, own)
                embedder = load_embedder(EmbedderSettings())
                top = top_claims(Asked(passage.question), hits, max(KS), embedder)
                ranks.append([*(each.claim.id for each in top), right].index(right))
            recall = (f"{np.mean(np.array(ranks) < k):7.1%}" for k in KS)
            print(f"{form:8}{others:7}", *recall, f" of {len(ranks)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
