"""Builds the AccessKit node tree of the cards, controls and announcements."""

import accesskit
from accesskit import Action, Node, Role, Toggled

from montecarlo.engine.card_text import spell_out_cards
from montecarlo.i18n import get_language, gettext, join_items, pgettext
from montecarlo.ui.state.mode_stack import ModeStack
from montecarlo.ui.table import formatting
from montecarlo.ui.table.gestures import HitTarget
from montecarlo.ui.toolkit.controls import TABLE, Control, ControlRole, Editor
from montecarlo.ui.toolkit.geometry import Box
from montecarlo.ui.toolkit.rendering import replace_surrogates

_ROLES = {
    ControlRole.TEXT: Role.LABEL,
    ControlRole.BUTTON: Role.BUTTON,
    ControlRole.OPTION: Role.RADIO_BUTTON,
    ControlRole.TAB: Role.TAB,
    ControlRole.FIELD: Role.TEXT_INPUT,
    ControlRole.TABLE: Role.GROUP,
}
_WINDOW_ID, _ANNOUNCEMENT_ID = 0, 1


class AccessibilityTree:
    """The nodes of the current screen. `targets` maps node ids to focusable targets."""

    def __init__(self, mode_stack: ModeStack, focused_key: str, controls: list[Control]) -> None:
        self._table, self._focused_key = mode_stack.mode.table, focused_key
        self._cursor, self._focused_node_id = self._table.get_focused_target(), _WINDOW_ID
        self._nodes: dict[int, Node] = {}
        self.targets: dict[int, Control | HitTarget] = {}
        self._children = list(dict.fromkeys(map(self._add_control, controls)))
        if dialog := mode_stack.dialog:  # A screen reader speaks its title on entry.
            node_id = _make_node_id(f"dialog {type(dialog).__name__}")
            node = self._add_node(
                node_id, Role.DIALOG, str(dialog.title), self._table.layout.window
            )
            node.set_modal()
            node.set_children(self._children)
            self._children = [node_id]

    def build_update(self, title: str, announcement: str) -> accesskit.TreeUpdate:
        window = self._add_node(_WINDOW_ID, Role.WINDOW, title, self._table.layout.window)
        window.set_children([*self._children, _ANNOUNCEMENT_ID])
        live_region = self._add_node(_ANNOUNCEMENT_ID, Role.LABEL, announcement, Box(0, 0, 0, 0))
        live_region.set_live(accesskit.Live.POLITE)
        update = accesskit.TreeUpdate(self._focused_node_id)
        update.tree, update.nodes = accesskit.Tree(_WINDOW_ID), list(self._nodes.items())
        return update

    def _add_control(self, control: Control) -> int:
        """Add the node of `control` and any children, and return its id."""
        node_id = _make_node_id(control.key)
        node = self._add_node(node_id, _ROLES[control.role], control.label, control.box)
        if control.key == self._focused_key:
            self._focused_node_id = node_id
        match control.role:
            case ControlRole.TEXT:
                if control.tooltip:
                    node.set_description(control.tooltip)
                return node_id
            case ControlRole.TABLE:
                node.set_children(
                    [self._add_card(target) for target in self._table.list_focus_targets()]
                )
                return node_id
            case ControlRole.FIELD if control.field:
                self._add_text_run(node, control.field)
            case ControlRole.OPTION:
                node.set_toggled(Toggled.TRUE if control.is_selected else Toggled.FALSE)
            case ControlRole.TAB:
                node.set_selected(control.is_selected)
        if control.action:
            node.set_description(control.tooltip)
            self._register_target(node_id, control)
        else:
            # AccessKit does not report the disabled state to AT-SPI.
            # Translators: Spoken after the name of a disabled button.
            node.set_description(pgettext("spoken state", "unavailable"))
            node.set_disabled()
        return node_id

    def _add_card(self, target: HitTarget) -> int:
        """Add the node of the card or empty slot at `target`, and return its id."""
        table = self._table
        # The id uses the index, since one derived from the card would reveal a hidden card.
        depth = table.position.piles[target.pile].cards.index(target.card) if target.card else 0
        node_id = _make_node_id(f"pile {target.pile} {depth}")
        label = formatting.describe_target(table.legal_moves, target)
        if table.shows_cell_numbers and not table.game.slots[target.pile].is_aside:
            # Translators: Spoken before a card's name. A cell is a numbered place in the grid.
            label = join_items([gettext("cell {number}", number=target.pile + 1), label])
        node = self._add_node(node_id, Role.BUTTON, label, table.get_target_box(target))
        if target.card and target.card == table.selected_card:
            # Translators: Spoken after the name of the selected card or tile.
            node.set_description(pgettext("spoken state", "picked"))
        elif target.card and (marks := table.highlights.describe_card(target.card)):
            node.set_description(marks)
        if self._focused_key == TABLE and target == self._cursor:
            self._focused_node_id = node_id
        self._register_target(node_id, target)
        return node_id

    def _add_text_run(self, node: Node, field: Editor) -> None:
        """Add the text of `field` as a child of `node`, since AT-SPI reads only text runs."""
        node_id = _make_node_id(f"text in {field.key}")
        run = self._add_node(node_id, Role.TEXT_RUN, field.text, field.box)
        run.set_character_lengths(
            [len(character.encode()) for character in replace_surrogates(field.text)]
        )
        selection_ends = (
            accesskit.TextPosition(node_id, offset) for offset in (field.anchor, field.caret)
        )
        node.set_children([node_id])
        node.set_text_selection(accesskit.TextSelection(*selection_ends))

    def _add_node(self, node_id: int, role: Role, text: str, box: Box) -> Node:
        node = self._nodes[node_id] = Node(role)
        if role != Role.TEXT_RUN:  # A text field's offsets refer to its own characters.
            text = spell_out_cards(text)
        if role in (Role.LABEL, Role.TEXT_RUN):
            node.set_value(replace_surrogates(text))
        else:
            node.set_label(replace_surrogates(text))
        node.set_language(get_language().replace("_", "-"))  # A BCP 47 tag.
        scale = self._table.layout.scale
        node.set_bounds(
            accesskit.Rect(*(scale * edge for edge in (box.x, box.y, box.right, box.bottom)))
        )
        return node

    def _register_target(self, node_id: int, target: Control | HitTarget) -> None:
        self._nodes[node_id].add_action(Action.FOCUS)
        self._nodes[node_id].add_action(Action.CLICK)
        self.targets[node_id] = target


def _make_node_id(key: str) -> int:
    """Return an id for `key` that differs from the two reserved ids."""
    return hash(key) % 2**62 + 2
