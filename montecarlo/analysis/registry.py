"""Maps each game except Monte Carlo to its package in `games`, which is imported on demand."""

from importlib import import_module
from pathlib import Path

from montecarlo.analysis.analyzer import Analyzer
from montecarlo.analysis.parameters import Parameters, list_parameter_files, read_parameters
from montecarlo.engine.game import Game

# (package, analyzer class) by game id, without the variant.
_ANALYZERS = {
    "accordion": ("accordion", "AccordionAnalyzer"),
    "auld-lang-syne": ("building", "BuildingAnalyzer"),
    "carlton": ("building", "BuildingAnalyzer"),
    "christmas-trees": ("golf", "GolfAnalyzer"),
    "couples": ("pairs", "PairsAnalyzer"),
    "crossroads": ("crossroads", "CrossroadsAnalyzer"),
    "four-bases": ("four_bases", "FourBasesAnalyzer"),
    "fours": ("building", "BuildingAnalyzer"),
    "freecell": ("freecell", "FreeCellAnalyzer"),
    "golf": ("golf", "GolfAnalyzer"),
    "handkerchief": ("pairs", "PairsAnalyzer"),
    "interregnum": ("building", "BuildingAnalyzer"),
    "joker": ("generic", "GenericAnalyzer"),
    "kings": ("building", "BuildingAnalyzer"),
    "klondike": ("klondike", "KlondikeAnalyzer"),
    "mahjong": ("mahjong", "MahjongAnalyzer"),
    "memory": ("memory", "MemoryAnalyzer"),
    "old-friend": ("pyramid", "PyramidAnalyzer"),
    "paganini": ("paganini", "PaganiniAnalyzer"),
    "picture-gallery": ("picture_gallery", "PictureGalleryAnalyzer"),
    "pyramid": ("pyramid", "PyramidAnalyzer"),
    "secret": ("secret", "SecretAnalyzer"),
    "six-by-six": ("building", "BuildingAnalyzer"),
    "spider": ("spider", "SpiderAnalyzer"),
    "street": ("building", "BuildingAnalyzer"),
    "streets": ("building", "BuildingAnalyzer"),
    "tripeaks": ("golf", "GolfAnalyzer"),
    "troika": ("troika", "TroikaAnalyzer"),
    "well": ("building", "BuildingAnalyzer"),
}
_SELF_PLAYING = "self_playing", "SelfPlayingAnalyzer"


def create_analyzer(game: Game, parameters: Parameters | None = None) -> Analyzer:
    """Return a new analyzer for `game`, with `parameters` or else the stored ones."""
    package, class_name = _get_entry(game)
    analyzer_class = getattr(import_module(f"montecarlo.analysis.games.{package}"), class_name)
    if parameters is None:
        parameters = load_parameters(game)
    analyzer: Analyzer = analyzer_class(game, parameters)
    return analyzer


def load_parameters(game: Game) -> Parameters:
    return read_parameters(get_parameter_files(game))


def get_parameter_files(game: Game) -> list[Path]:
    """Return the files that hold the parameters of `game`. A self-playing game has none."""
    if game.is_self_playing:
        return []
    package, _ = _get_entry(game)
    return list_parameter_files(Path(__file__).parent / "games" / package, game.id)


def _get_entry(game: Game) -> tuple[str, str]:
    if game.is_self_playing:
        return _SELF_PLAYING
    if (name := game.id.partition("/")[0]) not in _ANALYZERS:
        raise LookupError(f"{name} has no analyzer in {__name__}")
    return _ANALYZERS[name]
