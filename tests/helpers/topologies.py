"""Several real Redis servers on loopback: a primary with a replica, Sentinel, and a Cluster."""

import contextlib

from rig.servers import RedisServer, free_port, server_binary, wait_until

_QUICK_SYNC = ("--repl-diskless-sync-delay", 0)


@contextlib.contextmanager
def replicated(replicas=1):
    """The primary, and then its replicas."""
    with contextlib.ExitStack() as stack:
        primary = stack.enter_context(RedisServer(*_QUICK_SYNC, tcp=True))
        following = ("--replicaof", "127.0.0.1", primary.port, *_QUICK_SYNC)
        others = [stack.enter_context(RedisServer(*following, tcp=True)) for _ in range(replicas)]
        with primary.client() as client:
            write = client.pipeline(transaction=False)
            wait_until(lambda: write.set("up", 1).wait(replicas, 100).execute()[1] == replicas, "replicas")
        yield primary, *others


class Sentinel(RedisServer):
    def __init__(self, primary):
        super().__init__(tcp=True)
        (self.folder / "sentinel.conf").write_text(
            f"port {self.port}\nbind 127.0.0.1\ndir {self.folder}\n"
            f"sentinel monitor turnbook 127.0.0.1 {primary.port} 2\n"
            "sentinel down-after-milliseconds turnbook 2000\n"
            "sentinel failover-timeout turnbook 5000\n"
        )

    def start(self):
        return self._launch([server_binary(), str(self.folder / "sentinel.conf"), "--sentinel"])

    def knows(self, replicas, sentinels):
        with self.client() as client:
            watched = client.sentinel_masters()["turnbook"]
        return (watched["num-slaves"], watched["num-other-sentinels"] + 1) == (replicas, sentinels)


@contextlib.contextmanager
def with_sentinels():
    """A URL, and the primary and two replicas that three sentinels watch."""
    with replicated(2) as servers, contextlib.ExitStack() as stack:
        sentinels = [stack.enter_context(Sentinel(servers[0])) for _ in range(3)]
        wait_until(lambda: all(each.knows(2, 3) for each in sentinels), "the sentinels to meet")
        yield f"redis+sentinel://{_addresses(sentinels)}/turnbook", servers


@contextlib.contextmanager
def cluster():
    """A URL, and its three shards."""
    with contextlib.ExitStack() as stack:
        shards, bus_ports = [], []
        for first, last in ((0, 5460), (5461, 10922), (10923, 16383)):
            bus_ports.append(free_port())
            settings = ("--cluster-enabled", "yes", "--cluster-port", bus_ports[-1], *_QUICK_SYNC)
            shard = RedisServer(*settings, "--cluster-require-full-coverage", "no", tcp=True)
            shards.append(stack.enter_context(shard))
            with shard.client() as client:
                client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
                client.execute_command("CLUSTER", "MEET", "127.0.0.1", shards[0].port, bus_ports[0])
        wait_until(lambda: all(map(_sees_whole_cluster, shards)), "the cluster to form")
        yield f"redis+cluster://{_addresses(shards)}", shards


@contextlib.contextmanager
def joining(member, replica_of=None):
    """One more server in that member's Cluster: a primary without slots, or a replica."""
    bus_port = free_port()
    with RedisServer(
        "--cluster-enabled", "yes", "--cluster-port", bus_port, *_QUICK_SYNC, tcp=True
    ) as server:
        client = server.client()
        member.client().execute_command("CLUSTER", "MEET", "127.0.0.1", server.port, bus_port)
        wait_until(lambda: _sees_whole_cluster(server), "the server to join")
        if replica_of:
            primary = replica_of.client()
            name = primary.execute_command("CLUSTER", "MYID")
            wait_until(lambda: name in client.execute_command("CLUSTER", "NODES"), "it to meet its primary")
            client.execute_command("CLUSTER", "REPLICATE", name)
            wait_until(lambda: client.info("replication")["master_link_status"] == "up", "it to catch up")
            wait_until(lambda: primary.execute_command("CLUSTER", "REPLICAS", name), "its primary to know")
        yield server


def _sees_whole_cluster(shard):
    with shard.client() as client:
        said = client.execute_command("CLUSTER", "INFO")
    return b"cluster_state:ok" in said and b"cluster_slots_ok:16384" in said


def _addresses(servers):
    return ",".join(f"127.0.0.1:{server.port}" for server in servers)
