import pytest

from redraft.documents import open_document

from .samples import texts, writer_file


@pytest.fixture
def path(tmp_path):
    return tmp_path / "essay.odt"


def test_white_space_collapses_as_writer_shows_it(path):
    writer_file(path, '<text:p>\n a \n <text:span> b</text:span><text:s text:c="2"/>c</text:p>')
    assert open_document(path).text == "a b  c"


def test_spaces_that_would_collapse_are_written_as_tags(path):
    open_document(writer_file(path, "<text:p>a b</text:p>")).save(" a   b c ", path)
    assert texts(path, None, "//text:p") == ["a b c"]
    assert open_document(path).text == " a   b c "


def test_a_table_of_contents_is_not_part_of_the_essay(path):
    lines = "<text:index-body><text:p>One 1</text:p></text:index-body>"
    index = f"<text:table-of-content>{lines}</text:table-of-content>"
    open_document(writer_file(path, f"{index}<text:h>One</text:h>")).save("Two", path)
    assert texts(path, None, "//text:p | //text:h") == ["One 1", "Two"]


def test_splitting_the_first_paragraph_of_a_page_does_not_start_another_page(path):
    style = '<style:style style:name="P1" style:master-page-name="First"/>'
    writer_file(path, '<text:p text:style-name="P1">one two</text:p>', style)
    open_document(path).save("one\n\ntwo", path)
    starting = "//text:p[@text:style-name = //style:style[@style:master-page-name]/@style:name]"
    assert texts(path, None, starting) == ["one"]


def test_removing_the_last_item_removes_its_list(path):
    items = "<text:list><text:list-item><text:p>item</text:p></text:list-item></text:list>"
    open_document(writer_file(path, f"{items}<text:p>End.</text:p>")).save("End.", path)
    assert texts(path, None, "//text:list") == []
