"""The sentences of the Windows installer and of the package's description."""

from pathlib import Path

from montecarlo.i18n import lazy_gettext

LICENSE_PATH = Path(__file__).parents[2] / "LICENSE"
DESCRIPTION_PARAGRAPHS = (
    # Translators: Describes the program in the installer and in a software centre.
    lazy_gettext(
        "Play Monte Carlo, Klondike, FreeCell, Spider and dozens of other solitaires, with deals "
        "that can be won and hints that never peek at a hidden card."
    ),
    # Translators: The second paragraph of the description in a software centre.
    lazy_gettext(
        "Review your moves after a game, and improve with lessons and puzzles. Each move is saved "
        "as it is made, and the game uses no network."
    ),
)
# The keys are the names of the language strings in installer.nsi.
INSTALLER_MESSAGES = {
    # Translators: On the Windows installer's first page.
    "InstallNotice": lazy_gettext(
        "The game will be installed for your account only, and added to the Start menu. "
        "Any saved games are kept."
    ),
    # Translators: On the Windows uninstaller's first page.
    "UninstallNotice": lazy_gettext(
        "The game will be removed. Your saved games and results are kept, in case you install it "
        "again."
    ),
    # Translators: The Windows installer shows this above the buttons Retry and Cancel.
    "GameIsOpen": lazy_gettext("The game is open. Close it, and then try again."),
    # Translators: The Windows installer shows this, and exits.
    "UnsupportedWindows": lazy_gettext("The game needs Windows 10 or later."),
}


def read_copyright_line() -> str:
    lines = LICENSE_PATH.read_text("utf-8").splitlines()
    return next(line for line in lines if line.startswith("Copyright"))
