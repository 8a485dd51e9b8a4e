"""The window in another language, from catalogues made here, and the catalogues that we ship."""

import re
from gettext import c2py

import polib
import pytest
from PySide6.QtCore import QCoreApplication, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QWidget

import redraft
from redraft.explain.languages import language_roots
from redraft.explain.wording import english_texts
from redraft_gui.learner.language import translator
from redraft_gui.learner.language.catalogue import FILE_NAME, keeps_placeholders, read_catalogue
from redraft_gui.learner.language.reasons import REASONS, translated_reason
from redraft_gui.learner.language.template import ROOT, TEMPLATE, messages_in, template
from redraft_gui.shared.dialog import Dialog
from redraft_gui.shared.wording import spelling_names

ARABIC_PLURALS = (
    "nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;"
)
SHIPPED = sorted(path.parent.name for path in language_roots()[0].glob("*/*.po") if path.name == FILE_NAME)


@pytest.fixture(scope="module")
def entries():
    return template()


@pytest.fixture
def add_language(entries):
    """As a school would: it drops a folder beside the settings."""

    def add_language(code, say, plurals="nplurals=2; plural=n != 1;"):
        (folder := language_roots()[1] / code).mkdir(parents=True)
        window, explanations = polib.POFile(), polib.POFile()
        window.metadata = {"Plural-Forms": plurals, "X-Language-Name": "Schoolish"}
        forms = range(int(plurals[9]))
        for entry in entries:
            words = {"msgstr": say(entry.msgid)}
            if entry.msgid_plural:
                words = {"msgid_plural": entry.msgid_plural}
                words["msgstr_plural"] = {form: say(f"{{count}} form {form}") for form in forms}
            window.append(polib.POEntry(msgctxt=entry.msgctxt, msgid=entry.msgid, **words))
        explanations.extend(polib.POEntry(msgid=text, msgstr=say(text)) for text in dict(english_texts()))
        window.save(folder / FILE_NAME)
        explanations.save(folder / "explanations.po")
        return folder

    yield add_language
    translator.use("en", pytest.fail)


def bracketed(text):
    return f"«{text}»"


def arabic(text):
    return f"كلمة {text}"


def switch(learner, code):
    area = learner.window.area
    learner.session.preferences.change(language=code)
    learner.wait(lambda: learner.window.area is not area)
    learner.editor = learner.window.area.editor
    learner.wait(learner.editor.isVisible)


