"""Colours and the style sheet, in light and dark."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from redraft.text.results import Kind
from redraft_gui.shared.fonts import add_missing_fonts

ThemeChoice = Literal["system", "light", "dark"]
SMALLEST_POINTS = 10


@dataclass(frozen=True)
class Theme:
    dark: bool
    window: str
    page: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    """A trace of the accent, behind what is current or under the pointer."""
    selection: str
    cause: str
    """Behind the words that make a change necessary."""
    removed: str
    removed_fill: str
    inserted: str
    inserted_fill: str
    warning: str
    warning_fill: str
    kinds: Mapping[Kind, str]


LIGHT = Theme(
    dark=False,
    window="#f5f4f1",
    page="#ffffff",
    border="#dfddd7",
    text="#23262b",
    muted="#666a72",
    accent="#22678f",
    on_accent="#ffffff",
    tint="#edf4f9",
    selection="#c9e0f0",
    cause="#ffe58a",
    removed="#ab2f2a",
    removed_fill="#fdebe9",
    inserted="#17663a",
    inserted_fill="#dff3e5",
    warning="#7d5200",
    warning_fill="#fdf2d5",
    kinds={"spelling": "#d2382f", "grammar": "#2468d4", "punctuation": "#b06a00", "word choice": "#8648c4"},
)
DARK = Theme(
    dark=True,
    window="#191b1f",
    page="#22252a",
    border="#383c44",
    text="#e5e6e8",
    muted="#9ea3ad",
    accent="#74b6de",
    on_accent="#10202b",
    tint="#28323c",
    selection="#35546c",
    cause="#665417",
    removed="#f4a09a",
    removed_fill="#432a2b",
    inserted="#93dfae",
    inserted_fill="#22412f",
    warning="#efcb7c",
    warning_fill="#3e3520",
    kinds={"spelling": "#ff8078", "grammar": "#78aeff", "punctuation": "#ecb553", "word choice": "#c69bf5"},
)

# A widget picks a look with its "role" property.
STYLE = """
QToolTip {{ background: {page}; color: {text}; border: 1px solid {border}; padding: 4px; }}
QMenuBar {{ background: {window}; border-bottom: 1px solid {border}; padding: 1px 4px; }}
QMenuBar::item {{ padding: 4px 9px; border-radius: 4px; background: transparent; }}
QMenuBar::item:selected {{ background: {selection}; }}
QMenu {{ background: {page}; border: 1px solid {border}; padding: 5px; }}
QMenu::item {{ padding: 5px 18px 5px 10px; border-radius: 4px; }}
QMenu::item:selected {{ background: {selection}; }}
QMenu::item:disabled {{ color: {muted}; }}
QMenu::separator {{ background: {border}; height: 1px; margin: 4px 6px; }}
QStatusBar {{ background: {window}; border-top: 1px solid {border}; }}
QStatusBar::item {{ border: none; }}
QToolBar {{ background: {page}; border: none; padding: 4px 8px; spacing: 2px; }}
QToolBar::separator {{ background: {border}; width: 1px; margin: 7px 6px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px; background: transparent; }}
QToolButton:hover {{ background: {tint}; }}
QToolButton:checked {{ background: {selection}; }}
QToolButton:focus {{ border-color: {accent}; }}
QPushButton {{ background: {page}; border: 1px solid {border}; border-radius: 6px; padding: 5px 12px; }}
QPushButton:hover {{ background: {tint}; }}
QPushButton:focus {{ border-color: {accent}; }}
QPushButton:checked {{ background: {selection}; }}
QPushButton[role="primary"], QPushButton:default {{ background: {accent}; color: {on_accent};
    border-color: {accent}; }}
QPushButton[role="primary"] {{ font-weight: 600; }}
QPushButton[role="primary"]:focus, QPushButton[role="primary"]:hover {{ border-color: {text}; }}
QPushButton[role="quiet"] {{ background: transparent; color: {accent}; border-color: transparent;
    padding: 2px 6px; }}
QPushButton[role="quiet"]:hover, QPushButton[role="quiet"]:focus {{ border-color: {accent}; }}
QPushButton:disabled {{ color: {muted}; background: transparent; border-color: {border}; }}
QLineEdit {{ background: {page}; border: 1px solid {border}; border-radius: 6px; padding: 4px 6px; }}
QLineEdit:focus {{ border-color: {accent}; }}
QCheckBox::indicator {{ width: 14px; height: 14px; border: 1px solid {muted}; border-radius: 4px;
    background: {page}; }}
