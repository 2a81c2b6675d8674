"""The files of the two recipes in docs/hosting.md, run as far as they can be with no Docker."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from config.database import database_settings
from tests.support.needs import eventually, lacking
from tests.support.server import DUCHESS, clean_environment
from tests.support.stores import create_database

ROOT = Path(__file__).parents[2]
PASSWORD = {"POSTGRES_PASSWORD": "p@ss/word"}


def program(name, package=None):
    return shutil.which(name) or lacking(name, f"apt-get install {package or name}")


def compose(folder, **settings):
    """Have Compose read its file with these settings in `.env`."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    command = [program("docker-compose"), "--profile", "https", "config"]
    return subprocess.run(
        command, cwd=folder, env=clean_environment(), capture_output=True, text=True
    )


def services(folder, **settings):
    done = compose(folder, **PASSWORD, **settings)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout.replace("$$", "$"))["services"]


def with_programs(folder, **scripts):
    """Return an environment in which these shell scripts are programs."""
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return clean_environment() | {"PATH": f"{folder}:{os.environ['PATH']}"}


def test_systemd_accepts_the_units(tmp_path):
    units = [*ROOT.glob("deploy/systemd/*.service"), *ROOT.glob("deploy/systemd/*.timer")]
    for unit in units:  # It checks that the program exists, so name the one that is installed here.
        text = unit.read_text().replace("/opt/duchess/current/bin/duchess", DUCHESS[0])
        (tmp_path / unit.name).write_text(text)
    command = [program("systemd-analyze", "systemd"), "verify", *tmp_path.iterdir()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (len(units), done.returncode, "duchess" in done.stderr) == (3, 0, False), done.stderr


def test_the_scripts_pass_shellcheck():
    scripts = ["deploy/systemd/install.sh", "deploy/systemd/duchess"]
    done = subprocess.run(
        [program("shellcheck"), *scripts], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


def test_compose_has_no_default_password(tmp_path):
    done = compose(tmp_path)
    assert (done.returncode, "Put a POSTGRES_PASSWORD in .env" in done.stderr) == (1, True)


def test_compose_passes_on_every_setting(tmp_path):
    source = (ROOT / "config/settings.py").read_text()
    names = set(re.findall(r'"(DUCHESS_[A-Z_]+)"', source)) - {"DUCHESS_DATA_DIR"}
    given = {name: f"value-of-{name}" for name in names}
    found = services(tmp_path, **given)
    assert "DUCHESS_SIGN_UP" in names
    for name in ("app", "solver", "backup"):
        assert given.items() <= found[name]["environment"].items()
        assert found[name]["environment"]["PGPASSWORD"] == "p@ss/word"
    assert all(f"`{name}`" in (ROOT / "docs/settings.md").read_text() for name in names)


@pytest.mark.parametrize(("workers", "solvers"), [(2, 1), (16, 8)])
def test_postgresql_has_connections_for_every_worker(tmp_path, workers, solvers):
    found = services(tmp_path, DUCHESS_WORKERS=workers, DUCHESS_SOLVERS=solvers)
    env = with_programs(tmp_path, **{"docker-entrypoint.sh": 'echo "$3"'})
    setting = subprocess.check_output(found["postgres"]["command"], env=env, text=True)
    pool = database_settings("postgresql://db/duchess", tmp_path, 1)["OPTIONS"]["pool"]["max_size"]
    assert int(setting.removeprefix("max_connections=")) > (workers + solvers + 1) * pool


@pytest.mark.parametrize(("now", "wait"), [("03:29:00", 60), ("03:30:01", 86_399)])
def test_the_backup_service_sleeps_until_half_past_three(tmp_path, now, wait):
    env = with_programs(
        tmp_path,
        date=f"exec {shutil.which('date')} -d '2027-03-09 {now} UTC' \"$1\"",
        sleep='test ! -e slept && touch slept && echo "$1"',
        duchess='echo "$@"',
    )
    command = services(tmp_path, DUCHESS_KEEP_BACKUPS=7)["backup"]["command"]
    said = subprocess.check_output(command, env=env, cwd=tmp_path, text=True)
    assert said == f"{wait}\nmanage backup /backups --keep 7\n"


def test_caddy_is_given_the_address_without_its_slash(tmp_path):
    caddy = services(tmp_path, DUCHESS_PUBLIC_URL="https://race.example.org/")["caddy"]
    env = with_programs(tmp_path, caddy='echo "$DUCHESS_PUBLIC_URL"') | caddy["environment"]
    said = subprocess.check_output(caddy["command"], env=env, text=True)
    assert said == "https://race.example.org\n"


def test_the_solver_waits_for_the_migrations_and_then_works(
    tmp_path, own_server, postgres, redis_server
):
    env = {"DATABASE_URL": create_database(postgres.url), "REDIS_URL": redis_server.url}
    found = services(tmp_path, DUCHESS_POOL_SIZE=8)
    server = own_server(found["app"]["environment"] | env, migrated=False)
    calls = tmp_path / "calls"
    path = with_programs(tmp_path, duchess=f'echo "$2" >> {calls}; exec {" ".join(DUCHESS)} "$@"')
    solver = subprocess.Popen(
        found["solver"]["command"], env=path | server.env, start_new_session=True
    )
    server.task_workers.append(solver)
    try:
        eventually(lambda: calls.exists() and calls.read_text() == "migrate\n" * 2, 60)
    finally:
        server.start()
    done = "print(DBTaskResult.objects.filter(status='SUCCESSFUL').exists())"
    eventually(lambda: server.manage("shell", "-v", "0", "-c", done).stdout == "True\n", 120)
