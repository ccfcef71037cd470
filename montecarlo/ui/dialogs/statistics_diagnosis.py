"""The progress page's panel that names the player's costliest kind of mistake."""

from collections.abc import Callable, Sequence
from functools import partial

from montecarlo.i18n import (
    format_number,
    gettext,
    join_sentences,
    lazy_gettext,
    lazy_pgettext,
    ngettext,
    pgettext,
)
from montecarlo.training import Theme, Trend, Weakness
from montecarlo.ui.toolkit import theme, widgets
from montecarlo.ui.toolkit.canvas import Canvas
from montecarlo.ui.toolkit.controls import Button, ButtonStyle
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.theme import BLACK, MUTED, with_opacity

_MIN_HEIGHT, _PADDING = 122, (14, 10)
_MISTAKE_NAMES = {
    # Translators: This and the next seven name a kind of mistake in Monte Carlo, as a heading.
    Theme.PICTURE: lazy_pgettext("kind of mistake", "Leaving no pair that touches"),
    Theme.DISTANCES: lazy_pgettext("kind of mistake", "Leaving matching cards just out of reach"),
    Theme.LEAVE: lazy_pgettext("kind of mistake", "Taking pairs that were better left"),
    Theme.THREE: lazy_pgettext("kind of mistake", "Choosing the wrong partner for a card"),
    Theme.LAST_PAIR: lazy_pgettext("kind of mistake", "Parting the last two cards of a rank"),
    Theme.INTERLOCK: lazy_pgettext("kind of mistake", "Letting two pairs block each other"),
    Theme.WAIT: lazy_pgettext("kind of mistake", "Taking pairs that could have waited"),
    Theme.ENDGAME: lazy_pgettext("kind of mistake", "Late turns that no simple rule gets right"),
}
_TREND_TEXTS = {
    Trend.UNKNOWN: lazy_gettext("It is too soon to see a trend."),
    # Translators: "It" is avoiding a kind of mistake.
    Trend.BETTER: lazy_gettext("You are getting better at it."),
    Trend.STEADY: lazy_gettext("No clear change yet."),
    # Translators: "It" is a kind of mistake, which costs games.
    Trend.WORSE: lazy_gettext("It costs you more than it did."),
}


def draw_diagnosis(
    canvas: Canvas,
    bounds: Box,
    weaknesses: Sequence[Weakness] | None,
    open_theme: Callable[[Theme], None],
) -> Box:
    """Draw the first two `weaknesses`, and return the area below. None means no reviewed game."""
    draw_content = partial(_draw_content, weaknesses, open_theme)
    height = canvas.measure_flow_height(draw_content, bounds.inset(*_PADDING).w) + 2 * _PADDING[1]
    box, bounds = bounds.split_top(max(height, _MIN_HEIGHT), theme.GAP)
    canvas.draw_box(box, with_opacity(BLACK, 0.22))
    draw_content(canvas, box.inset(*_PADDING))
    return bounds


def _draw_content(
    weaknesses: Sequence[Weakness] | None,
    open_theme: Callable[[Theme], None],
    canvas: Canvas,
    bounds: Box,
) -> Box:
    caption_box, bounds = bounds.split_top(22, 4)
    # Translators: Above the kind of mistake that loses the player most games.
    widgets.draw_caption(canvas, gettext("What costs you most"), caption_box)
    if not weaknesses:
        text = (
            gettext("This will show once one of your games has been reviewed.")
            if weaknesses is None
            else gettext("Nothing stands out: no lesson's rule would have saved your last games.")
        )
        return canvas.draw_paragraph(text, bounds.split_top(20)[1], color=MUTED)
    worst = weaknesses[0]
    button = Button(
        "practice",
        # Translators: Opens the lesson for a kind of mistake. Space is tight: about 13 letters.
        pgettext("button", "Practise it"),
        partial(open_theme, worst.theme),
        "learn",
        gettext("Lesson: {title}", title=worst.theme.heading),
        ButtonStyle.PRIMARY,
    )
    width = max(widgets.measure_button_width(canvas, button), 150)
    button_box, heading_box = bounds.split_right(width, theme.GAP)
    below = canvas.draw_paragraph(
        str(_MISTAKE_NAMES[worst.theme]), heading_box, theme.HEADING, gap=6
    )
    bounds = canvas.draw_paragraph(_describe_cost(worst), below._replace(w=bounds.w), gap=2)
    # Translators: "Those" are the late turns. To picture is to imagine.
    advice = gettext("In those, picture two turns ahead.") * (worst.theme is Theme.ENDGAME)
    notes = join_sentences(advice, *map(_describe_second_weakness, weaknesses[1:2]))
    bounds = canvas.draw_paragraph(notes, bounds, theme.SMALL, MUTED)
    widgets.draw_button(canvas, button_box.move_by(0, -13)._replace(h=theme.BUTTON_HEIGHT), button)
    return bounds


def _describe_cost(weakness: Weakness) -> str:
    if not weakness.is_costly:
        return gettext("You have done this in several games, at little cost so far.")
    # Translators: "That" is the finding of the costliest kind of mistake.
    cost_text = gettext("That rests on one game only.")
    if weakness.game_count > 1:
        # Translators: "It" is a kind of mistake. {cost} is the games lost to it, such as 1.5.
        cost_text = ngettext(
            "It cost you about {cost} of your last {count} game.",
            "It cost you about {cost} of your last {count} games.",
            weakness.game_count,
            cost=format_number(weakness.cost, decimals=1),
        )
    return join_sentences(cost_text, _TREND_TEXTS[weakness.trend])


def _describe_second_weakness(weakness: Weakness) -> str:
    name, cost = _MISTAKE_NAMES[weakness.theme], format_number(weakness.cost, decimals=1)
    if weakness.is_costly:
        # Translators: The second costliest kind of mistake. {cost} always has a decimal: 1.5.
        return gettext("Next: {name} (about {cost} games).", name=name, cost=cost)
    # Translators: {name} is the second costliest kind of mistake.
    return gettext("Next: {name} (little cost so far).", name=name)
