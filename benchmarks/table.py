from typing import NamedTuple


class Row(NamedTuple):
    what: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or float("inf"))

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        bound = (
            f"≤ {self.at_most:g}"
            if self.at_most
            else f"≥ {self.at_least:g}"
            if self.at_least
            else ""
        )
        verdict = bound and f"{bound}{self.unit}{'' if self.is_met else ' MISSED'}"
        return f"| {self.what:<66} | {value + self.unit:>11} | {verdict:<16} |"


HEADING = (
    f"| {'Measure':<66} | {'Result':>11} | {'Target':<16} |\n|{'-' * 68}|{'-' * 12}:|{'-' * 18}|"
)
