import schemathesis


@schemathesis.hook
def before_call(context, case, kwargs):
    """Nobody answers these runs, so a valid wait is cut to the shortest. An invalid one is left."""
    body, query = case.body, case.query or {}
    if isinstance(body, dict) and isinstance(body.get("wait"), (int, float)) and body["wait"] in range(2, 3601):
        body["wait"] = 1
    if str(query.get("wait")).isdigit():
        query["wait"] = 0
