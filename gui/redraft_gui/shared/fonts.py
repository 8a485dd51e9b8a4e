"""Fonts for scripts that the computer has none for, whose letters would show as boxes."""

from PySide6.QtGui import QFontDatabase

from redraft_assets import ASSETS

_SCRIPT = QFontDatabase.WritingSystem
_SHIPPED = {
    "WenQuanYiMicroHei.ttf": (_SCRIPT.SimplifiedChinese, _SCRIPT.Japanese),
    "NotoSansArabic-Regular.ttf": (_SCRIPT.Arabic,),
}


def add_missing_fonts() -> None:
    """The system's own come first: ours draws Japanese with Chinese shapes."""
    for name, scripts in _SHIPPED.items():
        if not all(map(QFontDatabase.families, scripts)):
            QFontDatabase.addApplicationFont(str(ASSETS / "fonts" / name))
