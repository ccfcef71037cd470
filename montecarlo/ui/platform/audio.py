"""Plays sounds on a worker thread, since a device can take seconds to open, fail or close.

SDL is called directly, because pygame's mixer would hold the GIL and block the window.
"""

import atexit
import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

import pygame

from montecarlo.resources import ASSETS
from montecarlo.ui.platform import sdl
from montecarlo.ui.toolkit.native_library import get_loaded_library

# An open device causes frequent wakeups. Closing it also retries one that failed to open.
_IDLE_CLOSE_SECONDS = 20
_MAX_DELAY_SECONDS = 2.0
_EXIT_TIMEOUT_SECONDS = 10
_SDL_INIT_AUDIO, _AUDIO_S16LSB, _ANY_CHANNEL = 0x10, 0x8010, -1
_MIX_MAX_VOLUME = 128


def play_sound(name: str, volume: int) -> None:
    """Queue the sound `name` at `volume` percent. A missing audio device is not an error."""
    if pygame.mixer:
        _get_audio_player().enqueue_sound(name, volume)


class _AudioPlayer:
    """The audio thread. It plays only the newest request, and drops one that is too old."""

    def __init__(self) -> None:
        self._requests: SimpleQueue[tuple[str, int, float] | None] = SimpleQueue()
        self._thread = Thread(target=self._process_requests, name="audio", daemon=True)
        self._thread.start()
        atexit.register(self._stop_thread)  # Runs before pygame's exit handler shuts SDL down.

    def enqueue_sound(self, name: str, volume: int) -> None:
        self._requests.put((name, volume, monotonic()))

    def _stop_thread(self) -> None:
        self._requests.put(None)
        self._thread.join(_EXIT_TIMEOUT_SECONDS)

    def _process_requests(self) -> None:
        while request := self._requests.get():
            with _open_device() as play_now, suppress(Empty):
                while request:
                    name, volume, request_time = request
                    if self._requests.empty() and monotonic() < request_time + _MAX_DELAY_SECONDS:
                        play_now(name, volume)
                    request = self._requests.get(timeout=_IDLE_CLOSE_SECONDS)
                return


_get_audio_player = cache(_AudioPlayer)


@contextmanager
def _open_device() -> Iterator[Callable[[str, int], None]]:
    """Yield a function that plays a sound by name, or does nothing if no device could be opened."""
    mixer = get_loaded_library("SDL2_mixer", pygame.mixer)
    mixer.Mix_LoadWAV_RW.restype = sdl.SDL.SDL_RWFromConstMem.restype = ctypes.c_void_p
    is_open = mixer.Mix_OpenAudio(22050, _AUDIO_S16LSB, 1, 512) == 0
    chunks: dict[str, ctypes.c_void_p] = {}

    def play_now(name: str, volume: int) -> None:
        if not is_open:
            return
        if name not in chunks:
            wav_data = (ASSETS / "sounds" / f"{name}.wav").read_bytes()
            source = ctypes.c_void_p(sdl.SDL.SDL_RWFromConstMem(wav_data, len(wav_data)))
            chunks[name] = ctypes.c_void_p(mixer.Mix_LoadWAV_RW(source, True))
        mixer.Mix_VolumeChunk(chunks[name], _MIX_MAX_VOLUME * volume // 100)
        mixer.Mix_PlayChannelTimed(_ANY_CHANNEL, chunks[name], 0, -1)

    try:
        yield play_now
    finally:
        for chunk in chunks.values():
            mixer.Mix_FreeChunk(chunk)
        mixer.Mix_CloseAudio()
        if sdl.SDL.SDL_WasInit(_SDL_INIT_AUDIO):
            sdl.SDL.SDL_QuitSubSystem(_SDL_INIT_AUDIO)
