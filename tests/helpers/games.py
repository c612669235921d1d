"""The games that come with Turnbook. Others may be installed beside them while the tests run."""

from domain import registry

BUILT_IN = ["dartmoor", "renature", "shamazantha"]


def built_in():
    return [registry.find(name) for name in BUILT_IN]
