"""Assigning the lines of a layout to the tableau and the other piles of one game."""

from itertools import pairwise
from typing import NamedTuple

from montecarlo.engine.notation import RecordError
from montecarlo.engine.slots import Role
from montecarlo.i18n import LazyText, lazy_gettext
from montecarlo.records.layouts.forms import LABELS, PASS_LABEL, Form
from montecarlo.records.layouts.scanner import HEADING, PASS, TABLEAU, LayoutLine

_ABSENT_PILE_CAUSES: dict[str, LazyText] = {
    Role.FREE_CELL: lazy_gettext("{game} has no free cell"),
    Role.FOUNDATION: lazy_gettext("{game} has no foundation"),
    Role.WASTE: lazy_gettext("{game} has no waste"),
    Role.STOCK: lazy_gettext("{game} has no stock"),
    Role.DISCARDS: lazy_gettext("{game} has no discards"),
}


class Sections(NamedTuple):
    tableau: list[LayoutLine]
    piles: dict[str, LayoutLine]  # By `Role`, or `PASS`.


def split_sections(lines: list[LayoutLine], form: Form) -> Sections:
    """Raise `RecordError` if a label is repeated, or names a pile that the game lacks."""
    groups = [[LayoutLine(lines[0].number, HEADING, [])]]  # A label, then its unlabelled lines.
    for line in lines:
        if line.label:
            groups.append([line._replace(label=_resolve_label(line, form))])
        else:
            groups[-1].append(line)
    tableau = _take_tableau(groups, form)
    line_count = len(form.tableau_lines)
    extra_lines = [line for line in tableau[line_count:] if line.cards or line.label]
    piles: dict[str, LayoutLine] = {}
    needs_stock = Role.STOCK in form.roles and all(line.label != Role.STOCK for line in lines)
    for head, *below in groups:
        if head.label == PASS:
            extra_lines += (line for line in below if line.cards)
            below.clear()
        if head.label in (HEADING, TABLEAU):
            extra_lines += below
            continue
        if head.label in piles:
            key = PASS_LABEL if head.label == PASS else LABELS[Role(head.label)]
            raise RecordError(lazy_gettext("'{key}' is given twice", key=key), head.number)
        own_count = len(below) if extra_lines or not needs_stock else int(not head.entries)
        piles[head.label] = _join_lines([head, *below[:own_count]])
        extra_lines += below[own_count:]
    if extra_lines and not form.is_building and Role.FOUNDATION in {*form.roles} - piles.keys():
        first = extra_lines[0]
        entries = [entry for entry in first.entries if entry.card]
        # In a new deal, the foundation's card may share the stock's line.
        is_new_deal = needs_stock and sum(len(line.cards) for line in lines) == len(form.game.deck)
        if len(entries) == 1 or is_new_deal:
            piles[Role.FOUNDATION] = first._replace(entries=entries[:1])
            extra_lines[:1] = [first._replace(entries=entries[1:])] * (len(entries) > 1)
    lengths = [len(line.cards) for line in extra_lines]
    is_wrapped_text = all(0 < length <= 2 * above for above, length in pairwise(lengths))
    if needs_stock and lengths and lengths[0] and is_wrapped_text:
        piles[Role.STOCK], extra_lines = _join_lines(extra_lines), []
    return Sections(tableau[:line_count] + extra_lines, piles)


def _resolve_label(line: LayoutLine, form: Form) -> str:
    if line.label in (*form.roles, HEADING, TABLEAU, PASS):
        return line.label
    if line.label in (Role.WASTE, Role.DISCARDS):  # Other programs' names for these piles.
        for role in (Role.WASTE, Role.FOUNDATION):
            if role in form.roles and (role is Role.WASTE or not form.is_building):
                return role
    raise RecordError(_ABSENT_PILE_CAUSES[line.label].format(game=form.game.name), line.number)


def _take_tableau(groups: list[list[LayoutLine]], form: Form) -> list[LayoutLine]:
    """Remove the tableau's lines from `groups`, and return them with any unlabelled stock."""
    tableau = []
    for group in groups:
        if group[0].label == TABLEAU and group is not groups[-1]:
            tableau.append(_join_lines(group))
            del group[1:]
        elif group[0].label == TABLEAU:
            tableau += group
            del group[1:]
    if tableau:
        return tableau
    group = max(
        groups, key=lambda group: (group[0].label == HEADING and len(group) > 1, len(group))
    )
    # A stock above the tableau may be wrapped.
    start = max(1, len(group) - len(form.tableau_lines)) if group[0].label == Role.STOCK else 1
    tableau = group[start:]
    del group[start:]
    return tableau


def _join_lines(lines: list[LayoutLine]) -> LayoutLine:
    return lines[0]._replace(entries=[entry for line in lines for entry in line.entries])
