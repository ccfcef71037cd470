"""`montecarlo replay`: prints the position that each record reaches."""

from argparse import ArgumentParser, Namespace

from montecarlo.cli.diagram import format_diagram, list_card_codes
from montecarlo.cli.inputs import EXIT_BAD_INPUT, load_record_file, print_error
from montecarlo.cli.output import format_heading, format_json_line
from montecarlo.engine.notation import RecordError
from montecarlo.engine.session import Session


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record; - is standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object per game")


def run_command(options: Namespace) -> int:
    status = 0
    for name in options.files:
        try:
            session = load_record_file(name)
        except RecordError as error:
            print_error(error)
            status = EXIT_BAD_INPUT
            continue
        if options.json:
            piles = [list_card_codes(pile) for pile in session.position.piles]
            scores = {"score": session.score}
            if (points := session.points) is not None:
                scores["points"] = points
            print(format_json_line(session, outcome=session.outcome, **scores, piles=piles))
        else:
            print(_format_session(session))
    return status


def _format_session(session: Session) -> str:
    move_count_text = f"{session.cursor} move{'s' * (session.cursor != 1)}"
    rows = format_diagram(session.game, session.position)
    return "\n".join(
        [f"{format_heading(session)}: {session.outcome} after {move_count_text}", *rows, ""]
    )
