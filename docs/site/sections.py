"""The index for static/search.js. Sphinx's own has pages and words, but no sections or phrases."""

import json
import posixpath
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

GLOSSARY = "docs/glossary"
sections: list[dict[str, Any]] = []
terms: list[dict[str, str]] = []


def own_parts(node: nodes.Node) -> Iterator[nodes.Node]:
    """All that is under a section, but for its subsections, plain HTML and cells' outputs."""
    for child in node.children:
        is_output = isinstance(child, nodes.container) and "cell_output" in child["classes"]
        if isinstance(child, nodes.math | nodes.math_block):
            yield nodes.Text("…")
        elif not is_output and not isinstance(child, nodes.section | nodes.raw):
            yield child
            yield from own_parts(child)


def collect(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if "no-search" in app.env.metadata[page]:
        return
    for section in doctree.findall(nodes.section):
        parts = list(own_parts(section))
        text = ""
        for part in parts:
            if isinstance(part, nodes.paragraph | nodes.literal_block):
                text += " "
            elif isinstance(part, nodes.Text):
                text += part.astext()
        sections.append(
            {
                "page": page,
                "anchor": section["ids"][0],
                "title": app.env.titles[page].astext(),
                "heading": section[0].astext(),
                "text": " ".join(text.split()),
                "bold": [part.astext() for part in parts if isinstance(part, nodes.strong)],
            }
        )
    if page == GLOSSARY:
        terms.extend(glossary_terms(doctree))


def glossary_terms(doctree: nodes.document) -> Iterator[dict[str, str]]:
    """A row's first cell lists terms. Its last cell links to the page that teaches them."""
    for row in doctree.findall(nodes.row):
        for link in row[-1].findall(nodes.reference):
            file = link.get("refuri", "").partition("#")[0]
            page = posixpath.normpath(f"docs/{file}").removesuffix(".html")
            for term in row[0].astext().split(","):
                yield {"term": term, "page": page}


def write_index(app: Sphinx, error: Exception | None) -> None:
    """As a script, since a page that is opened from a folder may not fetch a JSON file."""
    if not error:
        script = f"const SECTIONS = {json.dumps(sections)};\nconst TERMS = {json.dumps(terms)};\n"
        (app.outdir / "sections.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("env-updated", lambda app, env: list(env.found_docs))  # write, and so index, every page
    app.connect("doctree-resolved", collect)
    app.connect("build-finished", write_index)
