"""The dialog that starts drills, lessons, puzzles and the exercises of past mistakes."""

from functools import partial
from math import inf

from montecarlo import training
from montecarlo.i18n import (
    format_number,
    format_percentage,
    gettext,
    join_sentences,
    lazy_gettext,
    lazy_pgettext,
    pgettext,
)
from montecarlo.storage.store import Store
from montecarlo.training import LESSONS, DrillKind, Lesson, Theme
from montecarlo.ui.dialogs.statistic_tiles import draw_tiles
from montecarlo.ui.modes.exercise_sequence import (
    DrillStep,
    ExerciseStep,
    LessonStep,
    MistakeStep,
    PuzzleStep,
)
from montecarlo.ui.modes.open_training import open_step
from montecarlo.ui.modes.puzzle_run import PuzzleRunStep
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.training_progress import TrainingProgress
from montecarlo.ui.table import formatting
from montecarlo.ui.toolkit import text_layout, theme, widgets
from montecarlo.ui.toolkit.canvas import CENTER, RIGHT, Canvas
from montecarlo.ui.toolkit.controls import Action, Button, ButtonStyle, Control, ControlRole
from montecarlo.ui.toolkit.dialog import Dialog
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.text_field import TextField
from montecarlo.ui.toolkit.theme import BRASS, BUTTON_HEIGHT, GAP, MUTED

_LESSONS_INTRO = lazy_gettext(
    "Two short drills train your eye. Then each lesson adds one rule. Taking every pair wins three "
    "random deals in ten. Each figure is for a player who follows the rules up to there."
)
_PUZZLES_INTRO = lazy_gettext(
    "Positions from real deals. Your rating follows your first try at each, and chooses the next."
)
_WARM_UP_TIP = lazy_gettext("Five quick questions about where cards land.")
_RUN_TIP = lazy_gettext(
    "Harder and harder puzzles, until you miss three. It does not change your rating."
)
_MISTAKES_INTRO = lazy_gettext(
    "A big mistake in one of your games comes here as a puzzle. Each time that you solve it at the "
    "first try, it stays away longer: a day, three days, a week, and so on."
)


