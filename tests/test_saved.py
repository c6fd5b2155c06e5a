"""A saved PATE or scorer gives the answers that it gave, on plain strings."""

import json

import numpy as np
import pytest
import transformers

from absa_utils.baselines import HeadScorer
from absa_utils.cloze import ClozeScorer
from absa_utils.data import load_sample
from absa_utils.entailment import EntailmentScorer
from absa_utils.models import load
from absa_utils.pate import Pate
from absa_utils.prompts import Prompt
from absa_utils.reviews import Example
from absa_utils.schedules import Schedule
from absa_utils.support.checkpoints import TINY_BERT
from absa_utils.tagger import Tagger

TEXT = "The screen is sharp, but the fan is loud."
EXAMPLES = [Example(TEXT, "screen", "positive", (4, 10)), Example(TEXT, "fan", "negative", (29, 32))]
WORDS = {"positive": ["good", "great"], "negative": "bad", "neutral": "ok"}
PROMPT = Prompt("What a {mask} {aspect}.", WORDS)


@pytest.fixture(scope="module")
def nli(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nli")
    names = dict(enumerate(["neutral", "entailment", "contradiction"]))
    for part in load(transformers.AutoModelForSequenceClassification, TINY_BERT, id2label=names):
        part.save_pretrained(folder)
    return str(folder)


def build(kind, nli, prompt=PROMPT):
    if kind == "cloze":
        return ClozeScorer(TINY_BERT, prompt, "cpu", 64, see_padding=True)
    if kind == "nli":
        return EntailmentScorer(nli, prompt, "cpu")
    return HeadScorer(TINY_BERT, kind, "cpu", seed=5)


@pytest.mark.parametrize("kind", ["cloze", "nli", "cls", "nsp"])
def test_a_loaded_scorer_gives_the_same_logits(kind, nli, tmp_path):
    scorer = build(kind, nli).fit(EXAMPLES, Schedule(2, 1e-3))
    scorer.save(tmp_path)
    loaded = type(scorer).load(tmp_path, "cpu")
    np.testing.assert_allclose(
        loaded.logits([(TEXT, "screen"), (TEXT, (29, 32))]), scorer.logits(EXAMPLES), atol=1e-5
    )
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".safetensors"}
    assert len({path.stat().st_mode for path in tmp_path.iterdir()}) == 1


@pytest.mark.parametrize("kind", ["cloze", "nli"])
def test_a_label_with_two_words_gets_the_mean_of_their_logits(kind, nli):
    scorer, alone = build(kind, nli), []
    both = scorer.logits(EXAMPLES)
    for word in WORDS["positive"]:
        scorer.prompt = Prompt(PROMPT.pattern, WORDS | {"positive": word})
        alone.append(scorer.logits(EXAMPLES))
    assert not np.allclose(*alone, atol=1e-5)
    np.testing.assert_allclose(both, np.mean(alone, axis=0), atol=1e-5)


def test_a_loaded_pate_finds_the_same_aspects(tmp_path):
    reviews, schedule = load_sample("laptops", "train")[:4], Schedule(20, 1e-3)
    pate = Pate(schedule, TINY_BERT, "P1", Tagger(schedule, TINY_BERT)).fit(reviews)
    pate.save(tmp_path / "pate")
    loaded, texts = Pate.load(tmp_path / "pate"), [review.text for review in reviews]
    assert loaded.predict([*texts, ""]) == [*pate.predict(reviews), []] and any(loaded.predict(texts))
    assert loaded.tagger.predict(texts) == pate.tagger.predict(reviews)
    with pytest.raises(TypeError, match="a list of texts"):
        loaded.predict(TEXT)


def test_saving_loses_nothing_and_loading_names_what_is_wrong(nli, tmp_path):
    scorer, folder = build("cloze", nli), tmp_path / "model"
    scorer.save(folder)
    with pytest.raises(FileExistsError, match="something other than a saved model"):
        scorer.save(tmp_path)
    with pytest.raises(FileNotFoundError, match="not a saved ClozeScorer"):
        ClozeScorer.load(tmp_path)
    with pytest.raises(ValueError, match="Use ClozeScorer.load"):
        Pate.load(folder)
    manifest = folder / "absa_model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 2}))
    with pytest.raises(ValueError, match="has format 2"):
        ClozeScorer.load(folder)
    scorer.save(folder)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "model.1"]
