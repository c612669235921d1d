"""The game, its lists and its story agree on who ended a table."""

import pytest


@pytest.mark.parametrize(
    ("act", "sentence"),
    [
        ("decline", "Cy declined the game."),
        ("cancel", "The host called the game off before it started."),
        ("delete", "The game was called off, as one of its players could no longer play."),
    ],
)
def test_a_challenge_that_comes_to_nothing_says_why(ada, bo, cy, act, sentence):
    game = ada.create(seats=["me", f"player:{bo.id}", f"player:{cy.id}"])
    if act == "delete":
        cy.call("DELETE", "/v1/me", expect=204)
    else:
        (cy if act == "decline" else ada).post(f"/v1/games/{game['id']}/cancel")
    [listed] = ada.get("/v1/me/games")["games"]
    [told] = ada.game(game, "/story")["passages"][-1]["sentences"]
    assert ada.game(game)["ending_reason"] == listed["ending_reason"] == told["text"] == sentence
