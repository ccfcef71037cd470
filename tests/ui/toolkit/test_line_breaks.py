import pygame
import pytest

from montecarlo.ui.toolkit import rendering
from montecarlo.ui.toolkit.line_breaks import split_at_line_breaks


@pytest.mark.parametrize(
    "expected",
    [
        "ちょっ|と、|待っ|て。",
        "カー|ド|を|「山|札」|へ",
        "あ|と|13枚|で|62%|で|す",
        "を|10♥ 10♠|と|Monte |Carlo|で",
        "从|“牌|堆”|翻……|牌",
        "Gagné\xa0! |«\xa0Oui\xa0» |62\u202f%",
        "日\xa0本 |語",
        "Games |added: 12. |Next: |7H-7C",
    ],
)
def test_break_positions(expected):
    assert "|".join(split_at_line_breaks(expected.replace("|", ""))) == expected


@pytest.mark.parametrize("width", [90, 131, 200])
def test_japanese_lines_fit_and_keep_every_character(cjk_fonts, width):
    pygame.font.init()
    text = "「山札」からカードを3枚めくって、Q♠ Q♥を取りましょう。Ctrl+Zで元に戻せます。"
    lines = rendering.wrap_text(text, width, 16, "Regular")
    assert "".join(lines) == text
    assert all(rendering.measure_text_width(line, 16, "Regular", 0) <= width for line in lines)
    assert not {line[0] for line in lines} & set("。、」ーっょ")
    assert all(any(word in line for line in lines) for word in ("Q♠ Q♥", "Ctrl+Z"))


@pytest.mark.parametrize("separator", ["/", "\\"])
def test_long_path_breaks_after_its_separators(separator):
    pygame.font.init()
    path = separator.join(["", "home", "player", "Documents", "games.montecarlo"])
    lines = rendering.wrap_text(path, 150, 16, "Regular")
    assert "".join(lines) == path
    assert {line[-1] for line in lines[:-1]} == {separator}
