"""Reviews in other languages: the multilingual adapter, and which model reads and learns from what."""

from pathlib import Path

import pandas as pd
import pytest

from absa_utils import Analyzer
from absa_utils.app.model import fitting
from absa_utils.app.model.answering import Model
from absa_utils.app.model.routing import Router

pytestmark = pytest.mark.filterwarnings("ignore::absa_utils.app.validation.InputWarning")
TINY = Path(__file__).with_name("released") / "format_3"
ENGLISH = ("The lid is loose and it leaks.", "lid", "negative")
SPANISH = ("La tapa está suelta y gotea mucho.", "tapa", "negative")
FRENCH = ("Le couvercle est vraiment très solide.", "couvercle", "positive")


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer(device="cpu")


@pytest.fixture
def tiny(monkeypatch):
    """An analyzer whose two models are tiny and random."""
    monkeypatch.setattr(fitting, "steps_for", lambda n: 2)
    analyzer = Analyzer(device="cpu")
    analyzer._model = Router(*(Model(TINY / "start.safetensors", "cpu", str(TINY / "encoder")) for _ in "ab"))
    return analyzer


def labels(*rows):
    return pd.DataFrame(rows, columns=["text", "aspect", "sentiment"])


def test_a_mix_of_languages_is_read_with_no_option(analyzer):
    expected = {
        "Great screen, awful battery": ["screen", "battery"],
        "La comida estaba riquísima, pero el servicio fue muy lento.": ["comida", "servicio"],
        "Das Zimmer war schön, aber das Frühstück war schrecklich.": ["Zimmer", "Frühstück"],
        "Экран отличный, но батарея ужасная.": ["Экран", "батарея"],
        "屏幕很漂亮，但是电池太差了。": ["屏幕", "电池"],
    }
    found = analyzer.analyze(list(expected))
    assert [row.text[row.start : row.end] for row in found.itertuples()] == sum(expected.values(), [])
    assert found["sentiment"].tolist() == ["positive", "negative"] * len(expected)


def test_named_aspects_in_another_language(analyzer):
    found = analyzer.analyze(
        "Es carísimo, aunque la terraza es preciosa.", ["precio", "terraza", "aparcamiento"]
    )
    assert found["sentiment"].tolist() == ["negative", "positive", "not mentioned"]


def test_english_reviews_never_load_the_other_model(tiny):
    tiny.fit(labels(ENGLISH)).analyze([ENGLISH[0], "Hidden gem", ""])
    assert tiny._model.foreign._bare is None


@pytest.mark.parametrize(
    ("rows", "main_learns", "english_goes_abroad"),
    [
        ([ENGLISH, ("We all liked the soup.", "soup", "positive"), SPANISH], True, False),
        ([ENGLISH, SPANISH, FRENCH], False, True),
    ],
)
def test_each_model_learns_from_what_it_reads_and_is_saved(
    tiny, rows, main_learns, english_goes_abroad, tmp_path
):
    router = tiny.fit(labels(*rows))._model
    assert (bool(router.main.fitted), bool(router.foreign.fitted)) == (main_learns, True)
    assert router.all_foreign == english_goes_abroad

    tiny.save(tmp_path / "model")
    asked = ([ENGLISH[0], SPANISH[0]], ["lid", "tapa"])
    pd.testing.assert_frame_equal(Analyzer.load(tmp_path / "model").classify(*asked), tiny.classify(*asked))
