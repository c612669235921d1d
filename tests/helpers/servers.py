from rig.servers import *  # noqa: F403
