import pytest

from games.races.pace import may_be_impossible, measure
from tests.support import simulated
from tests.support.lines import SEED, WIN


def at_gaps(gap_before):
    """The winning line, with this many ms before each move, given it and the one before."""
    ms, moves = 0, []
    for before, move in zip(["", *WIN], WIN, strict=False):
        moves.append((move, ms := ms + gap_before(move, before)))
    return measure(simulated.opening("duchess", SEED), moves)


@pytest.mark.parametrize("name", simulated.PEOPLE)
def test_no_simulated_person_is_held(name):
    games = simulated.games(simulated.PEOPLE[name], 60, "test")
    assert not any(measure(*game).is_impossible for game in games)


@pytest.mark.parametrize("name", ["at full speed", "at the limit of 20 moves a second"])
def test_a_quick_programs_games_of_duchess_are_held(name):
    games = simulated.games(simulated.PROGRAMS[name], 30, "test")
    duchess = [(game, moves) for game, moves in games if game.opening.variant.name == "duchess"]
    assert [measure(*each).is_impossible for each in duchess] == [True] * 24


def test_the_first_look_passes_over_no_game_that_would_be_held():
    hands = [*simulated.PEOPLE.values(), *simulated.PROGRAMS.values()]
    games = [game for hand in hands for game in simulated.games(hand, 20, "first look")]
    verdicts = {(may_be_impossible(game[1]), measure(*game).is_impossible) for game in games}
    assert verdicts == {(False, False), (True, False), (True, True)}


def test_only_what_follows_a_new_card_has_to_take_time():
    def all_else_at_once(move, before):
        return 700 if before == "draw" and move != "draw" else 1

    assert not at_gaps(all_else_at_once).is_impossible
    assert at_gaps(lambda move, before: 130).is_impossible
    assert not at_gaps(lambda move, before: 250).is_impossible


def test_a_win_in_seconds_is_held_even_if_it_pauses_at_new_cards():
    pace = at_gaps(lambda move, before: 210 if before == "draw" and move != "draw" else 1)
    assert min(pace.reactions.values()) == 210
    assert pace.is_impossible


def test_unevenness_tells_a_metronome_and_ignores_moves_sent_together():
    assert at_gaps(lambda move, before: 900).unevenness == 1
    assert at_gaps(lambda move, before: 1).unevenness is None
