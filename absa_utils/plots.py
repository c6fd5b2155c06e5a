"""One look for every figure, and the figures that several notebooks draw."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from sklearn.metrics import confusion_matrix

from absa_utils.reviews import SENTIMENTS

SENTIMENT_COLOURS = {"positive": "#2a9d8f", "negative": "#d1495b", "neutral": "#8d99ae"}
METHOD_COLOURS = {
    "bert_lm": "#0173b2",
    "gpt2_lm": "#56b4e9",
    "bert_nli": "#de8f05",
    "bert_cls": "#555555",
    "bert_nsp": "#949494",
    "pate": "#029e73",
    "pate_no_cpt": "#7fcdbb",
    "pate_no_neural_ace": "#a1b84b",
    "baseline": "#949494",
    "analyzer": "#cc78bc",
    "setfit": "#ca9161",
}


def use_theme() -> None:
    sns.set_theme(
        style="whitegrid", palette="colorblind", rc={"figure.figsize": (6.4, 3.4), "figure.dpi": 90}
    )


def plot_losses(curves: Mapping[str, Sequence[float]], ax: Axes | None = None) -> Axes:
    rows = [(name, step, loss) for name, losses in curves.items() for step, loss in enumerate(losses, 1)]
    table = pd.DataFrame(rows, columns=["model", "step", "training loss"])
    ax = sns.lineplot(table, x="step", y="training loss", hue="model", estimator=None, ax=ax)
    ax.locator_params(axis="x", integer=True)
    return ax


def plot_confusion(gold: Sequence[str | None], predicted: Sequence[str], ax: Axes | None = None) -> Axes:
    ax = ax or plt.subplots(figsize=(3.8, 3.2))[1]
    counts = pd.DataFrame(confusion_matrix(gold, predicted, labels=SENTIMENTS), SENTIMENTS, SENTIMENTS)
    sns.heatmap(counts, annot=True, fmt="d", cmap="Blues", cbar=False, ax=ax)
    ax.set(xlabel="predicted", ylabel="gold")
    return ax
