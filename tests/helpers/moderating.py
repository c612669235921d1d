"""An operator's acts, sent over HTTP."""


def act(operator, action, expect=201, headers=None, **target):
    order = {"action": action, "reason": f"Because of {action}.", **target}
    return operator.post("/v1/moderation", order, headers=headers, expect=expect)
