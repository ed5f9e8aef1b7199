"""Record what two pretrained models say of the texts of lessons 15 and 16.

uv run --group models python course/record_models.py
"""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from sentence_transformers import SentenceTransformer
from transformers import pipeline

DATA = Path(__file__).parents[1] / "prfkit" / "data"
LISTED = 20


def search(model: str, revision: str) -> dict[str, Any]:
    """For each query, the numbers of the books that are most like it, best first."""
    library = json.loads((DATA / "library.json").read_bytes())
    queries = [*library["relevant"], *library["remembered"]]
    encoder = SentenceTransformer(model, revision=revision)
    scores = encoder.similarity(encoder.encode(queries), encoder.encode(library["books"]))
    return dict(zip(queries, scores.topk(LISTED).indices.tolist(), strict=True))


def tag(model: str, revision: str) -> dict[str, Any]:
    """For each sentence, the names that the model finds, each with its kind."""
    tagger = pipeline(
        "token-classification", model, revision=revision, aggregation_strategy="first"
    )
    return {
        text: [[text[name["start"] : name["end"]], name["entity_group"]] for name in tagger(text)]
        for text in json.loads((DATA / "sentences.json").read_bytes())["names"]
    }


if __name__ == "__main__":
    for file, model, run in [
        ("library_embeddings.json", "sentence-transformers/all-MiniLM-L6-v2", search),
        ("sentences_tagged.json", "dslim/bert-base-NER", tag),
    ]:
        revision = Path(snapshot_download(model, allow_patterns="config.json")).name
        record = {"model": model, "revision": revision, "transformers": version("transformers")}
        text = json.dumps(record | {"outputs": run(model, revision)})
        (DATA / file).write_text(text.replace('], "', '],\n"') + "\n", encoding="utf-8")
