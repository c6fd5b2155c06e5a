"""The site that `make site` builds: the README, the lessons, the docs and the helper's source, as they are.

Sphinx reads the repository itself, so the relative links that work on GitHub and in Jupyter work here too.
"""

import re
import shutil
import sys
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

sys.path.insert(0, str(Path(__file__).parent))  # for formulas.py and sections.py

project = html_title = "Few-shot ABSA"
extensions = ["myst_nb", "formulas", "sections"]
root_doc = "README"
source_suffix = dict.fromkeys([".md", ".ipynb", ".py"], "myst-nb")
include_patterns = [
    "README.md",
    "CHANGELOG.md",
    "docs/**.md",
    "notebooks/**.ipynb",
    "absa_utils/**.md",
    "absa_utils/**.py",
]
exclude_patterns = [".*", "**/.*", "outputs"]
# A page need not be in the sidebar. Pygments cannot read every cell, such as one with `%pip`.
suppress_warnings = ["toc.not_included", "myst.header", "misc.highlighting_failure"]

nb_execution_mode = "off"
nb_merge_streams = True
myst_heading_anchors = 4
myst_enable_extensions = ["dollarmath"]
myst_dmath_allow_digits = myst_dmath_allow_space = False  # a price is not a formula
myst_dmath_double_inline = True

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["lessons.css"]
html_js_files = ["lessons.js"]
templates_path = ["templates"]
html_math_renderer = "mathml"
html_show_copyright = False
html_sourcelink_suffix = ""  # "View this page" gives the notebook itself

SIDEBAR = {
    "The course": ["notebooks/*"],
    "The manual": ["docs/*", "CHANGELOG"],
    "Behind the lessons": ["docs/site/solutions", "docs/site/helper"],
}
UNSEARCHED = ("notebooks/solutions/", "absa_utils/")  # so that a search gives no answer away
LINK = re.compile(r"\[([^\[\]]*)\]\(([\w./-]*)(#[^\s)]+)?\)")


def prepare(app: Sphinx, name: str, source: list[str]) -> None:
    """Adapt a file's text before it is parsed."""
    path = Path(app.env.doc2path(name))

    def adapt(link: re.Match[str]) -> str:
        text, target, anchor = link.groups("")
        if target and (path.parent / target).is_dir():  # a folder has no page
            if Path(target).name == "solutions":
                return f"[{text}](/docs/site/solutions.md)"
            return text
        if target.endswith(".py") and "absa_utils" not in (path.parent / target).resolve().parts:
            return f"[{text}](path:{target})"  # a test or a benchmark has no page either, so it is downloaded
        slug = re.sub(r"[^\w#-]", "", anchor.lower())  # Jupyter's anchors keep capitals and punctuation
        return f"[{text}]({target}{slug})"

    if path.suffix == ".py":
        source[0] = f"# `{name}.py`\n\n``````python\n{source[0]}``````\n"
    else:
        source[0] = LINK.sub(adapt, source[0])
    if name == root_doc:
        for caption, pages in SIDEBAR.items():
            lines = ["", "```{toctree}", ":hidden:", ":glob:", f":caption: {caption}", *pages, "```"]
            source[0] += "\n".join(lines)
    if name.startswith(UNSEARCHED):
        app.env.metadata[name]["no-search"] = True


def link_pictures(app: Sphinx, doctree: nodes.document, name: str) -> None:
    """Make each diagram and plot a link to its own file, so that it can be seen at full size."""
    for image in list(doctree.findall(nodes.image)):
        if image["uri"] in app.env.images and not isinstance(image.parent, nodes.reference):
            _, file = app.env.images[image["uri"]]
            address = relative_uri(app.builder.get_target_uri(name), f"_images/{file}")
            link = nodes.reference("", "", image.deepcopy(), refuri=address, classes=["picture"])
            image.parent.replace(image, link)


def add_front_page(app: Sphinx, error: Exception | None) -> None:
    if not error:
        shutil.copy(app.outdir / "README.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    app.connect("source-read", prepare)
    app.connect("doctree-resolved", link_pictures)
    app.connect("build-finished", add_front_page)
