"""What an editor is told, through a real server with a table in place of the models."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import language_tool_python
import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redraft.explain.languages import language_roots, languages
from redraft.explain.wording import lesson
from redraft.serve.languagetool import words
from redraft.serve.languagetool.annotated import Annotated, Part
from redraft.serve.languagetool.question import read_question
from redraft.session.ignored import Ignored
from redraft.storage import config_dir
from redraft.text.edits import Edit, apply_edits
from redraft.text.points import Point
from redraft.text.results import Finding, Kind

from ..gui import scripted_engine


def cut(text, place):
    """As JavaScript or Java would."""
    units, start = text.encode("utf-16-le", "surrogatepass"), 2 * place["offset"]
    parts = units[:start], units[start : start + 2 * place["length"]], units[start + 2 * place["length"] :]
    return [part.decode("utf-16-le", "surrogatepass") for part in parts]


def underlined(text, matches):
    return [cut(text, match)[1] for match in matches]


def accepted(text, matches):
    for match in reversed(matches):
        before, _, after = cut(text, match)
        text = before + match["replacements"][0]["value"] + after
    return text


def annotated(*parts):
    """A pair is markup and how it is read. Gives the editor's text, and the form's data."""
    items = [{"text": p} if isinstance(p, str) else {"markup": p[0], "interpretAs": p[1]} for p in parts]
    return "".join(p if isinstance(p, str) else p[0] for p in parts), json.dumps({"annotation": items})


def store_settings(**chosen):
    config_dir().mkdir(parents=True, exist_ok=True)
    (config_dir() / "settings.json").write_text(json.dumps({"version": 2, "zoom": 110} | chosen))


def test_a_match_has_its_place_explanation_rule_and_suggestions(editor):
    text = "Fine 😀. The 😀 wether is good."
    [match] = editor.matches(text)
    assert underlined(text, [match]) == underlined(match["context"]["text"], [match["context"]]) == ["wether"]
    assert match["sentence"] == "The 😀 wether is good."
    assert [each["value"] for each in match["replacements"]] == ["weather", "whether", "wetter"]
    assert "“weather”" in match["message"] and match["shortMessage"] == "Spelling"
    rule = match["rule"]
    assert (rule["id"], rule["issueType"], rule["category"]["id"]) == ("R:SPELL", "misspelling", "TYPOS")


def test_the_grammar_point_is_the_rule_and_gives_its_reason(editor):
    [match], taught = editor.matches("She go home."), lesson("third-person-s")
    assert (match["rule"]["id"], match["shortMessage"]) == ("third-person-s", taught.title)
    assert "“goes”" in match["message"] and "“She”" in match["message"]


def test_a_group_is_one_match_that_makes_every_edit(editor):
    text, data = annotated("I have ", ("<b>", ""), "twenty", ("</b>", ""), " years.")
    [match] = editor.matches(data=data)
    assert accepted(text, [match]) == "I am <b>twenty</b> years old." and len(match["replacements"]) == 1
    assert "“am”" in match["message"] and "“old”" in match["message"]
    assert not editor.matches(data=data, disabledRules="M:ADJ")


def test_a_reason_that_a_group_shares_is_given_once():
    point = Point("third-person-s", {"subject": "She", "old": "go", "new": "goes"})
    group = [
        Finding(0, 2, old, "R:VERB", 0.9, "", (new,), point=point)
        for old, new in (("is", "has"), ("go", "goes"))
    ]
    message = words.message_of(group, "en")
    assert message == "Try “has” instead of “is”. " + words.message_of(group[1:], "en") and "“She”" in message


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["We discussed about Tom's plan."], [("about Tom's", "Tom's")]),
        (["We know, that it is."], [("know,", "know")]),
        (["We discussed about beutiful art."], [("about ", ""), ("beutiful", "beautiful")]),
        (["We discussed about plans, that is."], [("about plans", "plans"), (",", "")]),
        (["We discussed about ", ("$x$", "X"), "."], [("about ", "")]),
    ],
)
def test_a_deletion_takes_in_a_free_word_so_that_a_menu_can_show_it(editor, monkeypatch, parts, expected):
    monkeypatch.setitem(scripted_engine.MISTAKES, "about ", ("", "U:PREP"))
    monkeypatch.setitem(scripted_engine.MISTAKES, ",(?= that)", ("", "U:PUNCT"))
    text, data = annotated(*parts)
    matches = editor.matches(data=data)
    assert [(cut(text, match)[1], match["replacements"][0]["value"]) for match in matches] == expected


def test_a_guessed_type_is_no_title(editor):
    [match] = editor.matches("I saw three cat.")
    assert (match["rule"]["id"], match["shortMessage"]) == ("R:NOUN:NUM", "Grammar")


def test_a_sentence_is_read_with_those_before_it(editor):
    assert editor.matches("Yesterday was hot. We swim.") and not editor.matches("It is hot. We swim.")


FILLERS = ["", "😀 ", "é漢 ", "a + b & 100% ", "\ud83d ", "\r\n\r\n"]
MARKUP = [
    ("", ""),
    ("<b>", ""),
    ("<i x='😀'>", ""),
    ("$x$", "X "),
    ("<p>", "\n\n"),
    ("", " "),
    ("&#1;", "😀 "),
]
WRONG_AND_RIGHT = [
    (("Then she ", "go", " home. "), "goes"),
    (("It is ", "beutiful", ". "), "beautiful"),
    (("I look forward ", "seeing", " it. "), "to seeing"),
    (("I ", "have twenty years", ". "), "am twenty years old"),
]


@settings(max_examples=60)
@given(st.lists(st.tuples(*map(st.sampled_from, (FILLERS, MARKUP, WRONG_AND_RIGHT, MARKUP[:3]))), max_size=4))
def test_offsets_count_utf16_units_of_the_text_with_its_markup(editor, sentences):
    wrong, right = [], []
    for filler, opening, ((before, mistake, after), cure), tag in sentences:
        wrong += [filler, opening, before, tag, mistake, tag, after]
        right += [filler, opening, before, tag, cure, tag, after]
    text, data = annotated(*wrong)
    matches = editor.matches(data=data)
    assert underlined(text, matches) == wrong[4::7]
    assert accepted(text, matches) == annotated(*right)[0]


@given(
    st.lists(
        st.builds(Part, st.text("ab ", max_size=3))
        | st.builds(Part, st.just("<ab>"), st.text("ab ", max_size=2))
    ),
    st.text("ab ", max_size=4),
    st.data(),
)
def test_an_edit_never_changes_markup_and_reads_as_it_was_meant(parts, replacement, data):
    text = Annotated.of([Part("a"), *parts])
    start = data.draw(st.integers(0, len(text.prose) - 1))
    edit = Edit(start, data.draw(st.integers(start + 1, len(text.prose))), replacement)
    if made := text.source_edit(edit):
        span = text.source_span(edit)
        assert span.start <= made.start <= made.end <= span.end
        first, *rest = apply_edits(text.source, [made]).split("<ab>")
        readings = [part.read_as for part in parts if part.read_as is not None]
        read = first + "".join(map("".join, zip(readings, rest, strict=True)))
        assert read == apply_edits(text.prose, [edit])


def test_a_change_that_would_take_markup_with_it_is_explained_but_not_offered(editor):
    text, data = annotated("It is rec", ("", ""), "i", ("<b>", ""), "eved.")
    [match] = editor.matches(data=data)
    assert underlined(text, [match]) == ["reci<b>eved"] and not match["replacements"]


def test_no_replacement_is_written_over_a_footnote(editor, monkeypatch):
    monkeypatch.setitem(scripted_engine.MISTAKES, "(?<=twenty\u200b )years", ("years old", "M:ADJ"))
    monkeypatch.setitem(scripted_engine.MISTAKES, "have(?= twenty\u200b)", ("am", "R:VERB"))
    text = "I have twenty\u200b years."
    [match] = editor.matches(text)
    assert underlined(text, [match]) == ["have twenty\u200b years"] and not match["replacements"]


def test_what_only_stands_for_markup_is_never_underlined(editor):
    assert not editor.matches(data=annotated("It is ", (r"\x", "beutiful"), ".")[1])


@pytest.mark.parametrize(
    ("form", "left"),
    [
        ({}, ["go", "frend"]),
        ({"disabledRules": "OTHER, THIRD-PERSON-S"}, ["frend"]),
        ({"disabledCategories": "TYPOS"}, ["go"]),
        ({"enabledOnly": "true", "enabledCategories": "TYPOS"}, ["frend"]),
        ({"enabledRules": "R:SPELL", "unheardOf": "1"}, ["go", "frend"]),
        ({"mode": "allButTextLevelOnly", "language": "auto"}, ["go", "frend"]),
        ({"mode": "textLevelOnly", "language": "auto"}, []),
    ],
)
def test_an_editor_chooses_its_rules(editor, form, left):
    text = "She go to a frend."
    assert underlined(text, editor.matches(text, **form)) == left


def test_the_word_list_and_dismissals_apply_as_soon_as_they_change(editor):
    text, ignored = "She go to a frend.", Ignored(pytest.fail)
    assert len(editor.matches(text)) == 2
    ignored.change_words(add=["frend"])
    assert underlined(text, editor.matches(text)) == ["go"]
    ignored.dismiss(text, Edit(4, 6, ""))
    assert not editor.matches(text)


@pytest.mark.parametrize(
    ("language", "setting", "wrong"),
    [
        ("en", "either", []),
        ("EN-gb", "american", ["color"]),
        ("en_US", "british", ["colour"]),
        ("en-AU", "british", ["color"]),
        ("en-JM", "american", ["colour"]),
        ("auto", "american", ["colour"]),
    ],
)
def test_the_spelling_is_the_language_s_or_else_the_user_s(editor, language, setting, wrong):
    store_settings(spelling=setting)
    text = "A color is a colour."
    assert underlined(text, editor.matches(text, language=language)) == wrong


def test_underlines_are_as_many_as_the_user_chose_unless_the_editor_is_picky():
    store_settings(detection={"sensitivity": "fewer"})
    form = {"language": "en", "text": ""}
    assert read_question(form).detection.sensitivity == "fewer"
    assert read_question(form | {"level": "picky"}).detection.sensitivity == "more"


def test_damaged_settings_are_left_for_the_window(editor):
    store_settings(spelling=7)
    assert editor.matches("She go home.") and (config_dir() / "settings.json").exists()


def test_explanations_are_in_the_mother_tongue_or_else_the_user_s_language(editor):
    catalogue, folder = polib.POFile(), config_dir() / "languages" / "eo"
    catalogue.append(polib.POEntry(msgid="Try {new} instead of {old}.", msgstr="Provu {new} anstataŭ {old}."))
    folder.mkdir(parents=True)
    catalogue.save(str(folder / "explanations.po"))

    def first_words(**form):
        return editor.matches("She go home.", **form)[0]["message"].split()[:3]

    assert first_words(motherTongue="eo-FR") == ["Provu", "“goes”", "anstataŭ"]
    assert first_words(motherTongue="tlh")[0] == first_words()[0] == "Try"
    store_settings(language="eo")
    assert (first_words()[0], first_words(motherTongue="en-GB")[0]) == ("Provu", "Try")


def test_a_kind_and_an_unchecked_sentence_are_named_in_the_window_s_words(editor):
    known = {entry.msgid for entry in polib.pofile(language_roots()[0] / "window.pot")}
    assert known >= {words.ONE_UNCHECKED, words.MANY_UNCHECKED, *map(str.capitalize, get_args(Kind))}
    text = "Creo que no. It is beutiful. Creo que sí. Hola, qué tal."
    said = [match["shortMessage"] + match["message"] for match in editor.matches(text, motherTongue="ja")]
    assert len(said) == 3 and "2" in said[2]
    assert re.findall("[A-Za-z]+", "".join(said).replace("beutiful", "")) == ["beautiful"]


def test_arabic_keeps_its_order_in_a_left_to_right_menu(editor):
    [match] = editor.matches("She go home.", motherTongue="ar")
    assert re.fullmatch("\u2067.+\u2069", match["message"]) and match["replacements"] == [{"value": "goes"}]


def test_models_that_fail_are_an_error_or_a_note_that_cannot_be_turned_off(editor, monkeypatch):
    working = scripted_engine.findings_in
    monkeypatch.setattr(
        scripted_engine, "findings_in", lambda one, *rest: 1 / 0 if "Bad" in one.text else working(one, *rest)
    )
    response = editor.post("Bad luck. Creo que no.")
    assert response.status == 500 and "not checked" in response.text
    text = "Bad Title\n\nShe go home."
    assert underlined(text, editor.matches(text, disabledRules="NOT_CHECKED")) == ["Bad", "go"]


def test_only_english_is_listed_to_be_checked(editor):
    listed = json.loads(editor.send("GET", "/v2/languages").text)
    assert {each["longCode"].partition("-")[0] for each in listed} == {"en"}
    assert {each["code"] for each in listed} == set(languages())


def test_a_run_of_unchecked_sentences_has_one_note_and_a_heading_none(editor):
    text = "Hola Amigos\n\nIt is late. Creo que sí. Hola, qué tal. It is fine. Creo que no."
    answer = editor.check(text)
    assert underlined(text, answer["matches"]) == ["Creo", "Creo"] and answer["warnings"]["incompleteResults"]
    assert [match["message"] for match in answer["matches"]] == [
        "Sentences not checked: 2. This does not look like English.",
        "Not checked: This does not look like English.",
    ]
    assert underlined(text, answer["unchecked"])[:2] == ["Hola Amigos", "Creo que sí."]
    quiet = editor.check(text, disabledRules="NOT_CHECKED")
    assert not quiet["matches"] and len(quiet["unchecked"]) == 4
    assert not editor.check("It is fine.")["warnings"]["incompleteResults"]


def test_libreoffice_s_unescaped_text_is_taken_as_it_is(editor):
    text = "Tom &language=de + 100%25 é say she go home."
    for ending in ("", "&username=a&apiKey=b"):
        response = editor.send("POST", "/v2/check", f"text={text}&language=en-GB{ending}".encode())
        [match] = json.loads(response.text)["matches"]
        assert (match["sentence"], underlined(text, [match])) == (text, ["go"])


@pytest.mark.parametrize(
    ("method", "path", "body", "headers"),
    [
        ("GET", "/v2/check?language=en&text=She+go.", None, {}),
        ("POST", "/v2//check/?c=1", "text=She%20go.&motherTongue=de&language=en", {}),
        ("POST", "/v2/check", "text=She go.&level=picky&language=en", {"User_Agent": "curl/8"}),
        (
            "POST",
            "/v2/check",
            "language=en&data=%7B%22text%22%3A%22She+go.%22%7D",
            {"Content_Type": "application/json", "Upgrade": "h2c", "Connection": "Upgrade, HTTP2-Settings"},
        ),
    ],
    ids=["get", "slashes", "by hand", "ltex-ls"],
)
def test_each_client_s_way_of_asking_is_understood(editor, method, path, body, headers):
    [match] = json.loads(editor.send(method, path, body, **headers).text)["matches"]
    assert match["sentence"] == "She go."


def test_language_tool_python_checks_corrects_and_hears_of_errors(editor, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with language_tool_python.LanguageTool("en-GB", remote_server=editor.address.removesuffix("v2")) as tool:
        text = "Hi 😀. I have twenty years. She go to a frend 😀 for the color."
        assert tool.correct(text) == "Hi 😀. I am twenty years old. She goes to a friend 😀 for the colour."
        tool.disable_spellchecking()
        assert [match.rule_id for match in tool.check(text)] == ["R:VERB", "third-person-s"]
        tool.mother_tongue = "ja"
        assert re.search("[ぁ-ん]", tool.check("She go.")[0].message)
        with pytest.raises(language_tool_python.exceptions.LanguageToolError, match="too large"):
            tool.check("a " * 60_000)


def test_eight_editors_at_once_get_the_answers_that_each_gets_alone(editor):
    texts = [
        "😀" * n + " Yesterday she go home. We swim. Creo que no. A color is a colour. " * n
        for n in range(1, 9)
    ]

    def ask(text):
        return editor.check(text, language=("en-GB", "en-US")[text.count("😀") % 2])

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(ask, texts * 3))
    assert together == list(map(ask, texts)) * 3 and all(answer["matches"] for answer in together)
