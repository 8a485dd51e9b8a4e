"""Explanations in another language, and the notes on its false friends."""

import polib
import pytest

from redraft import RedraftError
from redraft.explain.false_friends import FILE_NAME, false_friends
from redraft.explain.languages import is_right_to_left, language_name, language_roots
from redraft.explain.point import PLACEHOLDER
from redraft.explain.points import POINTS
from redraft.explain.template import TEMPLATE, template
from redraft.explain.wording import check_language, edit_wording, lesson, placeholders_match
from redraft.text.edits import Edit
from redraft.text.points import Point

CHANGE = "Try {new} instead of {old}."
POINT = POINTS["third-person-s"]
GOES = Edit(4, 6, "goes", "R:VERB:SVA", point=Point(POINT.id, {"subject": "She", "new": "goes"}))
SHIPPED = language_roots()[0]


def add_language(code, translations, notes=None, **headers):
    folder, entries = language_roots()[1] / code, polib.POFile()
    folder.mkdir(parents=True)
    entries.metadata = {"Content-Type": "text/plain; charset=UTF-8", **headers}
    entries += [polib.POEntry(msgid=english, msgstr=text) for english, text in translations.items()]
    entries.save(str(folder / "explanations.po"))
    if notes:
        (folder / FILE_NAME).write_text(notes, encoding="utf-8-sig")


def message(old, new, language, point=None):
    return edit_wording(Edit(0, len(old), new, "R:OTHER", point=point), old, language).message


def test_a_school_adds_a_language_and_what_it_leaves_out_stays_english():
    translations = {
        CHANGE: "Statt {old}: {new}.",
        POINT.hint: "Sieh dir {subject} an.",
        POINT.title: "Das -s",
    }
    add_language("de", translations, **{"X-Language-Name": "Deutsch"})
    wording, english = edit_wording(GOES, "go", "de"), edit_wording(GOES, "go")
    assert wording.message.startswith("Statt “go”: “goes”. The subject “She”")
    assert (wording.hint, wording.example) == ("Sieh dir “She” an.", english.example)
    assert (lesson(POINT.id, "de").title, lesson(POINT.id, "de").right) == ("Das -s", lesson(POINT.id).right)
    assert (language_name("de"), is_right_to_left("de")) == ("Deutsch", False)


def test_english_words_are_isolated_in_a_right_to_left_language():
    add_language("fa", {CHANGE: "{new} به جای {old}.", POINT.rule: "پس از “he” و “it”، پسوند -s بگذارید."})
    wording = edit_wording(GOES, "go", "fa")
    assert wording.message.startswith("\u2068“goes”\u2069 به جای \u2068“go”\u2069. \u2068The subject")
    assert wording.message.count("\u2068") == wording.message.count("\u2069")
    assert (
        lesson(POINT.id, "fa").rule
        == "پس از \u2068“he”\u2069 و \u2068“it”\u2069، پسوند \u2068-s\u2069 بگذارید."
    )


@pytest.mark.parametrize("broken", ["{neu} {old}", "{new}", "{new.__class__} {old}", "{new} {old} {", "{0}"])
def test_a_translation_with_broken_placeholders_gives_way_to_the_english(broken):
    add_language("de", {CHANGE: broken})
    assert message("go", "goes", "de") == "Try “goes” instead of “go”."


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(RedraftError, match=r"cannot explain in 'xx'\. Choose from en"):
        check_language("xx")


def test_the_template_is_up_to_date_and_shipped_translations_keep_their_placeholders():
    assert [entry.msgid for entry in polib.pofile(str(TEMPLATE))] == [entry.msgid for entry in template()]
    for path in SHIPPED.glob("*/explanations.po"):
        entries = polib.pofile(str(path)).translated_entries()
        assert [one.msgid for one in entries if not placeholders_match(one.msgid, one.msgstr)] == [], path


@pytest.mark.parametrize("domain", ["explanations", "sheet"])
@pytest.mark.parametrize("language", sorted({path.parent.name for path in SHIPPED.glob("*/*.po")}))
def test_each_shipped_catalogue_has_every_string(language, domain):
    wanted = {entry.msgid for entry in polib.pofile(str(SHIPPED / f"{domain}.pot"))}
    translated = polib.pofile(str(SHIPPED / language / f"{domain}.po")).translated_entries()
    assert {entry.msgid for entry in translated} == wanted


@pytest.mark.parametrize(
    ("language", "old", "new", "point", "quoted"),
    [
        ("es", "Actually", "Currently", None, "«Actualmente»"),
        ("es", "assisted to", "attended", None, "«Asistir a»"),
        ("es", "actual", "real", None, None),
        ("es", "has", "is", Point("age-with-be"), "tener 20 años"),
        ("es", "has", "is", None, None),
        ("pt", "of", "on", Point("verb-preposition", {"cause": "depends", "new": "on"}), "«depender de»"),
        ("pt", "of", "on", Point("verb-preposition", {"cause": "insists", "new": "on"}), None),
        ("zh", "but ", "", Point("double-link", {"cause": "Although", "old": "but"}), "虽然"),
        ("ja", "mansions", "flats", None, "マンション"),
        ("ar", "opened", "turned on", None, "\u2068“turn on”\u2069"),
    ],
)
def test_a_false_friend_is_named_only_where_it_is_the_mistake(language, old, new, point, quoted):
    add_language(language, {})
    said = message(old, new, language, point)
    assert quoted in said if quoted else said == message(old, new, "en", point)


def test_a_school_adds_notes_beside_ours():
    add_language("es", {}, '[[notes]]\nwrong = ["rope"]\nright = ["clothes"]\nnote = "Ropa."')
    assert message("rope", "clothes", "es").endswith(" Ropa.")
    assert "«Éxito»" in message("exit", "success", "es")


@pytest.mark.parametrize("notes", ["[[notes]", '[[notes]]\nnote = "For every edit."'])
def test_bad_notes_are_refused_by_name(notes):
    add_language("de", {}, notes)
    with pytest.raises(RedraftError, match=f"Cannot read the notes .*{FILE_NAME}"):
        check_language("de")


@pytest.mark.parametrize("language", ["es", "pt", "zh", "ja", "ar"])
def test_shipped_notes_name_real_points_and_arguments(language):
    assert len(false_friends(language)) >= 25
    for friend in filter(lambda one: one.point, false_friends(language)):
        point = POINTS[friend.point]
        assert friend.arguments.keys() <= set(PLACEHOLDER.findall(point.message + point.hint))
