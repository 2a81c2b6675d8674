"""The field that progress adds to the shared serializers."""

from api.profiles.responses import Export

from .responses import PlayerProgress

Export.extend({"progress": PlayerProgress.example}, progress=PlayerProgress())
