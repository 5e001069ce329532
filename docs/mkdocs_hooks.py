"""Lay the site out as the repository is, so that a relative link works in both."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[1]
PAGES = ("*.md", "docs/*.md", "docs/*.png", "docs/*.css", "tables/README.md", "proofs/coq/README.md")
SOURCES = ("CITATION.cff", "docs/experiment.py", "proofs/*.py", "proofs/coq/**/*.v")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    site = Files(file for file in files if file.src_dir != config.docs_dir)  # the theme's own
    for path in _matching(PAGES):
        site.append(File(path, str(ROOT), config.site_dir, config.use_directory_urls))
    for path in _matching(SOURCES):
        # A browser shows a .txt file where it would download a .v; the byte order mark tells it the encoding.
        source = File(path, None, config.site_dir, config.use_directory_urls, dest_uri=f"{path}.txt")
        source.content_bytes = (ROOT / path).read_text("utf-8").encode("utf-8-sig")
        site.append(source)
    return site


def _matching(patterns: tuple[str, ...]) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for pattern in patterns for path in ROOT.glob(pattern))
