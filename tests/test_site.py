"""The site, built as `make site` builds it. Links to other hosts are not followed."""

import re
import subprocess
import sys
from urllib.parse import quote, unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from absa_utils.support.paths import ROOT

pytest.importorskip("myst_nb", reason="the site extra is not installed")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site").resolve()
    arguments = ["-M", "html", ".", folder, "--conf-dir", "docs/site", "--quiet"]
    command = [sys.executable, "-m", "sphinx", *arguments]
    return folder / "html", subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def pages(built):
    """Without those of the helper's source, which hold only code and are slow to parse."""
    found = {}
    for path in built[0].rglob("*.html"):
        if not (ROOT / path.relative_to(built[0])).with_suffix(".py").exists():
            found[path] = BeautifulSoup(path.read_bytes(), "html.parser")
    return found


@pytest.fixture(scope="module")
def phone(browser):
    """A narrow window, offline."""
    page = browser.new_page(viewport={"width": 375, "height": 740}, offline=True)
    page.set_default_timeout(120_000)  # a busy machine is no failure
    return page


def search(phone, built, query):
    phone.goto(f"{(built[0] / 'search.html').as_uri()}?q={quote(query)}")
    return phone.locator("ul.search a").evaluate_all("links => links.map(link => link.getAttribute('href'))")


def test_every_link_and_picture_in_the_sources_is_found(built):
    assert built[1].returncode == 0 and not built[1].stderr, built[1].stderr


def test_every_link_in_the_pages_leads_somewhere(built, pages):
    """This also covers plain HTML, in a text or in a cell's output, which Sphinx does not look into."""
    assert built[0] / "index.html" in pages
    anchors = {path: {"", *(tag["id"] for tag in page.find_all(id=True))} for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for tag in page.article.find_all(["a", "img"]) if page.article else []:
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                if not target.is_file() or unquote(link.fragment) not in anchors.get(target, {""}):
                    broken.append(f"{path.relative_to(built[0])}: {link.geturl()}")
    assert not broken


def test_the_sidebar_lists_every_lesson_and_doc(built, pages):
    listed = {link["href"] for link in pages[built[0] / "index.html"].select(".sidebar-tree a")}
    sources = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("docs/*.md"), ROOT / "absa_utils" / "cloze.py"]
    assert {path.relative_to(ROOT).with_suffix(".html").as_posix() for path in sources} <= listed


def test_hints_are_folded(built, pages):
    hints = pages[built[0] / "notebooks" / "01_data_and_metrics.html"].select("article details")
    assert any(hint.summary.text.startswith("Hint 1") for hint in hints)
    assert not any(hint.has_attr("open") for hint in hints)


def test_no_raw_latex_remains(pages):
    raw = []
    for path, page in pages.items():
        for text in page.article.find_all(string=re.compile(r"\\[a-zA-Z]{2}|\$\$|\$[^$\s]+\$|[_^]\{")):
            if not text.find_parent(["pre", "code"]) and not text.find_parent(class_="cell_output"):
                raw.append((path.name, text))
    assert raw == []
    assert any(page.select(".formula math") for page in pages.values())


def test_every_picture_is_described_and_links_to_its_file(pages):
    pictures = [picture for page in pages.values() for picture in page.select("article img")]
    assert len(pictures) > 30
    assert [each["src"] for each in pictures if each.parent.get("href") != each["src"]] == []
    assert [each["src"] for each in pictures if " " not in each["alt"]] == []


@pytest.mark.parametrize(("query", "lesson"), [("p-value", "09"), ("BIO tags", "01"), ("Verbalizers", "02")])
def test_the_search_finds_a_terms_lesson_first_and_no_solutions(phone, built, query, lesson):
    found = search(phone, built, query)
    assert found[0].startswith(f"notebooks/{lesson}_")
    assert not any(link.startswith(("notebooks/solutions/", "absa_utils/")) for link in found)


def test_a_result_opens_at_the_match(phone, built):
    search(phone, built, "p-value")
    phone.locator("ul.search a").first.click()
    expect(phone.locator("section:target .highlighted").first).to_be_in_viewport(timeout=120_000)


def test_a_lesson_can_be_read_on_a_phone(phone, built):
    phone.goto((built[0] / "notebooks" / "09_trusting_a_number.html").as_uri())
    hidden = phone.locator(".formula > span").evaluate_all(
        "all => all.map(e => e.scrollWidth - e.clientWidth)"
    )
    assert set(hidden) == {0}

    diagram = phone.locator("article img[src$='.svg']").first
    diagram.click()
    assert diagram.bounding_box()["width"] > 700

    question = phone.locator("#check-your-understanding details").first
    expect(question.locator("p").first).to_be_hidden()
    question.locator("summary").click()
    expect(question.locator("p").first).to_be_visible()
