"""The tours of every screen, and the detectors that they use."""

import importlib
import pkgutil

import pytest

import montecarlo.ui
from montecarlo.games import DEFAULT_GAME
from montecarlo.i18n import LANGUAGES, gettext
from montecarlo.ui.app.startup import initialize_pygame
from montecarlo.ui.state.mode import Mode
from montecarlo.ui.table.window_layout import WindowLayout
from montecarlo.ui.toolkit import fonts, text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Button, Command, FocusState, Message
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.views import message_panel, score_panel, toolbar
from tests.conftest import skip_unless_ci
from tests.ui.helpers import list_concrete_classes
from tools.translations.pseudo import PSEUDO_LANGUAGE, pseudolocalize
from tools.translations.screens import ScreenChecker, detectors
from tools.translations.screens.recorder import Kind, Recorder, list_items
from tools.translations.screens.tours import TOURS

BOX = Box(100, 100, 200, 40)
SENTENCE = "The cards slide left and up, and new ones follow from the stock."


def assert_tours_pass(language, names, **options):
    initialize_pygame()
    if not fonts.has_font(language):
        skip_unless_ci(f"no font for {language} is installed")
    checker = ScreenChecker(language, **options)
    problems = checker.check_tours(names)
    assert not problems, "\n".join([f"python -m tools.translations screens {language}", *problems])
    return checker


def test_statistics_fit_in_the_pseudo_language():
    assert_tours_pass(PSEUDO_LANGUAGE, ["statistics"], sizes=[(800, 600)])


@pytest.mark.thorough
def test_tours_visit_every_dialog_and_mode_in_the_pseudo_language():
    for package in ("dialogs", "modes"):
        for module in pkgutil.iter_modules([f"{montecarlo.ui.__path__[0]}/{package}"]):
            importlib.import_module(f"montecarlo.ui.{package}.{module.name}")
    checker = assert_tours_pass(PSEUDO_LANGUAGE, TOURS)
    assert checker.visited_classes == list_concrete_classes(Dialog) | list_concrete_classes(Mode)


@pytest.mark.thorough
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "size", [(800, 600), pytest.param((1920, 1080), marks=pytest.mark.exhaustive)]
)
def test_all_text_fits(language, size):
    assert_tours_pass(language, TOURS, sizes=[size])


def test_pseudo_language_is_about_40_percent_wider():
    initialize_pygame()
    widths = [
        fonts.measure_width(text, 16, "Regular") for text in (SENTENCE, pseudolocalize(SENTENCE))
    ]
    assert 1.38 < widths[1] / widths[0] < 1.5


@pytest.fixture
def canvas():
    initialize_pygame()
    with Recorder():
        yield Canvas(Box(0, 0, 800, 600), 1, theme.FELTS["green"], FocusState())


def find_problems(canvas):
    return {
        problem.description
        for problem in detectors.find_layout_problems(list_items(canvas.sprites))
    }


class ScrollDialog(Dialog):
    title, size = "Title", (400, 300)

    def __init__(self, content_height):
        super().__init__()
        self.content_height = content_height

    def draw_content(self, canvas, bounds):
        with self.open_scroll_area(canvas, bounds, self.content_height) as box:
            canvas.draw_text("Last row", box._replace(y=box.y + 450, h=20))


def draw_clipped_text(canvas):
    with canvas.clip_to(BOX._replace(w=20)):
        canvas.draw_text("Undo", BOX)


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda c: c.draw_text("Undo", BOX), None),
        (lambda c: c.draw_text(SENTENCE, BOX), "is truncated"),
        (lambda c: c.draw_paragraph(SENTENCE, BOX), "is outside its box"),
        (lambda c: c.draw_paragraph("Consolidation", Box(0, 0, 60, 99)), "is broken inside a word"),
        (lambda c: c.draw_text("Undo", BOX.move_by(690, 0)), "is outside its panel or the window"),
        (draw_clipped_text, "is outside its panel or the window"),
        (lambda c: ScrollDialog(500).draw_dialog(c, print), None),
        (lambda c: ScrollDialog(400).draw_dialog(c, print), "is outside its panel or the window"),
        (lambda c: c.draw_text("Undo \U0001d4d0", BOX), "has a character that the font lacks"),
    ],
)
def test_detects_clipped_text(canvas, draw, expected):
    draw(canvas)
    assert find_problems(canvas) == {expected} - {None}


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda c: c.draw_text("Redo", BOX.move_by(20, 0)), "overlaps 'Undo'"),
        (
            lambda c: c.draw_icon("undo", (110, 120), 20, theme.BRASS),
            "overlaps an icon or an image",
        ),
        (lambda c: c.draw_box(BOX.move_by(20, 0)), "crosses the edge of a button or a box"),
        (lambda c: widgets.draw_panel(c, BOX), "is covered by a panel or a button"),
    ],
)
def test_detects_overlapped_text(canvas, draw, expected):
    canvas.draw_text("Undo", BOX)
    draw(canvas)
    assert find_problems(canvas) == {expected}


def test_detects_text_outside_its_panel(canvas):
    widgets.draw_panel(canvas, BOX)
    canvas.draw_text("Undo", BOX.move_by(0, 100))
    assert find_problems(canvas) == {"is outside its panel or the window"}