class LearnDialog(Dialog):
    title = lazy_pgettext("title", "Learn")
    size = (660, 690)
    default_focus_key = "start"

    def __init__(
        self, store: Store, progress: Progress, services: Services, mode_stack: ModeStack
    ) -> None:
        super().__init__()
        self._services, self._mode_stack, self._progress = services, mode_stack, progress
        self._training_progress, self._version = TrainingProgress(store), progress.version
        self._page = "lessons" if self._training_progress.find_next_lesson() else "puzzles"
        self._rated_numbers = {entry.number for entry in training.iter_rated_entries()}
        # Translators: The range of the puzzles' numbers, in an empty text field.
        placeholder = gettext("From 1 to {maximum}", maximum=training.count_puzzles())
        self._error_text = ""
        self._number_field = TextField(
            "number",
            pgettext("text field", "Puzzle number"),
            placeholder,
            self._start_numbered_puzzle,
            self._clear_error,
        )

    def draw_content(self, canvas: Canvas, bounds: Box) -> None:
        if self._version != self._progress.version:
            self._version = self._progress.version
            self._training_progress.reload_progress()
        tabs_box, bounds = bounds.split_top(38, 14)
        pages = {
            "lessons": pgettext("tab", "Lessons"),
            "puzzles": pgettext("tab", "Puzzles"),
            "mistakes": gettext("My mistakes"),
        }
        widgets.draw_option_group(
            canvas,
            tabs_box,
            "page",
            pgettext("option group", "Page"),
            pages,
            self._page,
            self._show_page,
            ControlRole.TAB,
        )
        draw_page, make_start_button = {
            "lessons": (self._draw_lessons_page, self._make_lesson_button),
            "puzzles": (self._draw_puzzles_page, self._make_puzzle_button),
            "mistakes": (self._draw_mistakes_page, self._make_mistake_button),
        }[self._page]
        footer, bounds = bounds.split_bottom(46, 12)
        self._page_height = bounds.h
        self.draw_flow(canvas, bounds, draw_page)
        widgets.draw_button(canvas, footer, make_start_button())

    def _show_page(self, page: str) -> None:
        self._page, self.scroll_offset = page, 0

    def _draw_lessons_page(self, canvas: Canvas, bounds: Box) -> Box:
        page_bottom = bounds.y + self._page_height - 1e-6
        bounds = canvas.draw_paragraph(str(_LESSONS_INTRO), bounds, theme.SMALL, MUTED, gap=GAP)
        progress = self._training_progress
        row_count = len(LESSONS) + 1
        rows_box, bounds = bounds.split_top(max(page_bottom - bounds.y, 40 * row_count - 5))
        drill_row, *rows = rows_box.split_rows(row_count, 5)
        for kind, box in zip(DrillKind, drill_row.split_columns(len(DrillKind), 5), strict=True):
            button = Button(kind.key, kind.heading, partial(self._start_drill, kind))
            name = gettext("Drill: {title}.", title=button.label)
            _draw_row(canvas, box, button, name, "", "", is_done=progress.has_finished_drill(kind))
        for number, (lesson, row) in enumerate(zip(LESSONS, rows, strict=True), 1):
            start = partial(self._start_lesson, lesson)
            button = Button(lesson.key, lesson.title, start, tooltip=lesson.gain_text)
            name = gettext("Lesson {number}: {title}.", number=number, title=button.label)
            # Translators: The share of deals won with the rules up to this lesson. Space is tight.
            win_rate = gettext("wins {percentage}", percentage=format_percentage(lesson.win_rate))
            is_done = progress.has_finished(lesson)
            _draw_row(canvas, row, button, name, str(number), win_rate, is_done=is_done)
        return bounds

    def _make_lesson_button(self) -> Button:
        """Lead to the first unfinished lesson, or to the drills until a lesson is begun."""
        progress = self._training_progress
        lesson = progress.find_next_lesson()
        start: Action = partial(self._start_lesson, lesson or LESSONS[0])
        # Translators: "Them" are the lessons.
        label = pgettext("button", "Go through them again")
        if lesson:
            label = pgettext("button", "Start lesson {number}", number=LESSONS.index(lesson) + 1)
        kinds = [kind for kind in DrillKind if not progress.has_finished_drill(kind)]
        if kinds and not any(progress.has_solved(lesson.exercises[0]) for lesson in LESSONS):
            label, start = (
                pgettext("button", "Start with a drill"),
                partial(self._start_drill, kinds[0]),
            )
        return Button("start", label, start, "play", style=ButtonStyle.PRIMARY)

    def _draw_puzzles_page(self, canvas: Canvas, bounds: Box) -> Box:
        attempts = self._training_progress.get_attempted_puzzles()
        solved_numbers = {number for number, attempt in attempts.items() if attempt.solved}
        # Translators: A count out of a total, such as "12 of 300".
        solved_text = gettext(
            "{number} of {total}",
            number=format_number(len(solved_numbers & self._rated_numbers)),
            total=format_number(len(self._rated_numbers)),
        )
        tiles = [
            (pgettext("statistic", "Your rating"), str(self._training_progress.rating)),
            # Translators: The number of puzzles solved.
            (pgettext("statistic", "Solved"), solved_text),
            # Translators: The most puzzles solved in one puzzle run.
            (pgettext("statistic", "Best run"), format_number(self._services.settings.best_run)),
        ]
        bounds = _draw_statistics(canvas, bounds, tiles, str(_PUZZLES_INTRO))
        # Translators: A series of ever harder puzzles, which ends at the third miss.
        run_label = gettext("Puzzle run")
        buttons = (
            Button(
                "warm up",
                pgettext("button", "Warm up"),
                partial(self._start_drill, None),
                "watch",
                str(_WARM_UP_TIP),
            ),
            Button("puzzle run", run_label, self._start_puzzle_run, "statistics", str(_RUN_TIP)),
        )
        caption_box, bounds = bounds.split_top(28)
        # Translators: Above the buttons that limit the puzzles to one topic.
        widgets.draw_caption(canvas, gettext("Keep to one theme"), caption_box)
        grid_box, bounds = bounds.split_top(4 * 38 + 3 * 6, 6)
        cells = (cell for row in grid_box.split_rows(4, 6) for cell in row.split_columns(2, 6))
        for item, cell in zip(Theme, cells, strict=True):
            widgets.draw_button(
                canvas,
                cell,
                Button(f"theme {item}", item.heading, partial(self._start_next_puzzle, item)),
            )
        caption_box, bounds = bounds.split_top(28)
        widgets.draw_caption(canvas, gettext("Or a puzzle by its number"), caption_box)
        row, bounds = bounds.split_top(BUTTON_HEIGHT, 14)
        field_box, error_box = row.split_left(self._number_field.measure_width(canvas, 220), 14)
        self._number_field.draw_field(canvas, field_box)
        text_layout.draw_label(
            canvas,
            error_box.inset(0, -3),
            self._error_text,
            theme.SMALL,
            theme.CORAL,
            accessible=True,
        )
        row, bounds = bounds.split_top(BUTTON_HEIGHT)
        for button, box in zip(buttons, row.split_columns(2, 6), strict=True):
            widgets.draw_button(canvas, box, button)
        return bounds

    def _make_puzzle_button(self) -> Button:
        start = (
            self._start_numbered_puzzle
            if self._number_field.text.strip()
            else partial(self._start_next_puzzle, None)
        )
        label_text = (
            pgettext("button", "Open that puzzle")
            if self._number_field.text.strip()
            else pgettext("button", "Next puzzle")
        )
        return Button("start", label_text, start, "play", style=ButtonStyle.PRIMARY)

    def _draw_mistakes_page(self, canvas: Canvas, bounds: Box) -> Box:
        due_count, corrected_count = (
            len(self._training_progress.get_due_mistakes()),
            self._training_progress.count_corrected_mistakes(),
        )
        return _draw_statistics(
            canvas,
            bounds,
            [
                # Translators: The number of past mistakes that are due for practice.
                (pgettext("statistic", "Due now"), format_number(due_count)),
                # Translators: The number of past mistakes that the player has since solved.
                (pgettext("statistic", "Put right"), format_number(corrected_count)),
            ],
            str(_MISTAKES_INTRO),
        )

    def _make_mistake_button(self) -> Button:
        return Button(
            "start",
            # Translators: The next mistake.
            pgettext("button", "Try the next one"),
            self._start_next_mistake if self._training_progress.get_due_mistakes() else None,
            "play",
            style=ButtonStyle.PRIMARY,
        )

    def _clear_error(self) -> None:
        self._error_text = ""

    def _start_numbered_puzzle(self) -> None:
        try:
            self._start_training(PuzzleStep(training.parse_puzzle_number(self._number_field.text)))
        except ValueError as error:
            self._show_error(formatting.format_sentence(error))

    def _start_next_puzzle(self, puzzle_theme: Theme | None) -> None:
        if puzzle := self._training_progress.choose_next_puzzle(puzzle_theme):
            self._start_training(PuzzleStep(puzzle, puzzle_theme))
        else:
            # Translators: "Those" are the puzzles of the chosen theme.
            self._show_error(gettext("You have tried all of those. Choose one by its number."))

    def _show_error(self, error_text: str) -> None:
        self._error_text, self.scroll_offset = error_text, inf  # It is near the page's end.
        self._services.messages.announce_text(error_text)

    def _start_next_mistake(self) -> None:
        if mistake := self._training_progress.find_next_mistake():
            self._start_training(MistakeStep(mistake))

    def _start_drill(self, kind: DrillKind | None) -> None:
        self._start_training(DrillStep(kind))

    def _start_lesson(self, lesson: Lesson) -> None:
        self._start_training(LessonStep.resume(lesson, self._training_progress))

    def _start_puzzle_run(self) -> None:
        self._start_training(PuzzleRunStep(self._services))

    def _start_training(self, step: ExerciseStep) -> None:
        open_step(step, self._training_progress, self._services, self._mode_stack)


