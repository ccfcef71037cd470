import re

from tests.conftest import ROOT


def test_adding_a_game_guide_quotes_current_source():
    guide = (ROOT / "docs" / "development" / "adding-a-game.md").read_text(encoding="utf-8")
    source = (ROOT / "montecarlo/games/matching/accordion.py").read_text(encoding="utf-8")
    quotations = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert quotations
    assert [quotation for quotation in quotations if quotation not in source] == []
