"""The fields that this mode adds to the shared serializers."""

from rest_framework import serializers as s

from api.races.responses import Terms

Terms.extend(
    daily=s.DateField(required=False, allow_null=True, help_text="If it is on a daily deal.")
)
