"""Synthesize the game's sounds into assets/sounds/; see docs/development/deck.md."""

import math
import random
import struct
import wave
from pathlib import Path

SOUNDS_DIRECTORY = Path(__file__).parents[2] / "assets" / "sounds"
SAMPLE_RATE = 22050
FULL_SCALE = 32767
FADE_IN_SECONDS, FADE_OUT_SECONDS = 0.003, 0.025

# Frequencies in Hz, all in C major so that overlapping sounds are consonant.
E4, G4, C5, E5, G5, C6 = (440 * 2 ** (semitones / 12) for semitones in (-5, -2, 3, 7, 10, 15))

type Signal = list[float]


def _get_sample_times(seconds: float) -> list[float]:
    return [index / SAMPLE_RATE for index in range(round(seconds * SAMPLE_RATE))]


def _compute_fade_gain(fraction: float) -> float:
    """Return a sine-squared ramp from 0 to 1, constant once `fraction` reaches 1."""
    return math.sin(min(fraction, 1) * math.pi / 2) ** 2


def _fade_and_normalize(signal: Signal, peak: float) -> Signal:
    """Fade `signal` in and out to prevent clicks, and scale it to the amplitude `peak`."""
    faded = [
        value
        * _compute_fade_gain(index / SAMPLE_RATE / FADE_IN_SECONDS)
        * _compute_fade_gain((len(signal) - 1 - index) / SAMPLE_RATE / FADE_OUT_SECONDS)
        for index, value in enumerate(signal)
    ]
    gain = peak / max(map(abs, faded))
    return [value * gain for value in faded]


def _mix_voices(*voices: tuple[float, float, Signal]) -> Signal:
    """Sum `voices`, each a tuple (start in seconds, peak amplitude, signal)."""
    mixed = [0.0] * max(round(start * SAMPLE_RATE) + len(signal) for start, _, signal in voices)
    for start, peak, signal in voices:
        for index, value in enumerate(
            _fade_and_normalize(signal, peak), round(start * SAMPLE_RATE)
        ):
            mixed[index] += value
    return mixed


def _synthesize_rustle(
    seconds: float, start_frequency: float, end_frequency: float, peak_fraction: float
) -> Signal:
    """Return swept band-pass noise (paper on felt), loudest at `peak_fraction` of its length."""
    noise = random.Random(round(start_frequency))
    low = band = smoothed = 0.0
    signal = []
    for time in _get_sample_times(seconds):
        fraction = time / seconds
        frequency = start_frequency * (end_frequency / start_frequency) ** fraction
        # A state-variable filter selects the band, and a low-pass filter removes the hiss.
        coefficient = 2 * math.sin(math.pi * frequency / SAMPLE_RATE)
        low += coefficient * band
        band += coefficient * (noise.random() - 0.5 - low - band)
        smoothed += (band - smoothed) * coefficient / 2
        signal.append(
            smoothed
            * _compute_fade_gain(fraction / peak_fraction)
            * min(1, (1 - fraction) / (1 - peak_fraction)) ** 2
        )
    return signal


def _synthesize_struck_note(
    frequency: float, seconds: float, partials: dict[float, float]
) -> Signal:
    """Return a decaying note. `partials` maps frequency ratios to amplitudes.

    Higher partials decay faster, as in wood.
    """
    return [
        sum(
            amplitude
            * math.sin(math.tau * frequency * ratio * time)
            * math.exp(-5.5 * math.sqrt(ratio) * time / seconds)
            for ratio, amplitude in partials.items()
        )
        for time in _get_sample_times(seconds)
    ]


def _synthesize_chime(frequency: float, seconds: float) -> Signal:
    return _synthesize_struck_note(frequency, seconds, {1: 1, 2: 0.22, 3: 0.05, 4: 0.06})


def _synthesize_tap(frequency: float, seconds: float) -> Signal:
    # The overtones keep it audible on small speakers, which cannot reproduce the fundamental.
    return _synthesize_struck_note(frequency, seconds, {1: 1, 2.3: 0.5, 3.9: 0.15})


def _synthesize_card_landing(frequency: float) -> Signal:
    return _mix_voices(
        (0, 1, _synthesize_rustle(0.06, frequency, frequency / 2, 0.08)),
        (0.002, 0.6, _synthesize_tap(frequency / 9, 0.08)),
    )


def _synthesize_deal() -> Signal:
    landings = (
        (0.29 + 0.06 * card_index, 1 - 0.08 * card_index, _synthesize_card_landing(frequency))
        for card_index, frequency in enumerate([1900, 1700, 2000, 1750, 1600])
    )
    return _mix_voices((0, 0.6, _synthesize_rustle(0.32, 900, 1700, 0.5)), *landings)


def _synthesize_win() -> Signal:
    arpeggio = (
        (0.11 * beat, 0.8, _synthesize_chime(frequency, 1.1))
        for beat, frequency in enumerate([G4, C5, E5, G5])
    )
    return _mix_voices(
        *arpeggio,
        (0.48, 0.8, _synthesize_chime(C6, 1.3)),
        (0.48, 0.6, _synthesize_chime(C5 / 2, 1.3)),
    )


def synthesize_sounds() -> dict[str, list[int]]:
    """Return the 16-bit samples of each sound by name. Frequent sounds have the lowest peaks."""
    peaks_and_signals = {
        "pick": (-22, _synthesize_rustle(0.08, 1300, 2500, 0.3)),
        "place": (-17, _synthesize_card_landing(1650)),
        "pair": (
            -16,
            _mix_voices(
                (0, 0.8, _synthesize_chime(G5, 0.4)), (0.085, 1, _synthesize_chime(C6, 0.5))
            ),
        ),
        "deal": (-17, _synthesize_deal()),
        "undo": (
            -20,
            _mix_voices(
                (0, 1, _synthesize_rustle(0.16, 2100, 800, 0.6)),
                (0.11, 0.5, _synthesize_tap(G4, 0.09)),
            ),
        ),
        "refuse": (-16, _synthesize_tap(E4 / 2, 0.16)),
        "win": (-12.5, _synthesize_win()),
        "lose": (
            -18,
            _mix_voices(
                (0, 1, _synthesize_chime(G4, 0.7)), (0.26, 0.85, _synthesize_chime(E4, 0.9))
            ),
        ),
    }
    return {
        name: [
            round(value)
            for value in _fade_and_normalize(signal, FULL_SCALE * 10 ** (peak_dbfs / 20))
        ]
        for name, (peak_dbfs, signal) in peaks_and_signals.items()
    }


def write_sounds(output_directory: Path) -> None:
    output_directory.mkdir(parents=True, exist_ok=True)
    for name, samples in synthesize_sounds().items():
        with wave.open(str(output_directory / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(SAMPLE_RATE)
            file.writeframes(struct.pack(f"{len(samples)}h", *samples))


if __name__ == "__main__":
    write_sounds(SOUNDS_DIRECTORY)
