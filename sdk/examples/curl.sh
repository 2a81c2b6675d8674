#!/usr/bin/env bash
# From nothing to a verified replay, with curl and jq: bash curl.sh [SITE]
set -euo pipefail
API=${1:-http://127.0.0.1:8000}/api/v1

# 1. Become a guest.
TOKEN=$(curl -fsS "$API/guests" -d '{"name": "Curl"}' | jq -r .token)
AUTH="Authorization: Bearer $TOKEN"

# 2. Make a race of one, and be ready.
RACE=$(curl -fsS "$API/races" -H "$AUTH" -d '{"seats": 1, "countdown_s": 0}' | jq -r .id)
curl -fsS -X POST "$API/races/$RACE/ready" -H "$AUTH" | jq .status

# 3. See what is legal, and make the first move.
curl -fsS "$API/races/$RACE/game" -H "$AUTH" | jq -c .legal
curl -fsS "$API/races/$RACE/moves" -H "$AUTH" -d '{"seq": 1, "move": "r1-f"}' | jq -c .board

# 4. Stop, and have the replay verified.
curl -fsS "$API/races/$RACE/moves" -H "$AUTH" -d '{"seq": 2, "move": "stop"}' | jq .status
curl -fsS "$API/races/$RACE/replay" | curl -fsS "$API/replays/verify" --data-binary @- | jq -c .