def _draw_row(
    canvas: Canvas, row: Box, button: Button, name: str, number: str, note: str, *, is_done: bool
) -> None:
    """Draw a drill's or lesson's `button` after a check, its `number` or else an eye.

    `name` is the sentence that a screen reader speaks first. `note` goes at the right.
    """
    # Translators: Spoken after the name of a finished lesson or drill.
    label = join_sentences(name, gettext("Done.") * is_done, button.tooltip)
    control = Control(button.key, ControlRole.BUTTON, row, label, button.action, button.tooltip)
    text_color = widgets.draw_control(canvas, control, ButtonStyle.PLAIN)
    status_box, label_box = row.inset(10, 0).split_left(28, 8)
    if is_done:
        canvas.draw_icon("check", status_box.center, 20, BRASS)
    elif number:
        canvas.draw_text(number, status_box, theme.LABEL, MUTED, CENTER, accessible=False)
    else:
        canvas.draw_icon("watch", status_box.center, 20, MUTED)
    note_box, label_box = label_box.split_right(canvas.measure_text_width(note, theme.SMALL), GAP)
    text_layout.draw_label(canvas, label_box, button.label, theme.LABEL, text_color)
    canvas.draw_text(note, note_box, theme.SMALL, MUTED, RIGHT, accessible=False)


def _draw_statistics(canvas: Canvas, bounds: Box, tiles: list[tuple[str, str]], text: str) -> Box:
    """Draw (label, value) `tiles` above `text`, and return the area below."""
    bounds = draw_tiles(canvas, bounds, [(*tile, "") for tile in tiles], len(tiles), 0)
    return canvas.draw_paragraph(text, bounds, theme.SMALL, MUTED, gap=4)
