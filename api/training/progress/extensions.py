"""The fields that progress adds to the shared serializers."""

from api.profiles.responses import Export

from .responses import PlayerProgress, Study

Export.extend(
    {"progress": PlayerProgress.example, "studies": []},
    progress=PlayerProgress(),
    studies=Study(many=True),
)
