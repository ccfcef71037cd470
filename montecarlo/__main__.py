"""Entry point of the `montecarlo` command: run a subcommand, or open the window."""

import gc
import sys


def main() -> int:
    if sys.stdin is sys.stdout is sys.stderr is None:  # As after a double-click on Windows.
        from montecarlo.ui.platform.error_reporting import run_without_console

        return run_without_console(_dispatch_arguments)
    return _dispatch_arguments()


def _dispatch_arguments() -> int:
    """Run the subcommand in `sys.argv`, or else launch the window. Return the exit status."""
    arguments = sys.argv[1:]
    launch_target, language = None, ""
    if arguments:  # A launch without arguments skips the CLI's imports.
        from montecarlo import cli

        if arguments[0] in cli.COMMANDS:
            return cli.run_subcommand(arguments)
        launch_target, language = cli.parse_launch_arguments(arguments)

    gc.disable()  # Startup creates little cyclic garbage. The window re-enables collection.
    from montecarlo.ui.app.launch import launch_application

    return launch_application(launch_target, language)


if __name__ == "__main__":
    sys.exit(main())
