"""What the player is told about an export or an import."""

from pathlib import Path

from montecarlo.i18n import format_number, gettext, join_sentences
from montecarlo.storage import files, integrity
from montecarlo.storage.transfer.export_file import MAX_MEGABYTES, Refusal, RefusedFileError
from montecarlo.storage.transfer.merge import MergeSummary
from montecarlo.ui.table.formatting import format_sentence


def describe_export(path: Path) -> str:
    return gettext("Your games, progress and settings are in this file: {path}", path=path)


def describe_import(summary: MergeSummary) -> str:
    """Return what was added, and then any conflicts."""
    plays, results = summary.plays, summary.results
    sentences = []
    if count := results.added_count:
        sentences.append(gettext("Finished games added: {number}.", number=format_number(count)))
    if count := plays.imported_count:
        sentences.append(
            gettext("Games in progress added or updated: {number}.", number=format_number(count))
        )
    if count := summary.exercise_count:
        sentences.append(
            gettext("Exercises added or updated: {number}.", number=format_number(count))
        )
    if summary.has_changed_settings:
        sentences.append(gettext("Your settings and the file's were combined."))
    if not sentences:
        sentences.append(gettext("No games were added."))
        if count := results.known_count:
            number = format_number(count)
            sentences.append(gettext("Finished games already here: {number}.", number=number))
    if count := results.conflict_count:
        sentences.append(
            gettext(
                "Games continued on both computers, counted once: {number}.",
                number=format_number(count),
            )
        )
    if count := plays.skipped_count:
        sentences.append(
            # Translators: Those in the file would have replaced games in progress on this computer.
            gettext(
                "Games in progress left out, to keep yours: {number}.",
                number=format_number(count),
            )
        )
    return join_sentences(*sentences)


def describe_no_change(cause: str) -> str:
    return join_sentences(cause, gettext("Nothing has been changed."))


def describe_failure(error: Exception, opened_path: Path | None = None) -> str:
    """Return the cause of `error` as a sentence. `opened_path` is the file being read, if any."""
    if isinstance(error, RefusedFileError):
        return _describe_refusal(error.refusal)
    if opened_path and isinstance(error, OSError):
        return format_sentence(files.describe_open_error(opened_path, error))
    return format_sentence(integrity.describe_error(error))


def _describe_refusal(refusal: Refusal) -> str:
    match refusal:
        case Refusal.EMPTY:
            return gettext("The file is empty.")
        case Refusal.FOREIGN:
            return gettext("This is not a file of games exported from Monte Carlo.")
        case Refusal.CORRUPT:
            return gettext("The file is damaged or incomplete.")
        case Refusal.NEWER:
            return gettext("The file comes from a newer Monte Carlo. Upgrade to import it.")
        case Refusal.TOO_LARGE:
            return gettext("There is more data than the limit of {size} MB.", size=MAX_MEGABYTES)
        case Refusal.IN_DATA_DIRECTORY:
            return gettext("The game keeps its own files in that folder. Choose another.")
