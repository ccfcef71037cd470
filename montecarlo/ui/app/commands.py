"""All commands with their buttons, shortcuts and help text, in the help's order."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from montecarlo.engine.game import Family
from montecarlo.engine.position import DEAL
from montecarlo.engine.slots import Role
from montecarlo.i18n import get_language, gettext, join_sentences, lazy_gettext, pgettext
from montecarlo.storage.store import Store
from montecarlo.ui.app.dialog_opener import DialogOpener
from montecarlo.ui.state.daily_deal import DailyDeal
from montecarlo.ui.state.game_manager import GameManager
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.state.progress import Progress
from montecarlo.ui.state.services import Services
from montecarlo.ui.state.sharing import Sharing
from montecarlo.ui.table.pile_keys import map_keys_to_piles
from montecarlo.ui.toolkit.command_spec import ButtonSpec, CommandSpec
from montecarlo.ui.toolkit.controls import HINT, STOCK, WATCH, Action, Button, ButtonStyle, Command
from montecarlo.ui.toolkit.keys import COMMAND, format_shortcut

_LETTER_KEY_HELP = {
    # Translators: In the help, below the line for the columns' number keys.
    Role.FREE_CELL: lazy_gettext("The same for the free cells"),
    Role.WASTE: lazy_gettext("The same for the waste"),
    Role.RESERVE: lazy_gettext("The same for the reserve"),
}


class Commands:
    """Builds the buttons, shortcuts and key help for the current mode."""

    def __init__(
        self,
        store: Store,
        services: Services,
        game_manager: GameManager,
        mode_stack: ModeStack,
        sharing: Sharing,
        progress_tracker: Progress,
        daily_deal: DailyDeal,
    ) -> None:
        self._services, self._game_manager = services, game_manager
        self._mode_stack, self._sharing = mode_stack, sharing
        self._progress_tracker, self._daily_deal = progress_tracker, daily_deal
        self._dialogs = DialogOpener(
            store, services, game_manager, mode_stack, sharing, progress_tracker, daily_deal
        )
        self._menu_cache: tuple[object, list[Command]] = (None, [])

    def list_buttons(self) -> list[Command]:
        mode = self._mode_stack.mode
        cache_key = mode, get_language(), self._progress_tracker.get_daily_status(mode.table.game)
        if self._menu_cache[0] != cache_key:  # Cached, because this runs after every move.
            self._menu_cache = cache_key, list(_make_buttons(self._iter_menu_commands()))
        dynamic_specs = chain(
            self._iter_stock_commands(), self._iter_hint_commands(), self._iter_undo_commands()
        )
        return [*_make_buttons(dynamic_specs), *self._menu_cache[1]]

    def get_shortcuts(self) -> dict[str, Action]:
        """Return the action of each available chord."""
        return {
            chord: spec.action
            for spec in self._iter_all_commands()
            for chord in spec.keys.replace("Ctrl", COMMAND).split(" or ")
            if spec.action and spec.is_available
        }

    def _iter_all_commands(self) -> Iterator[CommandSpec]:
        # Translators: The four arrow keys.
        arrow_keys = pgettext("key", "Arrows")
        if self._mode_stack.mode.table.game.has_tiles:
            yield _make_help_entry(arrow_keys, gettext("Move between the tiles"))
            yield CommandSpec("Enter", gettext("Pick a tile, or play the hint that is showing"))
            yield CommandSpec("Esc", gettext("Let go of a tile; close a message or a panel"))
        else:
            # Translators: In the help's list of keys, where each description has one line.
            yield _make_help_entry(arrow_keys, gettext("Move between the cards"))
            # Translators: To pick a card is to select it, and to let go of it is to deselect it.
            yield CommandSpec("Enter", gettext("Pick a card, or play the hint that is showing"))
            yield CommandSpec("Esc", gettext("Let go of a card; close a message or a panel"))
        yield from self._iter_stock_commands()
        yield from self._iter_pile_commands()
        yield from self._iter_click_commands()
        yield from self._iter_hint_commands()
        yield from self._iter_undo_commands()
        yield from self._iter_menu_commands()

    def _iter_stock_commands(self) -> Iterator[CommandSpec]:
        """Yield the stock's command, and then those of the game's table features."""
        mode = self._mode_stack.mode
        table, moves = mode.table, mode.table.legal_moves.moves
        label = table.game.get_stock_action_label(table.position)
        feature_specs = list(mode.features.list_commands(is_read_only=mode.is_read_only))
        is_replaced = any(
            spec.button_spec and spec.button_spec.key == STOCK for spec in feature_specs
        )
        icon = "consolidate" if table.game.has_pair_moves and table.card_layout.track else "deal"
        style = (
            ButtonStyle.PRIMARY
            if (table.hinted_move == DEAL or moves == [DEAL]) and not mode.get_prompt_focus_key()
            else ButtonStyle.PLAIN
        )
        is_legal = DEAL in moves and mode.accepts_moves
        button_spec = ButtonSpec(
            STOCK,
            label,
            (0, 0),
            table.game.get_short_stock_action_label(table.position),
            icon,
            style,
            is_legal,
        )
        yield CommandSpec(
            "Space", label, mode.deal_from_stock, None if is_replaced else button_spec, bool(label)
        )
        yield from feature_specs

    def _iter_pile_commands(self) -> Iterator[CommandSpec]:
        mode = self._mode_stack.mode
        game, pile_by_key = mode.table.game, map_keys_to_piles(mode.table.game)
        for key, pile_index in pile_by_key.items():
            yield CommandSpec(key, action=partial(mode.handle_pile_key, pile_index))
        digit_keys, letter_keys = (
            [key for key in pile_by_key if key.isdigit() is is_digit] for is_digit in (True, False)
        )
        is_building_game = game.family is Family.BUILDING
        if digit_keys:
            yield _make_help_entry(
                # Translators: A range of number keys, such as "1 to 7".
                pgettext("key", "{first} to {last}", first=digit_keys[0], last=digit_keys[-1]),
                # Translators: The same key pressed twice sends the card to its most natural place.
                gettext("Pick a column, then another; twice for the obvious place")
                if is_building_game
                else gettext("Play from a column"),
            )
        if letter_keys:
            role = game.slots[pile_by_key[letter_keys[0]]].role
            yield CommandSpec(", ".join(letter_keys), str(_LETTER_KEY_HELP[role]))

    def _iter_click_commands(self) -> Iterator[CommandSpec]:
        game = self._mode_stack.mode.table.game
        is_building_game = game.family is Family.BUILDING
        click, right_click = pgettext("gesture", "Click"), pgettext("gesture", "Right click")
        if is_building_game and self._services.settings.click_mode == "pick":
            yield _make_help_entry(click, gettext("Pick a card, and then where it goes"))
            if game.has_safe_moves:
                # Translators: Home is the card's foundation.
                help_text = gettext("Send a card home")
                yield _make_help_entry(pgettext("gesture", "Double click"), help_text)
        elif is_building_game:
            help_text = gettext("Send a card to the obvious place; drag it to any other")
            yield _make_help_entry(click, help_text)
        if game.has_safe_moves:
            # Translators: A free card is an uncovered one. Home is its foundation.
            help_text = gettext("Show a covered card, or send a free one home")
            yield _make_help_entry(right_click, help_text)
            yield _make_help_entry(
                # Translators: The felt is the table's empty background. Space is tight.
                pgettext("gesture", "Right click on the felt"),
                # Translators: A safe card can go to a foundation, as no other card needs it.
                gettext("Play every safe card"),
            )
        elif not game.has_tiles and any(slot.fan_length for slot in game.slots):
            yield _make_help_entry(right_click, gettext("Show a covered card"))

    def _iter_hint_commands(self) -> Iterator[CommandSpec]:
        hint_controller, game = (
            self._mode_stack.mode.hint_controller,
            self._mode_stack.mode.table.game,
        )
        # Translators: Under a toolbar icon: about 9 letters.
        label = pgettext("button", "Hint")
        button_spec = ButtonSpec(HINT, label, (2, 0), is_enabled=hint_controller.is_available)
        help_text = self._mode_stack.mode.features.hint_help_text
        yield CommandSpec(
            "H",
            help_text,
            hint_controller.request_hint,
            button_spec,
            is_available=not game.is_self_playing,
        )
        if game.is_self_playing:  # Undo, Hint and New game are shown in every game.
            yield CommandSpec("", button_spec=button_spec._replace(is_enabled=False))
        button_spec = ButtonSpec(
            "solve",
            pgettext("button", "Can I still win?"),
            (3, 0),
            # Translators: Short for "Can I still win?", under a toolbar icon: about 11 letters.
            pgettext("toolbar", "Can I win?"),
            is_enabled=hint_controller.is_available,
        )
        yield CommandSpec(
            "C",
            button_spec.label,
            hint_controller.request_solvability,
            button_spec,
            is_available=hint_controller.can_solve,
        )
        yield self._make_autoplay_command()

    def _make_autoplay_command(self) -> CommandSpec:
        mode = self._mode_stack.mode
        hint_controller, short_label, icon = mode.hint_controller, "", "watch"
        is_self_playing = mode.table.game.is_self_playing
        if is_self_playing and hint_controller.is_autoplaying:
            label, icon = pgettext("button", "Pause"), "pause"
        elif is_self_playing:
            # Translators: Starts a game that plays itself. Under a toolbar icon: about 9 letters.
            label, icon = pgettext("button", "Run"), "play"
        elif hint_controller.is_autoplaying:
            # Translators: Stops the coach, so that the player goes on.
            label = pgettext("button", "Take over")
            # Translators: Short for "Take over", under a toolbar icon: about 9 letters.
            short_label = pgettext("toolbar", "Stop")
        else:
            label = pgettext("button", "Watch the coach")
            # Translators: Short for "Watch the coach", under a toolbar icon: about 9 letters.
            short_label = pgettext("toolbar", "Watch")
        button_spec = ButtonSpec(
            WATCH, label, (4, 0), short_label, icon, is_enabled=hint_controller.can_play
        )
        help_text = (
            gettext("Run or pause the game") if is_self_playing else gettext("Watch the coach play")
        )
        return CommandSpec("W", help_text, hint_controller.toggle_autoplay, button_spec)

    def _iter_undo_commands(self) -> Iterator[CommandSpec]:
        mode = self._mode_stack.mode
        allows_undo = mode.table.game.can_undo
        # Translators: Under a toolbar icon: about 9 letters.
        label = pgettext("button", "Undo")
        button_spec = ButtonSpec("undo", label, (1, 0), is_enabled=mode.can_undo)
        # Even in a game without undo, this restores a replaced game.
        yield CommandSpec("Ctrl+Z", label, mode.undo_move, button_spec)
        # Translators: Under a toolbar icon: about 9 letters.
        label = pgettext("button", "Redo")
        button_spec = ButtonSpec("redo", label, (1, 1), is_enabled=mode.table.session.can_redo)
        yield CommandSpec(
            "Ctrl+Y or Ctrl+Shift+Z", label, mode.redo_move, button_spec, is_available=allows_undo
        )

    def _iter_menu_commands(self) -> Iterator[CommandSpec]:
        mode, dialogs = self._mode_stack.mode, self._dialogs
        game = mode.table.game
        # Translators: Short for "New game", under a toolbar icon: about 9 letters.
        short_label = pgettext("toolbar", "New")
        button_spec = ButtonSpec("new", pgettext("button", "New game"), (-6, 0), short_label)
        help_text = gettext("New game, with a choice of variant and deal")
        yield CommandSpec("Ctrl+N", help_text, dialogs.show_new_game_dialog, button_spec)
        start_new_game = partial(self._game_manager.start_new_game, game)
        yield CommandSpec("F2", gettext("New deal at once"), start_new_game)
        # Translators: Short for "Restart", under a toolbar icon: about 9 letters.
        short_label = pgettext("toolbar", "Restart")
        # Translators: Starts the same deal again. Under a toolbar icon: about 9 letters.
        button_spec = ButtonSpec("restart", pgettext("button", "Restart"), (-5, 0), short_label)
        yield CommandSpec("Ctrl+R", button_spec.label, mode.restart_game, button_spec)
        yield CommandSpec("Ctrl+C", action=self._sharing.copy_record)
        yield CommandSpec("Ctrl+V", action=self._sharing.paste_record)
        yield CommandSpec("Ctrl+O", action=dialogs.open_record_file)
        yield CommandSpec(
            "Ctrl+S",
            gettext("Copy, paste, save or open a game"),
            dialogs.show_share_dialog,
            # Translators: Under a toolbar icon: about 9 letters.
            ButtonSpec("share", pgettext("button", "Share"), (-2, 1)),
            keys_in_help=format_shortcut("Ctrl+C, Ctrl+V, Ctrl+S, Ctrl+O"),
        )
        # Translators: Short for "More games", under a toolbar icon: about 9 letters.
        short_label = pgettext("toolbar", "Games")
        button_spec = ButtonSpec("games", pgettext("button", "More games"), (-4, 0), short_label)
        yield CommandSpec("Ctrl+G", button_spec.label, dialogs.show_game_chooser, button_spec)
        button_spec = ButtonSpec(
            "daily",
            # Translators: Opens the daily deal and puzzle. Under a toolbar icon: about 9 letters.
            pgettext("button", "Daily"),
            (-3, 0),
            icon="done" if self._daily_deal.is_won(game) else "calendar",
            tooltip=self._daily_deal.format_status(game),
        )
        help_text = (
            gettext("Today: daily deal and puzzle, due mistakes, puzzle run")
            if game.has_lessons
            else gettext("Today: the daily deal")
        )
        yield CommandSpec("Ctrl+D", help_text, dialogs.show_today_dialog, button_spec)
        yield CommandSpec(
            "Ctrl+L",
            gettext("Learn Monte Carlo: lessons and puzzles"),
            dialogs.show_learn_dialog,
            # Translators: Opens the lessons and puzzles. Under a toolbar icon: about 9 letters.
            ButtonSpec("learn", pgettext("button", "Learn"), (-3, 1)),
            is_available=game.has_lessons,
        )
        # Translators: Short for "Statistics", under a toolbar icon: about 9 letters.
        short_label = pgettext("toolbar", "Stats")
        label = pgettext("button", "Statistics")
        button_spec = ButtonSpec("statistics", label, (-2, 0), short_label)
        yield CommandSpec("Ctrl+T", label, dialogs.show_statistics_dialog, button_spec)
        # Translators: Short for "Settings", under a toolbar icon: about 9 letters.
        short_label = pgettext("toolbar", "Settings")
        button_spec = ButtonSpec("settings", pgettext("button", "Settings"), (-1, 0), short_label)
        yield CommandSpec("Ctrl+,", button_spec.label, dialogs.show_settings_dialog, button_spec)
        help_text = gettext("By touch: a right click, or a button's tip")
        yield _make_help_entry(pgettext("gesture", "Long press"), help_text)
        yield CommandSpec("Tab", gettext("Move between the table and the buttons"))
        # Translators: Under a toolbar icon: about 9 letters.
        button_spec = ButtonSpec("help", pgettext("button", "Help"), (-1, 1))
        yield CommandSpec("F1", button_spec.label, self._show_help_dialog, button_spec)
        yield CommandSpec("F11", gettext("Full screen"))

    def _show_help_dialog(self) -> None:
        specs = (spec for spec in self._iter_all_commands() if spec.help_text and spec.is_available)
        self._dialogs.show_help_dialog(
            [(spec.keys_in_help or format_shortcut(spec.keys), spec.help_text) for spec in specs]
        )


def _make_help_entry(input_label: str, help_text: str) -> CommandSpec:
    """Return a command that only documents an input that is not a chord, such as a gesture."""
    return CommandSpec("", help_text, keys_in_help=input_label)


def _make_buttons(specs: Iterator[CommandSpec]) -> Iterator[Command]:
    for spec in specs:
        if spec.is_available and (button_spec := spec.button_spec):
            action, icon = (
                spec.action if button_spec.is_enabled else None,
                button_spec.icon or button_spec.key,
            )
            tooltip = join_sentences(button_spec.tooltip, format_shortcut(spec.keys))
            button = Button(
                button_spec.key, button_spec.label, action, icon, tooltip, button_spec.style
            )
            yield Command(
                button, button_spec.short_label or button_spec.label, button_spec.grid_position
            )
