"""The package `http` against servers on loopback, with the same bytes natively and on the JVM."""

import socket
from urllib.parse import quote

from tests import harness
from tests.harness import ROOT
from tests.native.backends import blocks_of, commands_for
from tests.native.servers import Greeter, Proxy, Server, certificate_for

AGENT = "user-agent=dawn-http"
OK = "HTTP/1.1 200 -\r\n"
CUT = "the response is cut short, or is not HTTP"
UNTRUSTED = (
    "the server's certificate is from no trusted authority, for another name, or out of date"
)
UNSOUND = [
    f"{OK}Content-Length: 1\r\nContent-Length: 2\r\n\r\nab",
    f"{OK}Content-Length: -1\r\n\r\nab",
    f"{OK}Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n",
    f"{OK}Transfer-Encoding: gzip\r\n\r\nab",
    f"{OK}a b: c\r\n\r\n",
    f"{OK}A: b\1c\r\n\r\n",
    "HTTP/1.1 204 -\r\nContent-Length: 3\r\n\r\n",
    "HTTP/1.1 101 -\r\n\r\n",
    "HTTP/2 200\r\n\r\n",
]


def at(server, what, argument):
    return f"{server.url}/{what}/{quote(argument, safe='')}"


def echoed(url, text):
    return f'200 {url} [("content-length", "{len(text.encode())}")] {text}'


def failing(url, kind, reason, options=""):
    return f"GET\t{url}{options}", f"http.{kind}: GET {url}: {reason}"


