import shutil

import pytest

from bot.text import catalogues
from bot.text.language import language_for


@pytest.fixture
def edit_catalogue(tmp_path, monkeypatch):
    """In a copy of the shipped ones. It takes a language, and a function of the file's text."""
    shutil.copytree(catalogues.FOLDER, tmp_path / "locales")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path / "locales")

    def forget():
        for cached in (catalogues.names, catalogues.catalogue, language_for):
            cached.cache_clear()

    def edit(name, change):
        path = catalogues.path_of(name)
        source = path if path.exists() else catalogues.FOLDER / "escalator.pot"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(change(source.read_text("utf-8")), "utf-8")
        forget()

    yield edit
    forget()
