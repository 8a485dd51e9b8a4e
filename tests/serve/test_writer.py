"""LibreOffice Writer itself as the editor, with a profile of its own that names only the tests' server."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from queue import SimpleQueue

import psutil
import pytest

from redraft.serve.languagetool import application

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("Xvfb") and shutil.which("soffice")), reason="needs Xvfb and Writer"
    ),
]

PROFILE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Linguistic/GrammarChecking/LanguageTool">
<prop oor:name="BaseURL"><value>{address}</value></prop><prop oor:name="IsEnabled"><value>true</value></prop>
</item>
<item oor:path="/org.openoffice.Office.Linguistic/General">
<prop oor:name="DefaultLocale"><value>en-GB</value></prop>
</item>
<item oor:path="/org.openoffice.Office.Common/Misc">
<prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
</item>
</oor:items>"""


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            for each in (*psutil.Process(process.pid).children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.terminate()


def test_writer_s_paragraph_arrives_as_it_was_typed(editor, tmp_path, monkeypatch):
    heard, answer = SimpleQueue(), application.answer

    def overheard(question, *rest):
        said = answer(question, *rest)
        heard.put((question.text.source, [match["offset"] for match in said["matches"]]))
        return said

    monkeypatch.setattr(application, "answer", overheard)
    text = "Tom & Zoë paid 100%25 + tips 😀 for a color."
    (tmp_path / "essay.txt").write_text(text, "utf-8-sig")
    (tmp_path / "user").mkdir()
    (tmp_path / "user" / "registrymodifications.xcu").write_text(PROFILE.format(address=editor.address))
    writer = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}", "--nologo", tmp_path / "essay.txt"]
    with running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "SAL_USE_VCLPLUGIN": "gen"}
        with running(writer, env=os.environ | display | {"no_proxy": "127.0.0.1"}):
            assert heard.get(timeout=120) == (text, [text.index("color") + 1])