QCheckBox::indicator:checked {{ background: {accent}; border-color: {accent}; image: url("{tick}"); }}
QCheckBox::indicator:focus {{ border-color: {text}; }}
QComboBox, QDoubleSpinBox {{ background: {page}; border: 1px solid {border}; border-radius: 6px;
    padding: 4px 8px; }}
QComboBox:focus, QDoubleSpinBox:focus {{ border-color: {accent}; }}
QComboBox:disabled, QDoubleSpinBox:disabled {{ background: transparent; color: {muted}; }}
QComboBox::drop-down {{ border: none; width: 24px; }}
QComboBox::down-arrow {{ image: url("{drop}"); width: 14px; height: 14px; }}
QDoubleSpinBox::up-button, QDoubleSpinBox::down-button {{ width: 0; border: none; }}
QStatusBar QLabel {{ padding: 2px 8px; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="warning"] {{ color: {warning}; }}
QLabel[role="praise"] {{ color: {inserted}; background: {inserted_fill}; border: 1px solid {inserted};
    border-radius: 8px; padding: 8px 16px; font-weight: 600; }}
QLabel[role="wrong"] {{ color: {removed}; font-weight: 600; }}
QLabel[role="right"] {{ color: {inserted}; font-weight: 600; }}
QLabel[role="heading"] {{ font-weight: 600; }}
QFrame[role="card"] {{ background: {page}; border: 1px solid {border}; border-radius: 8px; }}
QFrame[role="lesson"] {{ background: {tint}; border-radius: 6px; }}
QFrame[role="popup"] {{ background: {page}; border: 1px solid {edge}; border-radius: 8px; }}
QFrame[role="choice"] {{ background: {page}; border: 1px solid {border}; border-radius: 8px; }}
QFrame[role="choice"]:hover, QFrame[role="choice"]:focus {{ border-color: {accent}; }}
QListView[role="quiet"], QScrollArea[role="quiet"] {{ background: transparent; border: none; }}
QFrame[role="notice"] {{ background: {tint}; border-bottom: 1px solid {border}; }}
.QFrame[role="warning"] {{ background: {warning_fill}; border-bottom: 1px solid {border}; }}
QFrame[role="panel"] {{ background: {window}; border-left: 1px solid {border}; }}
QTextEdit[role="page"] {{ background: {page}; border: none; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {border}; top: -1px; }}
QTabBar::tab {{ background: transparent; color: {muted}; padding: 9px 14px;
    border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:focus {{ background: {selection}; }}
QSlider:horizontal {{ min-height: 22px; }}
QSlider::groove:horizontal {{ height: 4px; background: {border}; border-radius: 2px; }}
QSlider::sub-page:horizontal {{ background: {accent}; border-radius: 2px; }}
QSlider[mirrored="true"]::sub-page:horizontal {{ background: {border}; }}
QSlider[mirrored="true"]::add-page:horizontal {{ background: {accent}; border-radius: 2px; }}
QSlider::handle:horizontal {{ background: {accent}; border: 2px solid {accent}; width: 14px; margin: -7px 0;
    border-radius: 9px; }}
QSlider[role="quiet"]::handle:horizontal {{ background: {page}; }}
QSlider::handle:horizontal:focus {{ border-color: {text}; }}
QProgressBar {{ background: {border}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {border}; border-radius: 3px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 32px; }}
QScrollBar::handle:horizontal {{ min-width: 32px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QSplitter::handle {{ background: {page}; }}
"""


def current() -> Theme:
    """The theme in use. Widgets get a `PaletteChange` event when it changes."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply(choice: ThemeChoice) -> None:
    """Dress the whole application."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    icons = Path(str(files("redraft_assets") / "icons")).as_posix()
    tick = f"{icons}/tick-{'dark' if theme.dark else 'light'}.svg"
    # A shadow does not show on a dark page.
    edge = theme.muted if theme.dark else theme.border
    style = STYLE.format(**vars(theme), edge=edge, tick=tick, drop=f"{icons}/drop.svg")
    if application.styleSheet() != style:
        if not application.styleSheet():
            application.setStyle("Fusion")
            add_missing_fonts()
            font = application.font()
            font.setPointSizeF(max(font.pointSizeF(), SMALLEST_POINTS))
            application.setFont(font)
        application.setPalette(_palette(theme))
        application.setStyleSheet(style)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.page), QColor(theme.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for colour, roles in (
        (theme.text, inks),
        (theme.page, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.selection, (role.Highlight,)),
        (theme.accent, (role.Link, role.LinkVisited, role.Accent)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    return palette
