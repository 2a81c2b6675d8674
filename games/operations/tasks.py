from games.infra import scheduler

from .cleanup import clean_up


def clean_up_recent() -> None:
    clean_up(only_recent=True)


scheduler.every(3600, clean_up_recent, is_slow=True, wait_first=True)
