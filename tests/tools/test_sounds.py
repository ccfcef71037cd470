"""The committed sounds match the generator's output, and are quiet, click-free and small."""

import math
import wave
from array import array
from pathlib import Path

import pytest

from tools.art.sounds import SOUNDS_DIRECTORY, write_sounds

SOUND_NAMES = ["deal", "lose", "pair", "pick", "place", "refuse", "undo", "win"]


def read_samples(name: str, directory: Path = SOUNDS_DIRECTORY) -> list[int]:
    with wave.open(str(directory / f"{name}.wav")) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 22050)
        return array("h", file.readframes(file.getnframes())).tolist()


def get_peak(signal: list[int]) -> int:
    return max(map(abs, signal))


def test_committed_sounds_match_generator(tmp_path: Path) -> None:
    write_sounds(tmp_path)
    for directory in SOUNDS_DIRECTORY, tmp_path:
        assert sorted(path.stem for path in directory.glob("*.wav")) == SOUND_NAMES
    for name in SOUND_NAMES:
        # Math libraries differ in the last digit, which can change a sample's rounding.
        pairs = zip(read_samples(name), read_samples(name, tmp_path), strict=True)
        assert get_peak([old - new for old, new in pairs]) <= 1, "run python -m tools.art.sounds"


@pytest.mark.parametrize("name", SOUND_NAMES)
def test_sound_peak_is_quiet_but_audible(name: str) -> None:
    assert -24 < 20 * math.log10(get_peak(read_samples(name)) / 2**15) <= -12


@pytest.mark.parametrize("name", SOUND_NAMES)
def test_a_sound_starts_and_ends_without_a_click(name: str) -> None:
    signal = read_samples(name)
    assert signal[0] == signal[-1] == 0
    assert get_peak(signal[:5] + signal[-50:]) < get_peak(signal) / 100


def test_sounds_total_under_250_kb() -> None:
    assert sum((SOUNDS_DIRECTORY / f"{name}.wav").stat().st_size for name in SOUND_NAMES) < 250_000
