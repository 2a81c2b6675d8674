"""The fields that seasons add to the shared serializers."""

from api.modes.series.responses import Series
from api.profiles.responses import Export, SeriesName

from .responses import SeriesNight

Series.extend(night=SeriesNight(required=False, help_text="Only if it is a night of a season."))
Export.extend({"hosted_seasons": []}, hosted_seasons=SeriesName(many=True))
