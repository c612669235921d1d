"""What a stored table must still say in later releases."""


def facts(table):
    turn = [table.turn, table.credited_until] if table.seat is not None else [0, 0]
    points = [change.points for change in table.adjustments]
    return [table.version, table.due, table.to_act, table.bot_to_act, table.rated, *turn, points]
