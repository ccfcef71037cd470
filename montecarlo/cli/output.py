"""Output formatting that the subcommands share."""

import json

from montecarlo.engine.session import Session


def format_json_line(session: Session, **fields: object) -> str:
    number = session.deal.number
    return json.dumps({"game": session.game.id, "deal": str(number) if number else None, **fields})


def format_heading(session: Session) -> str:
    number = session.deal.number
    return f"{session.game.id}, {f'deal {number}' if number else 'given cards'}"


def compute_wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Return the 95% Wilson interval of `count` / `total`, which is valid near 0% and 100% too."""
    z = 1.96
    center = (count + z**2 / 2) / (total + z**2)
    margin = z * (count * (total - count) / total + z**2 / 4) ** 0.5 / (total + z**2)
    return max(0, center - margin), min(1, center + margin)


def format_rate(count: int, total: int) -> str:
    low, high = compute_wilson_interval(count, total)
    return f"{count} of {total}, {count / total:.1%} (95% interval {low:.1%} to {high:.1%})"
