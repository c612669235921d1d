"""Other addresses are only ever judged here. Whatever is posted can lead only to a test's own receiver."""

import pytest

from app.club.notices import guard, posting
from app.club.notices.sending import Undelivered
from app.platform.errors import Refused
from app.platform.settings import BadSetting, from_environment
from tests.helpers.by_post import Receiver

NOT_PUBLIC = """
    127.0.0.1 127.255.0.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254
    100.64.0.1 192.0.0.192 192.0.2.1 198.18.0.1 224.0.0.1 239.1.1.1 240.0.0.1 255.255.255.255 168.63.129.16
    :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254 fec0::1 ff02::1 ff0e::1 2001:db8::1 3fff::1
    ::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::ffff:0:10.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1
    2002:7f00:1:: 2001:0:4136:e378:8000:63bf:80ff:fffe
""".split()  # noqa: SIM905


@pytest.fixture
def receiver():
    with Receiver() as started:
        yield started


def post(receiver, allow="127.0.0.1", leads_to=("127.0.0.1",), origin="http://hook.test", **options):
    url = f"{origin}:{receiver.port}/in?a=1"
    return posting.post(url, {}, b"{}", allow, lambda host: leads_to, **options)


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_judged_so(address):
    assert not guard.may_reach(address, "")


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "172.32.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::8.8.8.8"]
)
def test_a_public_address_is_judged_so(address):
    assert guard.may_reach(address, "")


def test_the_operator_allows_only_the_networks_named():
    allow = "10.1.0.0/16, fd00::/8"
    assert all(guard.may_reach(each, allow) for each in ("10.1.2.3", "::ffff:10.1.2.3", "fd00::1"))
    assert not any(guard.may_reach(each, allow) for each in ("10.2.0.1", "127.0.0.1", "::1"))


@pytest.mark.parametrize(
    "url",
    [
        *(
            "",
            "hook.test",
            "ftp://hook.test/",
            "file:///etc/passwd",
            "http://",
            "http://[::1",
            "http://a..b/",
        ),
        *("http://hook.test:0/", "http://hook.test:99999/", "http://a:b@hook.test/", "http://hook.test\\@a/"),
        *("http://hook.test/\r\nX: y", "http://hook.test/a b", "http://hôte.test/", "http://a/" + "a" * 2000),
    ],
)
def test_a_url_that_cannot_be_posted_to_is_refused(url):
    with pytest.raises(Refused) as refused:
        guard.check_url(url, "")
    assert refused.value.code == "bad_address"


@pytest.mark.parametrize(
    "name, value",
    [("WEBHOOK_ALLOW", "localhost"), ("SMTP_URL", "mail.test:25"), ("MAIL_FROM", "a@b\nBcc: c")],
)
def test_a_wrong_setting_is_named_at_the_start(name, value):
    with pytest.raises(BadSetting, match=f"TURNBOOK_{name}"):
        from_environment({f"TURNBOOK_{name}": value})


@pytest.mark.parametrize("address", ["127.0.0.1", "::ffff:127.0.0.1"])
def test_a_name_that_leads_to_loopback_is_refused_when_connecting(receiver, address):
    with pytest.raises(Undelivered, match="not a public one"):
        post(receiver, allow="", leads_to=[address])
    assert not receiver.tried


def test_a_name_is_looked_up_once_and_that_address_is_the_one_reached(receiver):
    asked = []
    url = f"http://hook.test:{receiver.port}/in?a=1#mine"
    assert posting.post(url, {}, b"{}", "127.0.0.1", lambda host: asked.append(host) or ["127.0.0.1"]) == 204
    [sent] = receiver.taken
    assert (asked, sent.path, sent.headers["Host"]) == (
        ["hook.test"],
        "/in?a=1",
        f"hook.test:{receiver.port}",
    )


def test_a_redirect_is_not_followed(receiver):
    with Receiver() as other:
        redirect = f"HTTP/1.1 307 Go\r\nLocation: {other.url}\r\n\r\n".encode()
        receiver.answer = lambda request: request.wfile.write(redirect)
        with pytest.raises(Undelivered, match="Redirects are not followed"):
            post(receiver)
        assert not other.tried


def test_a_proxy_in_the_environment_is_not_used(receiver, monkeypatch):
    with Receiver() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        assert post(receiver) == 204
        assert not proxy.tried


def test_a_receiver_that_drips_its_answer_is_cut_off(receiver):
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not receiver.closing.wait(0.05):
            request.wfile.write(b"a")

    receiver.answer = drip
    with pytest.raises(Undelivered, match="did not answer within"):
        post(receiver, seconds=0.4)


def flood(start, again):
    def answer(request):
        request.wfile.write(start)
        for _ in range(1000):
            request.wfile.write(again * 1000)

    return answer


def test_endless_preliminaries_are_cut_off_and_an_endless_body_is_not_read(receiver):
    receiver.answer = flood(b"", b"HTTP/1.1 100 Continue\r\n\r\n")
    with pytest.raises(Undelivered, match="too long"):
        post(receiver)
    receiver.answer = flood(b"HTTP/1.1 200 OK\r\nContent-Length: 999999999999\r\n\r\n", b"a" * 100)
    assert post(receiver) == 200


def test_a_receiver_can_ask_for_time(receiver):
    receiver.answer = lambda request: request.wfile.write(b"HTTP/1.1 429 Slow\r\nRetry-After: 90\r\n\r\n")
    with pytest.raises(Undelivered) as fault:
        post(receiver)
    assert (fault.value.code, fault.value.wait) == (429, 90)


def test_https_checks_the_certificate_against_the_name(certificate, monkeypatch, request):
    context, trusted = certificate
    request.addfinalizer(posting._tls.cache_clear)
    with Receiver(context) as receiver:
        with pytest.raises(Undelivered, match="certificate"):
            post(receiver, origin="https://hook.test")
        monkeypatch.setenv("SSL_CERT_FILE", trusted)
        posting._tls.cache_clear()
        with pytest.raises(Undelivered, match="certificate"):
            post(receiver, origin="https://other.test")
        assert post(receiver, origin="https://hook.test") == 204
        assert len(receiver.tried) == 1


@pytest.mark.parametrize(
    ("asked", "least", "most"),
    [
        ("Sun, 06 Nov 2994 08:51:37 GMT", 10**6, 10**9),
        ("Sun, 06 Nov 1994 08:00:00 GMT", 0, 0),
        ("soon", 0, 0),
        pytest.param("9" * 5000, 0, 0, id="endless"),
        ("Sun, 06 Nov 99999999999 08:51:37 GMT", 0, 0),
    ],
)
def test_the_time_asked_for_may_be_a_date_or_nonsense(receiver, asked, least, most):
    answer = f"HTTP/1.1 503 No\r\nRetry-After: {asked}\r\n\r\n"
    receiver.answer = lambda request: request.wfile.write(answer.encode())
    with pytest.raises(Undelivered) as fault:
        post(receiver)
    assert least <= fault.value.wait <= most


def test_the_next_address_is_tried_if_one_refuses(receiver):
    assert post(receiver, "127.0.0.0/8", ["127.0.0.2", "127.0.0.1"]) == 204
    with pytest.raises(Undelivered, match="ConnectionRefused"):
        post(receiver, "127.0.0.0/8", ["127.0.0.2"])
