"""Properties of brackets, arena pairings and seasons' tables."""

from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from games.engine import arenas, brackets, tables

sizes = st.integers(2, 128)


def play_out(count, choose):
    seeded, winners = [f"p{seed}" for seed in range(1, count + 1)], {}
    while True:
        matches = brackets.bracket(seeded, winners)
        undecided = [
            slot for slot, players in matches.items() if len(players) == 2 and slot not in winners
        ]
        if not undecided:
            return seeded, matches, winners
        slot = choose(undecided)
        winners[slot] = choose(matches[slot])


def test_eight_are_seeded_in_the_usual_order():
    assert brackets.seed_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]


@given(sizes, st.randoms(use_true_random=False))
def test_everyone_but_the_champion_loses_once_whatever_the_order_of_play(count, rng):
    seeded, matches, winners = play_out(count, rng.choice)
    losers = Counter(each for slot, won in winners.items() for each in matches[slot] if each != won)
    champion = winners[brackets.count_rounds(count), 1]
    assert losers == Counter(each for each in seeded if each != champion)
    assert len({frozenset(players) for players in matches.values()}) == len(matches)
    in_rounds = Counter((number, each) for (number, _), pair in matches.items() for each in pair)
    assert set(in_rounds.values()) == {1}


@given(sizes)
def test_byes_go_to_the_best_seeds_and_the_favourites_meet_last(count):
    seeded, matches, _ = play_out(count, lambda options: options[0])
    rounds = brackets.count_rounds(count)
    byes = {slot: players[0] for slot, players in matches.items() if len(players) == 1}
    assert set(byes.values()) == set(seeded[: 2**rounds - count])
    assert all(number == 1 for number, _ in byes)
    for number in range(2, rounds + 1):
        playing = {
            each for slot, players in matches.items() if slot[0] == number for each in players
        }
        assert playing == set(seeded[: 2 ** (rounds - number + 1)])


@given(st.sampled_from([1, 3, 5]), st.lists(st.sampled_from("ab"), max_size=5))
def test_a_match_goes_to_the_first_with_a_majority(best_of, won):
    reached = [each for at, each in enumerate(won, 1) if won[:at].count(each) > best_of // 2]
    assert brackets.match_winner(won, best_of) == next(iter(reached), None)


def test_a_tie_goes_to_the_better_seed_in_a_knockout_and_to_nobody_in_an_arena():
    assert brackets.race_winner(["b", "a"], {"a": 1, "b": 1}) == "b"
    assert arenas.race_winner({"a": 1, "b": 1}) is None


def test_the_third_win_in_a_row_and_those_after_it_count_double():
    score, points = arenas.Score(), []
    for has_won in [True, True, True, True, False, True]:
        points.append((score := score.after(has_won, 1)).points)
    assert points == [2, 4, 8, 12, 12, 14]


@given(st.integers(0, 40), st.randoms(use_true_random=False))
def test_an_arena_pairs_all_that_it_can_and_never_last_opponents(count, rng):
    players = [f"p{number}" for number in range(count)]
    shuffled = rng.sample(players, count)
    apart = {frozenset(pair) for pair in zip(shuffled[::2], shuffled[1::2], strict=False)}
    ranks = dict(zip(rng.sample(players, count), range(count), strict=True))
    pairs = arenas.pair_up(players, ranks, lambda *pair: frozenset(pair) not in apart)
    paired = [each for pair in pairs for each in pair]
    assert len(paired) == len(set(paired))
    assert not apart & {frozenset(pair) for pair in pairs}
    assert len(pairs) == (count // 2 if count > 2 else 0)


def test_whoever_has_waited_longest_gets_the_nearest_in_the_table():
    ranks = {"top": 0, "second": 1, "low": 8, "last": 9}
    pairs = arenas.pair_up(["low", "top", "second", "last"], ranks, lambda *pair: True)
    assert pairs == [("low", "last"), ("top", "second")]


totals = st.builds(tables.Total, st.integers(0, 30), st.integers(0, 200))
seasons = st.dictionaries(st.integers(1, 8), st.dictionaries(st.sampled_from("abcde"), totals))


@given(seasons, st.integers(1, 8))
def test_no_choice_of_nights_beats_those_that_count(nights, best_of):
    for player, total in tables.season_totals(nights, best_of).items():
        own = [night[player] for night in nights.values() if player in night]
        choices = combinations(own, min(best_of, len(own)))
        assert total == max(tables.add_up(choice) for choice in choices)


@given(seasons, st.none() | st.integers(1, 8), totals)
def test_playing_another_night_never_costs_points(nights, best_of, extra):
    before = tables.season_totals(nights, best_of)
    after = tables.season_totals(nights | {9: {"a": extra}}, best_of)
    assert after.pop("a") >= before.pop("a", tables.Total())
    assert after == before


@given(st.dictionaries(st.sampled_from("abcdefgh"), totals))
def test_a_place_is_one_more_than_the_number_ahead(by_player):
    rows = tables.table(by_player)
    assert [place for place, _ in rows] == sorted(place for place, _ in rows)
    assert {player: place for place, player in rows} == {
        player: 1 + sum(other > own for other in by_player.values())
        for player, own in by_player.items()
    }
