"""`spit check`, against a real nginx that is set up wrongly on purpose."""

import os
import re
from urllib.request import urlopen

import pytest

from tests.support.nodes import Node
from tests.support.process import spit
from tests.support.services import Nginx, free_port


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with Node(tmp_path_factory.mktemp("node")) as node:
        node.await_start()
        yield node


def faults_at(url, nginx=None):
    done = spit(
        "check", url, env=os.environ | ({"SSL_CERT_FILE": nginx.certificate} if nginx else {})
    )
    faults = [line for line in done.stdout.splitlines() if line.startswith("FIX")]
    assert (done.returncode, done.stderr) == (int(bool(faults)), "")
    return faults


def test_our_own_configuration_and_a_laptop_pass(node):
    with Nginx(node.port, node.port) as nginx:
        assert faults_at(nginx.redirecting_url, nginx) == []
    assert faults_at(f"{node.url}/rules") == []


@pytest.mark.parametrize(
    ("line", "instead", "fixes"),
    [
        ("proxy_set_header Upgrade", "", ["Upgrade and Connection"]),
        ("client_max_body_size", "", ["client_max_body_size 6m"]),
        ("proxy_set_header X-Forwarded-For", "", ["set X-Forwarded-For"]),
        ("proxy_set_header X-Forwarded-Proto", "", ["X-Forwarded-Proto", "SPIT_PUBLIC_URL=https"]),
        ("proxy_set_header Host", "", ["lead to https://spit.", "pass the Host header"]),
        ("proxy_connect_timeout", "proxy_bind 127.0.0.9;", ["127.0.0.9 to SPIT_TRUSTED_PROXIES"]),
        ("proxy_connect_timeout", "proxy_hide_header X-Spit;", ["X-Spit header is missing"]),
        ("proxy_connect_timeout", "return 200 welcome;", ["not as this version of Spit does"]),
    ],
)
def test_each_fault_of_a_proxy_is_named_with_its_fix(node, line, instead, fixes):
    with Nginx(node.port, node.port, lambda conf: re.sub(f"{line} .*", instead, conf)) as nginx:
        faults = faults_at(nginx.secure_url, nginx)
    assert [fix in fault for fix, fault in zip(fixes, faults, strict=True)] == [True] * len(fixes)
    if "proxy_bind" in instead:
        assert node.events.count("untrusted_proxy") == 1


def forwarding(address, more=""):
    """Has nginx name a go-between's address, as it would with one in front of it."""
    return lambda conf: conf.replace("For $remote_addr;", f"For {address}; {more}")


def test_a_gateway_that_hides_ipv6_visitors_as_dockers_does_is_noticed(node):
    port = free_port()

    def with_ipv6(gateway):
        choice = f"map $remote_addr $seen {{ ::1 {gateway}; default $remote_addr; }}"
        listening = f"listen [::1]:{port}; proxy_http_version"
        return lambda conf: (
            choice + forwarding("$seen")(conf).replace("proxy_http_version", listening)
        )

    for gateway, expected in (("172.29.77.1", 1), ("::1", 0)):
        with Nginx(node.port, node.port, with_ipv6(gateway)) as nginx:
            assert faults_at(nginx.secure_url, nginx) == []
            faults = [each for each in faults_at(f"http://[::1]:{port}") if "own address" in each]
        assert [("over IPv6" in each, "enable_ipv6" in each) for each in faults] == [
            (True, True)
        ] * expected


def test_cloudflare_is_noticed_and_its_fix_works(node, tmp_path):
    edge = forwarding("172.68.1.1", "proxy_set_header CF-Connecting-IP $remote_addr;")
    with Nginx(node.port, node.port, edge) as nginx:
        (fault,) = faults_at(nginx.secure_url, nginx)
    assert "Add cloudflare to SPIT_TRUSTED_PROXIES" in fault
    with Node(tmp_path, trusted_proxies="127.0.0.1,cloudflare") as mended:
        mended.await_start()
        with Nginx(mended.port, mended.port, edge) as nginx:
            assert faults_at(nginx.secure_url, nginx) == []


def test_plain_http_and_an_unknown_certificate_are_faults(node):
    with Nginx(node.port, node.port) as nginx:
        assert "plain HTTP" in "".join(faults_at(nginx.url))
        assert "certificate is not accepted" in "".join(faults_at(nginx.secure_url))


def test_a_wrong_public_address_is_named(tmp_path):
    with Node(tmp_path, public_url="https://old.example") as node:
        node.await_start()
        (fault,) = faults_at(node.url)
    assert f"lead to https://old.example. Set SPIT_PUBLIC_URL={node.url}," in fault


def test_a_server_that_is_down_is_told_from_its_proxy_and_nginx_logs_no_visitor():
    with Nginx(port := free_port(), port) as nginx:
        assert "cannot reach Spit" in "".join(faults_at(nginx.secure_url, nginx))
        with pytest.raises(OSError, match="502"):
            urlopen(f"{nginx.url}/join/123456")
        assert "client:" not in (nginx.folder / "log").read_text()
    assert "cannot be reached" in "".join(faults_at(nginx.url))


@pytest.mark.parametrize("url", ["ftp://127.0.0.1", "http://127.0.0.1:99999", "http://", ""])
def test_what_is_no_address_is_refused(url):
    done = spit("check", url)
    assert (done.returncode, "must look like" in done.stderr) == (2, True)
