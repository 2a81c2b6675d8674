"""Request serializers for the routes of notices."""

from rest_framework import serializers

from api.common.fields import Text
from api.common.shapes import Body


class NoticeIds(Body):
    ids = serializers.ListField(child=Text(), max_length=100)

    example = {"ids": ["m3xq7kc2wn5hjzd4tsv6yrbe"]}
