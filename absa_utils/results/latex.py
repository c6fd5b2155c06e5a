"""A grid's tables as a LaTeX document that pdflatex compiles, whatever their text holds."""

import pandas as pd

from absa_utils.results.cells import select
from absa_utils.results.grid_tables import MEANINGLESS, METRICS, caption, is_smoke, score_table

SPECIAL = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{character: "{" + character + "}" for character in "[]*"},  # after \\, these would be its options
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "±": r"$\pm$",
    "†": r"$^\dagger$",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "–": "--",
    "—": "---",
}
ACCENTED = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"  # which LaTeX's default fonts have
PREAMBLE = r"""% Copy the tables into your paper. They need the packages array, booktabs and graphicx.
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array, booktabs, graphicx}
\begin{document}"""
NAME_COLUMN = r">{\raggedright\arraybackslash}p{6cm}"
SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def escape(text: str) -> str:
    """A character that the default fonts lack is written as its code point, such as U+597D."""
    pieces = []
    for character in " ".join(text.split()):
        if character in SPECIAL:
            pieces.append(SPECIAL[character])
        elif " " <= character <= "~" or character in ACCENTED:
            pieces.append(character)
        else:
            pieces.append(f"(U+{ord(character):04X})")
    return "".join(pieces)


def latex_document(cells: pd.DataFrame, tests: pd.DataFrame) -> str:
    """A page for each test set and metric, with its scores and its paired tests."""
    parts = [PREAMBLE]
    for (test, metric), part in cells.groupby(["test", "metric"], sort=False):
        title = f"{test}: {METRICS.get(metric, metric)}."
        scores = score_table(part).droplevel(["test", "metric"]).reset_index()
        parts.append(_table(scores, f"{title} {caption(part)}"))
        paired = select(tests, test=test, metric=metric)
        if len(paired):
            text = f"{title} Paired t-tests over the seeds, against {paired['baseline'].iloc[0]}."
            if is_smoke(part):
                text += f" {MEANINGLESS}"
            parts.append(_table(_tests_as_text(paired), text))
        parts.append(r"\clearpage")
    parts.append(r"\end{document}")
    return "\n\n".join(parts) + "\n"


def _tests_as_text(tests: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for test in tests.itertuples():
        row = {"method": test.method, "N": test.n, "seeds ahead": f"{test.ahead} of {test.seeds}"}
        if test.seeds:
            row["difference"] = f"{test.difference:+.1f}"
        if pd.notna(test.p):
            row["95% interval"] = f"{test.low:+.1f} to {test.high:+.1f}"
            row["p (Holm)"] = "< 0.001" if test.p_holm < 0.001 else f"{test.p_holm:.3f}"
        rows.append(row)
    columns = ["method", "N", "seeds ahead", "difference", "95% interval", "p (Holm)"]
    return pd.DataFrame(rows, columns=columns, dtype=object).fillna("–")


def _table(frame: pd.DataFrame, text: str) -> str:
    def line(texts: list[str]) -> str:
        return " & ".join(escape(each) for each in texts) + r" \\"

    columns = NAME_COLUMN + "r" * (len(frame.columns) - 1)
    lines = [
        r"\begin{table}[ht]",
        r"\centering",
        rf"\caption{{{escape(text)}}}",
        r"\smallskip",
        SHRINK_TO_FIT + "{%",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        line(list(frame.columns)),
        r"\midrule",
        *(line(row) for row in frame.to_numpy().tolist()),
        r"\bottomrule",
        r"\end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join(lines)
