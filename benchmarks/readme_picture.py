"""Make the README's picture: a real report's reasons, on the bundled model-written reviews.

It needs Chromium: the system's, or that of `playwright install chromium`.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from absa_utils import Analyzer
from absa_utils.app.files.output import read_aspects
from absa_utils.app.report import write_report
from absa_utils.app.resumable import analyze_file
from absa_utils.data import SAMPLE
from absa_utils.support.paths import ROOT

PICTURE = ROOT / "notebooks" / "figures" / "report.png"
WIDTH = 900  # pixels
THEMES = 3  # the picture ends below this many of the most criticised


def photograph(report: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 2000})
        page.goto(report.as_uri())
        first = page.locator(".cards").bounding_box()
        last = page.locator(".leader").nth(THEMES - 1).bounding_box()
        assert first and last
        top = first["y"] - 12
        bottom = last["y"] + last["height"]
        page.screenshot(path=PICTURE, clip={"x": 0, "y": top, "width": WIDTH, "height": bottom - top})


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        analyze_file(SAMPLE / "reviews.csv", folder / "aspects.csv", Analyzer())
        write_report(read_aspects(folder / "aspects.csv"), folder / "report.html")
        photograph(folder / "report.html")
    print("Wrote", PICTURE.relative_to(ROOT))


if __name__ == "__main__":
    main()
