import sys

import pygame
import pytest

from montecarlo.ui.platform.system_language import get_system_language, match_language


@pytest.fixture
def set_environment(monkeypatch):
    def set_variables(platform, variables):
        monkeypatch.setattr(sys, "platform", platform)
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_variables


@pytest.mark.parametrize(
    ("locales", "expected"),
    [
        ("de_AT.UTF-8@euro", "de"),
        ("pt_PT", "pt_BR"),
        ("zh_SG", "zh_CN"),
        ("zh-Hans-HK", "zh_CN"),
        ("zh", "zh_CN"),
        ("zh_TW zh", "en"),
        ("zh_Hant ja", "ja"),
        ("en_GB fr", "en"),
        ("sv uk ru", "uk"),
        ("C.UTF-8", "en"),
        ("", "en"),
    ],
)
def test_first_locale_with_a_catalog_is_matched(locales, expected):
    assert match_language(locales.split()) == expected


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANGUAGE": "sv:fr", "LC_ALL": "ru_RU.UTF-8", "LANG": "es_ES"}, "fr"),
        ({"LC_ALL": "ru_RU.UTF-8", "LC_MESSAGES": "it_IT", "LANG": "es_ES"}, "ru"),
        ({"LC_MESSAGES": "it_IT", "LANG": "es_ES"}, "it"),
        ({"LANG": "es_ES"}, "es"),
        ({"LANGUAGE": "fr", "LC_ALL": "C", "LANG": "fr_FR"}, "en"),
        ({}, "en"),
    ],
)
def test_linux_variables_have_the_precedence_of_gettext(set_environment, variables, expected):
    set_environment("linux", variables)
    assert get_system_language() == expected


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_other_systems_use_their_own_list_before_lang(set_environment, monkeypatch, platform):
    set_environment(platform, {"LANG": "en_US.UTF-8"})
    locales = [{"language": "sv", "country": None}, {"language": "zh", "country": "Hans_CN"}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)
    assert get_system_language() == "zh_CN"
