import re
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from bot.text import catalogues
from bot.text.formats import any_of, in_order, short_date
from bot.text.language import ENGLISH, _, grouped, language_for, ngettext, using_language
from bot.text.typed_languages import UnknownLanguage, language_names, read_language
from scripts import update_catalogues
from tests.support.clock import START
from tests.support.languages import SHIPPED

TEMPLATE = {(m.id, m.context) for m in update_catalogues.template() if m.id}


def read(path):
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def markup(text):
    """What a translation must carry over: code, links, bold and small print."""
    code = {span for span in re.findall(r"`[^`]+`", text) if span != "`wrap`"}
    return code, text.count("]("), text.count("**") % 2, text.startswith("-# ")


def test_the_template_is_up_to_date():
    assert {(m.id, m.context) for m in read(update_catalogues.TEMPLATE) if m.id} == TEMPLATE


@pytest.mark.parametrize("name", catalogues.names())
def test_a_catalogue_is_complete_and_sound(name):
    catalogue = read(catalogues.path_of(name))
    messages = [message for message in catalogue if message.id]
    assert {(message.id, message.context) for message in messages} == TEMPLATE
    for message in messages:
        assert not message.fuzzy and not catalogues.fault_in(message, catalogue.num_plurals), (
            message
        )
        english = message.id[1] if message.pluralizable else message.id
        for form in message.string if message.pluralizable else [message.string]:
            assert markup(form) == markup(english), form
    plural = catalogues.catalogue(name).plural
    assert {plural(n) for n in (*range(200), 10**6)} == set(range(catalogue.num_plurals))
    assert "not checked by native speakers" in catalogue.header_comment


def test_plurals_lists_numbers_and_dates_follow_the_language():
    with using_language(language_for("ru")):
        games = [ngettext("{count} game", "{count} games", n) for n in (1, 3, 11, 21)]
        assert games == ["1 партия", "3 партии", "11 партий", "21 партия"]
        assert (any_of("AB"), in_order("ABC")) == ("A или B", "A, B, C")
    with using_language(language_for("ja")):
        assert (in_order("AB"), short_date(START.date())) == ("A、B", "3月4日(水)")
    for code, number in {"es-ES": "12.000", "es-419": "12,000", "de": "12.000"}.items():
        with using_language(language_for(code)):
            assert grouped(12_000) == number and _("Draw") != "Draw"


def test_any_other_language_gets_english():
    assert all(language_for(code) is not ENGLISH for code in SHIPPED)
    assert {language_for(code) for code in ("ko", "en-US", "pt", "../de", "", None)} == {ENGLISH}


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *[(typed, "es") for typed in ("es", "es-ES", "es-419", "Español", " espanol", "SPANISH")],
        *[(typed, "pt-BR") for typed in ("pt-BR", "pt_br", "Português", "Português (Brasil)")],
        *[("日本語", "ja"), ("Русский", "ru"), ("en-US", "en"), ("Auto", "auto")],
    ],
)
def test_a_language_is_read_as_people_type_it(typed, code):
    assert read_language(typed) == code


@pytest.mark.parametrize("typed", ["", "klingon", "ko", "d"])
def test_an_unknown_language_is_refused(typed):
    with pytest.raises(UnknownLanguage):
        read_language(typed)


def test_each_language_is_offered_in_its_own_name():
    assert len(set(language_names().values())) == 8 and language_names()["de"] == "Deutsch"


def test_a_file_saved_by_notepad_reads_the_same(edit_catalogue, capsys):
    clean = catalogues.catalogue("de")
    edit_catalogue("de", lambda text: "\ufeff" + text[text.index("msgid") :].replace("\n", "\r\n"))
    assert catalogues.catalogue("de").entries == clean.entries
    assert capsys.readouterr() == ("", "")
