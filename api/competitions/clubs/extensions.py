"""The fields that clubs add to the shared serializers."""

from api.profiles.responses import Export

from .responses import ExportedMembership

Export.extend({"clubs": []}, clubs=ExportedMembership(many=True))
