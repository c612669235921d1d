"""Joining a game on the page, and saving its proof."""

# The inbox and the table may both send the share, and the later one is refused.
REVEALED_TWICE = "status of 409"


def join_on_the_page(page, game):
    page.goto(f"/#/games/{game['id']}?invite={game['invite']}")
    page.get_by_role("button", name="Join the game").click()


def saved(page, words, path):
    with page.expect_download() as saving:
        page.click(f"text={words}")
    saving.value.save_as(path)
    return path
