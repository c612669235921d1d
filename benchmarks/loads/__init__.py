"""Each operation of the API as a load from one account, and what that costs another player."""