class Client(harness.FolderTest):
    @classmethod
    def setUpClass(cls):
        cls.commands = commands_for((ROOT / "tests/native/fetch.dawn").read_text())
        folder = harness.new_folder()
        trusted = certificate_for(folder, "trusted", "IP:127.0.0.1")
        misnamed = certificate_for(folder, "misnamed", "DNS:elsewhere.test")
        cls.authorities = folder / "authorities.pem"
        cls.authorities.write_text(misnamed.read_text() + trusted.read_text())
        cls.plain, cls.other, cls.proxy = Server(), Server(), Server(Proxy)
        cls.secure, cls.misnamed = Server(certificate=trusted), Server(certificate=misnamed)
        cls.stranger = Server(certificate=certificate_for(folder, "stranger", "IP:127.0.0.1"))
        # Bound, so that nobody else has the port, but not listening.
        closed = cls.enterClassContext(socket.socket())
        closed.bind(("127.0.0.1", 0))
        cls.closed = f"http://127.0.0.1:{closed.getsockname()[1]}/"

    def outputs_of(self, requests, **env):
        stdin = "".join(f"{request}\n" for request in requests).encode()
        for command in self.commands:
            result = self.run_here(*command, stdin=stdin, env=env)
            self.assertEqual((result.status, result.err), (0, ""))
            yield result.out.splitlines()

    def assert_cases(self, cases, **env):
        for number, lines in enumerate(self.outputs_of([request for request, _ in cases], **env)):
            with self.subTest(backend=["native", "JVM"][number]):
                self.assertEqual(lines, [expected for _, expected in cases])

    def test_requests(self):
        url = f"{self.plain.url}/echo"
        logged_in = url.replace("//", "//u:p%40@")
        large = "x" * (2 << 20)
        self.assert_cases(
            [
                (
                    f"GET\t{url}/a b?é=|#c",
                    echoed(f"{url}/a%20b?%C3%A9=%7C", f"GET /echo/a%20b?%C3%A9=%7C {AGENT}"),
                ),
                (
                    f"POST\t{url}\tbody=é\tContent-Type=a/b",
                    echoed(url, f"POST /echo content-type=a/b {AGENT} é"),
                ),
                (
                    f"POST\t{url}\tB=2\tA=\tB= 1 \tUser-Agent=x",
                    echoed(url, "POST /echo a= b=2 b=1 user-agent=x"),
                ),
                (f"PURGE\t{url}\tbody=a\tAccept=b", echoed(url, f"PURGE /echo accept=b {AGENT} a")),
                (f"PUT\t{url}\tbody={large}", echoed(url, f"PUT /echo {AGENT} {large}")),
                (
                    f"DELETE\t{logged_in}",
                    echoed(url, f"DELETE /echo authorization=Basic dTpwQA== {AGENT}"),
                ),
                (f"HEAD\t{url}\tmax_bytes=0", f'200 {url} [("content-length", "31")] '),
            ]
        )

    def test_responses(self):
        def raw(data, status, rest, options=""):
            url = at(self.plain, "raw", data)
            return f"GET\t{url}{options}", f"{status} {url} {rest}"

        close = "Connection: close\r\n"
        chunked = f"{OK}{close}Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n"
        told = '[("connection", "close"), ("transfer-encoding", "chunked")] abc'
        self.assert_cases(
            [
                raw(
                    f"{OK}{close}Z: 2\r\nA:\r\nz:  1 \r\nb: é\r\n\r\nall",
                    200,
                    '[("a", ""), ("b", "é"), ("connection", "close"), ("z", "2"), ("z", "1")] all',
                ),
                raw(f"{chunked}1\r\nc\r\n0\r\n\r\n", 200, told, "\tmax_bytes=3"),
                raw(f"HTTP/1.1 401 -\r\n{close}\r\nwho", 401, '[("connection", "close")] who'),
                raw(f"HTTP/1.1 302 -\r\n{close}\r\n", 302, '[("connection", "close")] '),
                failing(at(self.plain, "raw", chunked), "protocol", CUT),
                failing(at(self.plain, "raw", f"{OK}Content-Length: 9\r\n\r\nab"), "protocol", CUT),
                failing(at(self.plain, "raw", f"{OK}A: b\r\n"), "protocol", CUT),
                failing(at(self.plain, "raw", "SSH-2.0\r\n"), "protocol", CUT),
                failing(at(self.plain, "raw", ""), "protocol", CUT),
                failing(self.closed, "connect", "the host takes no connection"),
            ]
            + [failing(at(self.plain, "raw", data), "protocol", CUT) for data in UNSOUND]
        )

    def test_limits(self):
        late = ("timeout", "no whole response came in 200 ms", "\ttimeout_ms=200")
        self.assert_cases(
            [
                failing(
                    at(self.plain, "endless", f"{OK}\r\n"),
                    "too_large",
                    "the response's body has more than 99999 bytes",
                    "\tmax_bytes=99999",
                ),
                failing(
                    at(self.plain, "raw", f"{OK}\r\nabc"),
                    "too_large",
                    "the response's body has more than 2 bytes",
                    "\tmax_bytes=2",
                ),
                failing(
                    at(self.plain, "endless", OK),
                    "too_large",
                    "the response's headers have more than 65536 bytes",
                ),
                failing(at(self.plain, "stall", ""), *late),
                failing(at(self.plain, "stall", f"{OK}Content-Length: 9\r\n\r\nab"), *late),
            ]
        )

    def test_connections_are_kept_but_a_post_is_sent_once(self):
        silent = at(self.other, "raw", "")
        port = f"GET\t{self.other.url}/port"
        for first, second, posted in self.outputs_of([port, port, f"POST\t{silent}\tbody=a"]):
            self.assertEqual(
                (first[:3], second, posted), ("200", first, f"http.protocol: POST {silent}: {CUT}")
            )
        self.assertEqual(self.other.seen.count("/raw/"), 2)

    def test_redirects(self):
        here, there = f"{self.plain.url}/echo", f"{self.other.url}/echo"
        secrets = "\tAuthorization=a\tCookie=b\tX-Key=c\tAccept=d"
        kept = f"accept=d authorization=a cookie=b {AGENT} x-key=c"
        away_and_back = at(self.other, "to", f"302,{here}")
        resent = at(self.plain, "to", f"307,{there}")
        once = at(self.plain, "to", "301,/echo")
        self.assert_cases(
            [
                (
                    f"POST\t{once}\tbody=a\tContent-Type=b{secrets}",
                    echoed(here, f"GET /echo {kept}"),
                ),
                (
                    f"PUT\t{at(self.plain, 'to', '308,../echo')}\tbody=a",
                    echoed(here, f"PUT /echo {AGENT} a"),
                ),
                (
                    f"GET\t{resent.replace('//', '//u:p@')}{secrets}",
                    echoed(there, f"GET /echo accept=d {AGENT}"),
                ),
                (
                    f"GET\t{at(self.plain, 'to', f'302,{away_and_back}')}\tCookie=a",
                    echoed(here, f"GET /echo {AGENT}"),
                ),
                (
                    f"POST\t{resent}\tbody=a",
                    f"http.redirect: POST {resent}: it would have the body sent to another origin, {there}",
                ),
                (
                    f"GET\t{once}\tmax_redirects=0",
                    f'301 {once} [("content-length", "0"), ("location", "/echo")] ',
                ),
                failing(
                    at(self.plain, "to", "302,#"), "redirect", "it redirects more than 10 times"
                ),
                failing(
                    at(self.secure, "to", f"302,{here}"),
                    "redirect",
                    "it redirects from https to http",
                ),
                failing(
                    at(self.plain, "to", f"302,{self.authorities.as_uri()}"),
                    "redirect",
                    "it redirects to a URL that does not start with http:// or https://",
                ),
            ],
            SSL_CERT_FILE=self.authorities,
        )

    def test_certificates(self):
        url = f"{self.secure.url}/echo"
        greeter = Server(Greeter)
        self.assert_cases(
            [
                (f"GET\t{url}", echoed(url, f"GET /echo {AGENT}")),
                failing(f"{self.misnamed.url}/echo", "certificate", UNTRUSTED),
                failing(f"{self.stranger.url}/echo", "certificate", UNTRUSTED),
                failing(
                    f"{greeter.url}/".replace("http", "https"), "tls", "the TLS handshake failed"
                ),
            ],
            SSL_CERT_FILE=self.authorities,
        )
        self.assert_cases([failing(url, "certificate", UNTRUSTED)])
        empty = self.write("empty.pem", "")
        self.assert_cases(
            [failing(url, "certificate", f"no authority can be read from {empty}")],
            SSL_CERT_FILE=empty,
        )
        self.assertEqual(self.misnamed.seen + self.stranger.seen, [])

    def test_proxies(self):
        plain, secure, exempt = [f"{it.url}/echo" for it in [self.plain, self.secure, self.other]]
        proxy = self.proxy.url.replace("//", "//u:p%40@")
        self.assert_cases(
            [
                (
                    f"GET\t{plain}",
                    echoed(plain, f"GET {plain} proxy-authorization=Basic dTpwQA== {AGENT}"),
                ),
                (f"GET\t{secure}", echoed(secure, f"GET /echo {AGENT}")),
                (f"GET\t{exempt}", echoed(exempt, f"GET /echo {AGENT}")),
            ],
            http_proxy=proxy,
            HTTPS_PROXY=proxy,
            no_proxy=self.other.url.removeprefix("http://"),
            SSL_CERT_FILE=self.authorities,
        )
        self.assertEqual(self.proxy.seen, [plain, self.secure.url.removeprefix("https://")] * 2)
        self.assert_cases(
            [
                failing(plain, "proxy", "the proxy cannot be reached"),
                failing(secure, "proxy", "the proxy refuses a tunnel"),
            ],
            all_proxy=self.closed,
            https_proxy=self.proxy.url,
        )

    def test_the_guides_example(self):
        self.write("a.dawn", blocks_of("http.md", "dawn")[0])
        self.assertEqual(self.dawnc("test", "a.dawn").status, 0)
        url = at(self.plain, "raw", f"{OK}\r\n1.2\n")
        self.assert_prints(self.dawnc("run", "a.dawn", "--", url), "1.2\n")


if __name__ == "__main__":
    harness.main()
