from rest_framework import serializers

from api.races.responses import Race

Race.extend({"team": None}, team=serializers.CharField(allow_null=True))