def keys_of(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def test_the_template_is_up_to_date(entries):
    """Run `python -m redraft_gui.learner.language.template`."""
    assert keys_of(polib.pofile(TEMPLATE)) == keys_of(entries)


def test_each_shipped_catalogue_has_every_string_with_its_placeholders(entries):
    for code in SHIPPED:
        path = language_roots()[0] / code / FILE_NAME
        catalogue = polib.pofile(path)
        assert keys_of(catalogue.translated_entries()) == keys_of(entries), code
        count, formula = re.fullmatch(
            r"nplurals=(\d); ?plural=(.+?);?", catalogue.metadata["Plural-Forms"]
        ).groups()
        assert set(map(c2py(formula), range(200))) <= set(range(int(count)))
        for entry in catalogue.translated_entries():
            assert keeps_placeholders(entry), (code, entry.msgid)
            assert len(entry.msgstr_plural) == (int(count) if entry.msgid_plural else 0), (code, entry.msgid)
            for syntax in (r"\(\*[^)]*\)", ";;"):
                assert re.findall(syntax, entry.msgstr) == re.findall(syntax, entry.msgid), (
                    code,
                    entry.msgid,
                )
        read_catalogue(path, pytest.fail)


def test_the_listed_reasons_are_what_the_engine_says():
    paths = [*ROOT.glob("shared/*.py"), *(ROOT / redraft.__file__).parent.rglob("*.py")]
    source = re.sub(r'"\n\s+"', "", "".join(path.read_text("utf-8") for path in paths))
    assert [reason for reason in REASONS if reason not in source] == []


def test_every_word_in_the_window_is_translated(arrive, add_language):
    add_language("xx", bracketed)
    arrive().session.preferences.change(language="xx")
    writer = arrive()
    writer.window.begin()
    for item in (
        "Settings…",
        "My words…",
        "Other editors…",
        "My common mistakes…",
        "How Redraft works",
        "About Redraft",
    ):
        writer.choose(bracketed(item))
    kinds = (QAction, QAbstractButton, QLabel)
    texts = {each.text() for kind in kinds for each in writer.window.findChildren(kind)} - {""}
    boxes = [box for box in writer.window.findChildren(QComboBox) if box.findData("en") < 0]
    texts |= {box.itemText(number) for box in boxes for number in range(box.count())}
    assert len(texts) > 120
    assert [text for text in texts if "«" not in text and not re.fullmatch(r"Redraft [\d.]+", text)] == []
    assert translated_reason("The checker stopped. Oh. Starting it again.").count("«") == 2
    assert translated_reason("Downloading model 2 of 3") == "«Downloading model 2 of 3»"


def test_a_language_chosen_in_the_settings_shows_at_once_with_no_new_check(learner, add_language, engine):
    add_language("xx", bracketed)
    learner.write("It is a day. Hola amigo.")
    learner.select("day")
    learner.paste("fact that he go")
    learner.settle()
    learner.wait(lambda: not engine._pending)
    last_request = engine.new_id()
    learner.choose("Settings…")
    assert "model-translated" in learner.reads()
    QApplication.activeModalWidget().findChild(QComboBox).setCurrentText("Schoolish")
    learner.wait(lambda: learner.button("«Close»"))
    learner.click("«Close»")
    learner.come_back()
    learner.editor = learner.window.area.editor
    assert "«This does not look like English.»" in learner.notices
    learner.click_on("go")
    assert "«The subject “he”" in learner.reads() and engine.new_id() == last_request + 1
    learner.press("Ctrl+Z")
    assert learner.text == "It is a day. Hola amigo."


def test_arabic_runs_right_to_left_around_english_that_does_not(learner, add_language):
    add_language("ar", arabic, ARABIC_PLURALS)
    learner.write("He go with three cat.")
    switch(learner, "ar")
    area = learner.window.area
    learner.wait(lambda: area.panel.x() < area.widget(0).x())
    assert not learner.editor.isRightToLeft() and not area.preview.view.isRightToLeft()
    assert "كلمة 2 form 2" in learner.status and "كلمة 5 form 3" in learner.window.status.words.text()
    learner.click_on("go")
    assert area.popup.isRightToLeft() and not learner.button("goes").isRightToLeft()
    assert "\u2068“He”\u2069" in learner.reads(area.popup)
    slider = area.panel.sentence.chooser.slider
    QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=QPoint(5, 10))
    assert learner.session.settings.degree == 4
    assert learner.status.startswith("\u202b\u200f")
    assert learner.window.files.tr("Word (*.docx)") == "كلمة Word (*.docx)"
    assert "\u2068“{words}”\u2069" in area.popup.tr("Remove “{words}”")
    switch(learner, "en")
    assert not learner.window.isRightToLeft() and learner.status == "2 findings"


def test_every_shipped_language_has_a_font_for_its_letters(learner):
    metrics = learner.window.fontMetrics()
    for code in SHIPPED:
        words = "".join(path.read_text("utf-8") for path in (language_roots()[0] / code).iterdir())
        assert {
            each for each in set(words) if each.isprintable() and not metrics.inFontUcs4(ord(each))
        } == set()


@pytest.mark.parametrize("code", ["pt", "zh", "ar"])
def test_other_windows_stay_english_and_left_to_right(writer, add_language, qtbot, entries, code):
    add_language(code, arabic)
    switch(writer, code)
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") not in ("Cancel", "")
    qtbot.addWidget(other := QWidget())
    QLineEdit(other).setFocus()
    other.show()
    other.activateWindow()
    writer.wait(other.isActiveWindow)
    dialog = Dialog(writer.window)
    assert dialog.ok.text() == "Close" and not dialog.isRightToLeft() and not other.isRightToLeft()
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Cancel"
    assert spelling_names()["either"] == "British or American"


def test_no_word_of_the_teachers_window_has_a_translation(entries):
    teachers = {message[:2] for path in ROOT.glob("teacher/**/*.py") for message in messages_in(path)}
    assert teachers and not teachers & {key[:2] for key in keys_of(entries)}


@pytest.mark.parametrize("damaged", [FILE_NAME, "explanations.po", None])
def test_a_language_that_cannot_be_read_is_reported_and_english_is_used(writer, add_language, damaged):
    if damaged:
        (add_language("xx", bracketed) / damaged).write_text("Not a catalogue")
    switch(writer, "xx")
    assert (damaged or "“xx”") in writer.notices and "0 words" in writer.reads()


def test_a_translation_that_breaks_its_placeholders_gives_way_to_english(learner, add_language):
    add_language("xx", lambda text: bracketed(text.replace("{device}", "{appareil}")))
    switch(learner, "xx")
    assert "Runs on: {device}" in learner.notices
    assert "Runs on: CPU" in learner.reads() and "«Safe»" in learner.reads()
