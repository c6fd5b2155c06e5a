"""Formulas as MathML, which browsers draw themselves. Sphinx's default fetches MathJax from the network."""

from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

# What Jupyter and GitHub can read, and the converter cannot.
SPELLINGS = {r"\arg": r"\operatorname{arg}", "{aligned}": "{align*}"}
BREAK_AFTER = {"=", "≈", "+", ","}


def to_mathml(node: nodes.Element, display: str) -> Tag:
    latex = node.astext()
    for theirs, ours in SPELLINGS.items():
        latex = latex.replace(theirs, ours)
    math = BeautifulSoup(convert(latex, display=display), "html.parser").find("math")
    assert isinstance(math, Tag)
    for name in math.find_all("mi"):
        if name.text.startswith("\\") or name.text == "&":  # the converter passes on what it does not know
            getLogger(__name__).warning(f"cannot render {name.text} in a formula", location=node)
        elif len(name.text) > 1:
            name["class"] = "function"  # such as log, which needs a space after it
    for text in math.find_all("mtext"):  # browsers put no space around a plus sign that stands beside text
        text.name = "mi"
        text["mathvariant"] = "normal"
    return math


def in_pieces(math: Tag) -> str:
    """A browser never breaks a line inside a formula, so cut it where a narrow screen may break it."""
    equations = [[""]]  # those that stand side by side, each as a list of pieces
    for part in math.select(":scope > mrow > *"):
        if part.name == "mspace" and part.get("width") in ("1em", "2em"):
            equations.append([""])
            continue
        equations[-1][-1] += str(part)
        if part.name == "munderover" or (part.name == "mo" and part.text in BREAK_AFTER):
            equations[-1].append("")
    page = ""
    for pieces in equations:
        inner = "".join(f'<math displaystyle="true"><mrow>{piece}</mrow></math>' for piece in pieces)
        page += f"<span>{inner}</span>"
    return f'<span class="formula">{page}</span>'


def write_inline(writer: Any, node: nodes.math) -> None:
    writer.body.append(str(to_mathml(node, "inline")))
    raise nodes.SkipNode


def write_block(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(in_pieces(to_mathml(node, "block")))
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (write_inline, None), (write_block, None))
