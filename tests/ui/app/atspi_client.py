"""A minimal screen reader for tests. It runs on the system's Python, which has pyatspi.

Each input line is a JSON list of a `Client` method name and its arguments. Each result is
printed as one line of JSON.
"""

import json
import sys


class AtspiClient:
    """The methods that a test can call."""

    def __init__(self):
        self.events = []
        pyatspi.Registry.registerEventListener(
            self._record_event, "object:announcement", "object:state-changed:focused"
        )

    def set_enabled(self, is_enabled):
        """Set the accessibility status, as a desktop does when its screen reader is toggled."""
        bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        for name in ("IsEnabled", "ScreenReaderEnabled"):
            arguments = GLib.Variant(
                "(ssv)", ("org.a11y.Status", name, GLib.Variant("b", is_enabled))
            )
            method = ("org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties", "Set")
            bus.call_sync(*method, arguments, None, Gio.DBusCallFlags.NONE, -1)

    def list_nodes(self):
        try:
            return [
                self._describe_node(node)
                for node in self._walk_tree(pyatspi.Registry.getDesktop(0))
            ]
        except (GLib.Error, IndexError) as error:  # The tree changed while it was being read.
            print(error, file=sys.stderr)
            return []

    def list_events(self, kind):
        return [text for event_kind, text in self.events if event_kind == kind]

    def click_node(self, name):
        return self._find_node(name).queryAction().doAction(0)

    def focus_node(self, name):
        return self._find_node(name).queryComponent().grabFocus()

    def _record_event(self, event):
        if event.type == "object:announcement":
            self.events.append(("announcement", event.any_data))
        elif event.detail1:
            self.events.append(("focus", event.source.name))

    def _walk_tree(self, parent):
        parent.clearCache()
        for node in filter(None, parent):
            yield node
            yield from self._walk_tree(node)

    def _find_node(self, name):
        nodes = self._walk_tree(pyatspi.Registry.getDesktop(0))
        return next(
            node for node in nodes if node.getRoleName() != "label" and node.name.startswith(name)
        )

    def _describe_node(self, node):
        interfaces = pyatspi.listInterfaces(node)
        return {
            "name": node.name,
            "role": node.getRoleName(),
            "parent": node.parent.name if node.parent else "",
            "description": node.description,
            "states": [pyatspi.stateToString(state) for state in node.getState().getStates()],
            "text": node.queryText().getText(0, -1) if "Text" in interfaces else "",
            "clickable": "Action" in interfaces,
            "box": "Component" in interfaces
            and list(node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)),
        }


if __name__ == "__main__":
    import pyatspi
    from gi.repository import Gio, GLib

    client = AtspiClient()
    for line in sys.stdin:
        while GLib.MainContext.default().iteration(False):
            pass
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(client, method)(*arguments)), flush=True)
