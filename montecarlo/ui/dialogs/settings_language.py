"""The page of the settings dialog that lists the languages."""

from functools import partial
from itertools import batched

from montecarlo.i18n import LANGUAGES, pgettext
from montecarlo.storage.settings import SYSTEM_LANGUAGE
from montecarlo.ui.state.language import describe_missing_fonts
from montecarlo.ui.state.services import Services
from montecarlo.ui.toolkit import fonts, theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Control, ControlRole
from montecarlo.ui.toolkit.geometry import Box

_COLUMN_COUNT, _ROW_HEIGHT, _GAP = 3, 40, 6


def draw_language_page(canvas: Canvas, bounds: Box, services: Services) -> None:
    """Draw an option for the system's language and for each other. One with no font is disabled."""
    selector = services.language_selector
    system_name = _get_language_name(selector.system_language)
    # Translators: Follow the computer's language. {language} is that language's own name.
    system_label = pgettext("language", "System: {language}", language=system_name)
    labels = {SYSTEM_LANGUAGE: system_label} | {
        language: _get_language_name(language) for language in LANGUAGES
    }
    choice, bounds = selector.get_choice(services.settings), bounds.split_top(_GAP)[1]
    for row_items in batched(labels.items(), _COLUMN_COUNT, strict=False):
        row, bounds = bounds.split_top(_ROW_HEIGHT, _GAP)
        boxes = row.split_columns(_COLUMN_COUNT, _GAP)
        for (language, label), box in zip(row_items, boxes, strict=False):
            control = Control(
                widgets.make_option_key("language", language),
                ControlRole.OPTION,
                box,
                label,
                partial(_select_language, services, language) if fonts.has_font(language) else None,
                group="language",
                is_selected=language == choice,
            )
            widgets.draw_option(canvas, control, label)
    note = describe_missing_fonts(*LANGUAGES)
    canvas.draw_paragraph(note, bounds.split_top(_GAP)[1], theme.SMALL, theme.MUTED)


def _get_language_name(language: str) -> str:
    """Return the language's name for itself or, if that cannot be drawn, in the current one."""
    if fonts.has_font(language):
        return LANGUAGES[language]
    return pgettext("language", "Japanese") if language == "ja" else pgettext("language", "Chinese")


def _select_language(services: Services, language: str) -> None:
    services.language_selector.override = ""
    services.change_settings(language=language)
