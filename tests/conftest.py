"""Every test has a home folder of its own. Only the prepared models are shared, with each other and you."""

import locale
import os
import sys
import traceback

import pytest
from hypothesis import settings

from redraft.storage import cache_dir
from redraft_assets import ASSETS

# Not `setdefault`: a desktop session often sets this, and windows would then open over your work.
os.environ["QT_QPA_PLATFORM"] = os.environ.get("REDRAFT_TEST_PLATFORM", "offscreen")
if sys.platform == "win32":  # Where the offscreen platform finds no fonts of its own.
    os.environ["QT_QPA_FONTDIR"] = str(ASSETS / "fonts")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

USERS_HOME = os.environ.get("REDRAFT_HOME", "")
SHARED_MODELS = cache_dir().absolute() / "models"


def pytest_runtest_setup(item):
    if item.get_closest_marker("any_script") and sys.getfilesystemencoding() != "utf-8":
        pytest.skip("file names in this locale lack some letters")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Under a locale such as ja_JP.SJIS, a test cannot make a file whose name the encoding lacks."""
    try:
        return (yield)
    except UnicodeEncodeError as error:
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__))
        if sys.getfilesystemencoding() == "utf-8" or any(name.startswith("redraft") for name in modules):
            raise
        pytest.skip("the test itself needs a letter that this locale lacks")


@pytest.fixture(autouse=True)
def users_locale():
    """Qt switches the whole process to UTF-8 when it starts, which would spare every later test."""
    before = locale.setlocale(locale.LC_CTYPE)
    yield
    locale.setlocale(locale.LC_CTYPE, before)


def make_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    SHARED_MODELS.mkdir(parents=True, exist_ok=True)
    (home / "cache").mkdir()
    if sys.platform == "win32":  # Only an administrator may make a link.
        monkeypatch.setenv("REDRAFT_MODELS", str(SHARED_MODELS))
    else:
        (home / "cache" / "models").symlink_to(SHARED_MODELS, target_is_directory=True)
    monkeypatch.setenv("REDRAFT_HOME", str(home))
    return home


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """The home of fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield make_home(tmp_path_factory, monkeypatch)


@pytest.fixture(autouse=True)
def redraft_home(tmp_path_factory, monkeypatch):
    return make_home(tmp_path_factory, monkeypatch)


@pytest.fixture(scope="session")
def models():
    """The folder of prepared models. On a new machine this is the first run."""
    from redraft.models.install.store import ready_models

    with pytest.MonkeyPatch.context() as monkeypatch:
        if sys.platform == "win32":  # Models are prepared only in the cache.
            monkeypatch.setenv("REDRAFT_HOME", USERS_HOME)
            monkeypatch.delenv("REDRAFT_MODELS")
        return ready_models()


@pytest.fixture(scope="session")
def checker(models):
    from redraft import Checker

    return Checker(device="cpu")


@pytest.fixture(scope="session")
def toolkit(checker):
    return checker._sentences.run.toolkit
