from app.api.routing import all_routes
from benchmarks.loads.cases import CASES


def test_every_operation_of_the_description_has_a_load():
    assert set(CASES) == {route.handler.__name__ for route in all_routes() if route.described}
