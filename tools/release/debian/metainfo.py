"""The AppStream metadata, which software centres display."""

from montecarlo.cli.menu import text as menu_text
from montecarlo.cli.menu.linux import MIME_TYPE, format_localized_elements
from tools.release.text import DESCRIPTION_PARAGRAPHS

# AppStream requires the form of a reversed domain name. The project has no domain.
COMPONENT_ID = "montecarlo.solitaire.game"
_TEMPLATE = """\
<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>{component_id}</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  {names}
  {summaries}
  <description>
    {paragraphs}
  </description>
  <launchable type="desktop-id">montecarlo.desktop</launchable>
  <provides>
    <binary>montecarlo</binary>
    <mediatype>{mime_type}</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
"""


def format_metainfo() -> str:
    return _TEMPLATE.format(
        component_id=COMPONENT_ID,
        names=format_localized_elements("name", menu_text.APPLICATION_NAME),
        summaries=format_localized_elements("summary", menu_text.SUMMARY),
        paragraphs="\n    ".join(
            format_localized_elements("p", paragraph) for paragraph in DESCRIPTION_PARAGRAPHS
        ),
        mime_type=MIME_TYPE,
    )
