from api.common.fields import Text
from api.common.shapes import Body


class DailyEntry(Body):
    day = Text(
        required=False,
        allow_null=True,
        help_text="YYYY-MM-DD. Today if absent, or one of the last 60 days for a late try.",
    )

    example = {"day": None}
