"""The analyzer for Picture Gallery."""

from montecarlo.analysis.games.picture_gallery.model import PictureGalleryModel
from montecarlo.analysis.games.picture_gallery.weights import PictureGalleryWeights
from montecarlo.analysis.parameters import Parameters
from montecarlo.analysis.search.model_analyzer import ModelAnalyzer
from montecarlo.engine.position import Position
from montecarlo.games.building.picture_gallery import PictureGallery


class PictureGalleryAnalyzer(ModelAnalyzer[PictureGallery]):
    def create_model(self, position: Position, weights: Parameters) -> PictureGalleryModel:
        return PictureGalleryModel(self.game, position, PictureGalleryWeights(**weights))
