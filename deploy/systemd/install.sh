#!/usr/bin/env bash
# Installs this checkout as a service behind Caddy, on Debian 12 or later. Run it again to upgrade.
#   sudo deploy/systemd/install.sh race.example.org
set -euo pipefail
umask 022
cd "$(dirname "$0")/../.."

SETTINGS=/etc/duchess.env
CURRENT=/opt/duchess/current
release=/opt/duchess/$(date +%Y-%m-%d-%H%M%S)

step() { echo "== $1"; }
fail() {
  echo "$1" >&2
  exit 1
}

[ "$(id -u)" = 0 ] || fail "Run this with sudo."
[ -d /run/systemd/system ] || fail "This machine does not run systemd. docs/hosting.md has other ways."

if [ $# -gt 0 ]; then
  address=$1
elif [ -f $SETTINGS ]; then
  address=$(sed -n 's/^DUCHESS_PUBLIC_URL=//p' $SETTINGS | tail -n 1)
else
  fail "Name the site's domain: sudo $0 race.example.org"
fi
domain=$(tr -d "\"' \r" <<<"${address,,}" | sed -E 's|^https?://||; s|/+$||')
[[ $domain =~ ^[a-z0-9.-]+(:[0-9]+)?$ ]] ||
  fail "'$address' is not a domain like race.example.org. Write one with accents in its xn-- form."

step "Installing Python and Caddy"
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
  caddy ca-certificates curl dbus python3-venv >/dev/null
systemctl start dbus # which the duchess command needs
id duchess &>/dev/null || useradd --system --home-dir /var/lib/duchess --shell /usr/sbin/nologin duchess
install -d -o duchess -g duchess -m 0700 /var/backups/duchess
install -d -o duchess -g duchess /var/cache/duchess

# A site that is running stays up, and stays as it is if one of these two steps fails.
step "Installing Duchess Race in $release"
python3 -m venv "$release"
"$release/bin/pip" install --quiet --no-cache-dir -r requirements/serve.txt
"$release/bin/pip" install --quiet --no-cache-dir --no-deps .

step "Compiling the solver, which takes a minute"
runuser -u duchess -- env --chdir=/ NUMBA_CACHE_DIR=/var/cache/duchess \
  "$release/bin/python" -c 'from games.solver import jobs; jobs.compile_all()'

if [ -e $CURRENT ]; then
  step "Backing up, with the version that was installed before"
  if systemctl start duchess-backup; then
    find /var/backups/duchess -name 'duchess-*.zip' -newer "$release/pyvenv.cfg"
  elif systemctl is-active --quiet duchess; then
    fail "The backup failed, so nothing was changed. See: journalctl -u duchess-backup"
  else # A site that is down may be unable to back up, and a new version may be its cure.
    echo "The backup failed. The site is not running, so this goes on without one." >&2
  fi
fi

step "Starting the site"
[ -f $SETTINGS ] || install -m 0600 deploy/systemd/duchess.env $SETTINGS
sed -i "s|^DUCHESS_PUBLIC_URL=.*|DUCHESS_PUBLIC_URL=https://$domain|" $SETTINGS
install deploy/systemd/duchess /usr/local/bin/
install -m 0644 deploy/systemd/*.service deploy/systemd/*.timer /etc/systemd/system/
systemctl daemon-reload
systemctl stop duchess
ln -sfn "$release" $CURRENT
systemctl enable --quiet --now duchess duchess-backup.timer
server=$(systemctl show --property=MainPID --value duchess)
is_running() { [ "$server" != 0 ] && kill -0 "$server" 2>/dev/null; }
waited=0
until curl --silent --fail --max-time 2 --output /dev/null http://127.0.0.1:8000/healthz && is_running; do
  if ! is_running; then
    journalctl --unit duchess --lines 15 --no-pager >&2
    fail "The site did not start. Mend what its log says above and run this again, or go back as docs/hosting.md says."
  fi
  sleep 1
  # There is no deadline, since a large site's migration may take many minutes.
  ((++waited % 30)) || echo "Still waiting. The log's last line: $(journalctl -u duchess -n 1 -o cat)"
done
find /opt/duchess -mindepth 1 -maxdepth 1 -type d ! -path "$release" -exec rm -r {} +
find /var/cache/duchess -mindepth 1 -maxdepth 1 ! -newer "$release/pyvenv.cfg" -exec rm -r {} +
compgen -G '/var/backups/duchess/*.zip' >/dev/null || systemctl start duchess-backup

# Debian's Caddy writes its environment to its log, so it is given the address and no settings.
step "Starting Caddy for https://$domain"
sed "s|{\$DUCHESS_PUBLIC_URL}|https://$domain|" deploy/Caddyfile >/etc/caddy/duchess.caddy
grep -qx 'import duchess.caddy' /etc/caddy/Caddyfile || printf '\nimport duchess.caddy\n' >>/etc/caddy/Caddyfile
systemctl enable --quiet caddy
systemctl reload-or-restart caddy ||
  fail "Caddy did not start. Is another program on port 80 or 443? See: journalctl -u caddy"
curl --silent --output /dev/null --retry 15 --retry-delay 2 --retry-max-time 30 --retry-all-errors \
  --max-time 5 "https://$domain/healthz" || true # It takes some seconds to get a certificate.

step "The site is installed. From now on, check it with: sudo duchess doctor"
/usr/local/bin/duchess doctor