def check_screen(language, prepare):
    """Return the descriptions of the problems on the table, after `prepare` gets the driver."""
    checker = ScreenChecker(language, sizes=[(800, 600)])
    with checker.open_window() as driver:
        prepare(driver)
        driver.wait_until_idle()
        checker.check_screen(driver, "table")
    return {problem.description for problem in checker.problems}


def test_detects_text_under_a_card(monkeypatch):
    def draw_title(canvas, *_):
        canvas.draw_text("Title", Box.from_center(canvas.window.center, 60, 20))

    monkeypatch.setattr(score_panel, "draw_title", draw_title)
    assert check_screen("en", lambda _: None) == {"overlaps a card"}


@pytest.mark.parametrize(
    "show_text",
    [
        lambda messages: messages.announce_text("Plain"),
        lambda messages: setattr(messages, "notice", Message(body="Plain")),
        lambda messages: setattr(
            messages,
            "notice",
            Message(buttons=(Button("key", gettext("Next"), print, tooltip="Plain"),)),
        ),
    ],
    ids=["spoken", "drawn", "tooltip"],
)
def test_detects_untranslated_text(show_text):
    problems = check_screen(PSEUDO_LANGUAGE, lambda driver: show_text(driver.app.services.messages))
    assert problems == {"is not translated"}


def test_detects_a_dropped_part_of_a_message(monkeypatch):
    draw_in_column = message_panel.draw_in_column
    monkeypatch.setattr(
        message_panel,
        "draw_in_column",
        lambda canvas, box, message, move_diagram: draw_in_column(
            canvas, box, message._replace(body=""), move_diagram
        ),
    )
    message = Message("Title", SENTENCE)
    problems = check_screen("en", lambda driver: driver.app.services.messages.show_notice(message))
    assert problems == {"is missing from its message"}


def test_label_that_cannot_fit_its_button_moves_to_the_tooltip(canvas):
    button = Button("undo", "Rückgängigmachen", print, "undo", "Strg+Z")
    widgets.draw_button(canvas, BOX._replace(w=60), button)
    assert not find_problems(canvas)
    assert canvas.controls[0].tooltip == "Rückgängigmachen: Strg+Z"


@pytest.mark.parametrize(
    "labels",
    [
        ("Отменить", "Подсказка", "Новая"),
        ("Annulla", "Suggerimento", "Nuova"),
        ("Rückgängig", "Hinweis", "Neu"),
    ],
)
def test_primary_buttons_share_their_width_to_show_long_words(canvas, labels):
    layout = WindowLayout(DEFAULT_GAME.slots, (800, 600))
    canvas.scale, canvas.window = layout.scale, layout.window
    commands = [Command(Button(label, label, print, "hint"), label, (0, 0)) for label in labels]
    toolbar.draw_primary_buttons(canvas, commands, layout.primary_buttons)
    assert not find_problems(canvas)
    assert tuple(item.text for item in list_items(canvas.sprites) if item.text) == labels


def list_drawn_items(canvas, kind):
    return [item for item in list_items(canvas.sprites) if item.kind is kind]


@pytest.mark.parametrize(("width", "expected_icon_count"), [(400, 2), (215, 0)])
def test_buttons_in_a_row_all_show_or_all_drop_their_icons(canvas, width, expected_icon_count):
    buttons = [Button(label, label, print, "hint") for label in ("OK", "Watch the coach play")]
    widgets.draw_button_row(canvas, BOX._replace(w=width), buttons)
    assert len(list_drawn_items(canvas, Kind.IMAGE)) == expected_icon_count


@pytest.mark.parametrize(
    ("labels", "expected_icon_count"),
    [
        (("Daily", "Learn", "Settings", "Help"), 4),
        (("Heute", "Ja", "Einstellungen", "Hilfe"), 4),
        (("Сегодня", "Справка", "Статистика", "Поделиться"), 0),
    ],
)
def test_menu_buttons_have_aligned_columns_and_uniform_icons(canvas, labels, expected_icon_count):
    commands = [
        Command(Button(label, label, print, "hint"), label, (index // 2 - 2, index % 2))
        for index, label in enumerate(labels)
    ]
    toolbar.draw_panel(canvas, Box(0, 0, 215, 600), commands, 0)
    assert len({round(item.rect.x) for item in list_drawn_items(canvas, Kind.TEXT)}) == 2
    assert len(list_drawn_items(canvas, Kind.IMAGE)) == expected_icon_count


def test_stacked_label_shrinks_to_keep_its_padding(canvas):
    box = Box(0, 0, canvas.measure_text_width("Statistics", theme.SMALL) + 5, 56)
    widgets.draw_button(canvas, box, Button("key", "", print, "hint"), stacked_label="Statistics")
    [label] = list_drawn_items(canvas, Kind.TEXT)
    assert box.w - label.rect.w >= 9


@pytest.mark.thorough
def test_side_toolbar_labels_fit_one_padded_line_in_every_language(open_window, monkeypatch):
    driver = open_window("game: klondike\ndeal: 1", size=(800, 600))
    spare_widths = {}

    def measure_labels(canvas, bar, commands):
        for label in (command.short_label for command in commands):
            width = text_layout.measure_min_width(canvas, label, theme.SMALL, can_wrap=False)
            spare_widths[label] = bar.w - width

    monkeypatch.setattr(toolbar, "draw_bar", measure_labels)
    for language in LANGUAGES:
        driver.app.services.change_settings(language=language)
        driver.resize_window((800, 600))
    assert "Einstellungen" in spare_widths
    assert not [label for label, width in spare_widths.items() if width < 7]
