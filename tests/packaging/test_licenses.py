"""The license texts that a bundle collects."""

from tools.release.bundle import licenses


def test_egg_info_that_lists_an_uninstalled_license_is_reported(tmp_path, monkeypatch):
    site_packages, output_directory = tmp_path / "site-packages", tmp_path / "licences"
    for name in ("legacy", "pyinstaller"):
        (metadata := site_packages / f"{name}-1.0.egg-info").mkdir(parents=True)
        (metadata / "PKG-INFO").write_text(f"Name: {name}\nVersion: 1.0\n")
        (metadata / "SOURCES.txt").write_text(f"LICENSE\n{name}.py\n")
    (module := site_packages / "legacy.py").touch()
    monkeypatch.syspath_prepend(site_packages)
    licenses.collect_licenses([module], output_directory)
    assert f"legacy-1.0{licenses.MISSING_MARKER}" in (output_directory / "README.txt").read_text()
