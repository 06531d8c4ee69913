"""Archives and Maven's files, from servers that are busy, guarded or wrong."""

import base64
import hashlib
import os
import shutil

from tests import harness
from tests.package_server import Server, content_hash, package, zipped

HEAD = 'schema = 1\nname = "app"\n'
GREET = package("greet", "1.0.0", "")
PASSWORD = 'open/se@sa"me#'
POM = "/ex/lib/1.0/lib-1.0.pom"
JAR = "/ex/lib/1.0/lib-1.0.jar"


class DownloadTest(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.env = {
            "XDG_CACHE_HOME": self.folder / "cache",
            "DAWN_MAVEN_MIRROR": self.server.url(""),
        }
        self.write("app/src/main.dawn", harness.HELLO)
        self.write("app/dawn.toml", HEAD + '[java-deps]\nlib = "ex:lib:1.0"\n')
        self.server.publish("greet.zip", zipped(GREET))
        self.publish("lib", "1.0")

    def serve(self, certificate=None):
        server = Server(certificate)
        self.addCleanup(server.stop)
        return server

    def run_here(self, *command, **options):
        return super().run_here(*command, env=self.env, **options)

    def publish(self, name, version, needs=(), packaging="jar"):
        def named(artifact, number):
            return f"<groupId>ex</groupId><artifactId>{artifact}</artifactId><version>{number}</version>"

        base = f"ex/{name}/{version}/{name}-{version}"
        listed = "".join(f"<dependency>{named(*need)}</dependency>" for need in needs)
        pom = (
            f"<project><modelVersion>4.0.0</modelVersion>{named(name, version)}"
            f"<packaging>{packaging}</packaging><dependencies>{listed}</dependencies></project>"
        )
        self.server.publish(base + ".pom", pom.encode())
        if packaging == "jar":
            self.server.publish(base + ".jar", zipped({"version": version}))

    def add_archive(self, url):
        return self.dawn("add", "--dir", "app", url)

    def locked(self):
        """The coordinates and the jars that `[java-deps]` comes to."""
        self.assert_prints(self.dawn("lock", "app"), "Wrote app/dawn.lock\n")
        lines = (self.folder / "app/dawn.lock").read_text().splitlines()
        return [line.split()[-1] for line in lines[2:]]

    def assert_both_arrive(self):
        self.assertEqual(self.add_archive(self.server.url("greet.zip")).err, "")
        self.assertEqual(self.locked(), ["ex:lib:1.0", "lib-1.0.jar"])

    def assert_unresolved(self, message):
        self.assert_fails(self.dawn("lock", "app"), 1, message)


class Transport(DownloadTest):
    def test_a_busy_server_is_asked_again(self):
        self.server.answers = {"/greet.zip": [429], JAR: [503]}
        self.assert_both_arrive()

    def test_a_curlrc_has_no_say(self):
        self.env["HOME"] = self.write("home/.curlrc", "include\n").parent
        self.assert_both_arrive()

    def test_an_answer_that_is_no_file(self):
        self.server.answers = {"/greet.zip": [206], POM: [300]}
        self.assert_fails(self.add_archive(self.server.url("greet.zip")), 1, "answered 206")
        self.assert_unresolved("answered 300")

    def test_https_is_redirected_only_to_https(self):
        self.env["CURL_CA_BUNDLE"] = self.folder / "certificate.pem"
        plain, self.server = self.server, self.serve(self.env["CURL_CA_BUNDLE"])
        self.env["DAWN_MAVEN_MIRROR"] = self.server.url("")
        self.server.files = plain.files
        self.server.answers = {
            path: [plain.url(path[1:]), self.server.url(path[1:])] for path in ["/greet.zip", POM]
        }
        self.assert_fails(self.add_archive(self.server.url("greet.zip")), 1, "is not https")
        self.assert_unresolved("is not https")
        self.assertEqual(plain.requests, [])
        self.assert_both_arrive()


class Passwords(DownloadTest):
    def guarded(self, name):
        return self.server.url(name).replace("://", f"://me:{PASSWORD}@")

    def test_it_reaches_the_server_and_nothing_else(self):
        for tool in ["curl", "java"]:
            script = f'echo "$0 $*" >>commands\nexec {shutil.which(tool)} "$@"'
            self.write_tool(f"tools/{tool}", script)
        self.env["PATH"] = f"{self.folder}/tools:{os.environ['PATH']}"
        self.env["DAWN_MAVEN_MIRROR"] = self.guarded("")
        self.server.answers = {"/greet.zip": [401], POM: [401]}
        results = [self.add_archive(self.guarded("greet.zip")) for _ in range(2)]
        self.server.answers[JAR] = [404] * 9
        results += [self.dawn("lock", "app") for _ in range(2)]
        self.server.answers = {}
        results.append(self.dawn("lock", "app"))
        results.append(self.dawn("build", "--print-pipeline", "app"))
        self.assertEqual([result.status for result in results], [1, 0, 1, 1, 0, 0])

        credentials = base64.b64encode(f"me:{PASSWORD}".encode()).decode()
        self.assertEqual(self.server.authorizations, {"Basic " + credentials})
        commands = (self.folder / "commands").read_text()
        self.assertRegex(commands, r"(?s)tools/java .*Resolve.*\n\S*tools/curl ")
        kept = [self.folder / "app/dawn.lock", *(self.folder / "cache").rglob("*")]
        texts = [commands, *map(str, results), *map(str, kept)]
        texts += [str(path.read_bytes()) for path in kept if path.is_file()]
        self.assertEqual([text for text in texts if "me:open" in text or "@sa" in text], [])

    def test_errors_in_a_manifest_hide_it(self):
        url = self.guarded("greet.zip")
        for entry in [
            f"{{ url = '{url}', hash = '{content_hash({})}' }}",
            f"{{ url = '{url}' }}",
            f"{{ url = '{url}'",
            f"'{url}'",
        ]:
            self.write("app/dawn.toml", f"{HEAD}[deps]\ngreet = {entry}\n")
            result = self.dawn("check", "app")
            self.assert_fails(result, 1, "***@127.0.0.1")
            self.assertNotIn("open", result.err)

    def test_a_mirror_with_no_scheme_is_not_shown(self):
        self.env["DAWN_MAVEN_MIRROR"] = self.guarded("").removeprefix("http://")
        result = self.dawn("lock", "app")
        self.assert_fails(result, 1, "neither a folder nor a URL")
        self.assertNotIn("open", result.err)


class Maven(DownloadTest):
    def test_versions_are_in_mavens_order(self):
        pairs = {"a": ("2.0.0-RC1", "2.0.0"), "b": ("1.0.Final", "1.0-sp1"), "c": ("1.9", "1.010")}
        entries = ""
        for name, versions in pairs.items():
            self.publish(name, versions[1])
            entries += "".join(f'{name}{i} = "ex:{name}:{v}"\n' for i, v in enumerate(versions))
        self.write("app/dawn.toml", f"{HEAD}[java-deps]\n{entries}")
        winners = ["ex:a:2.0.0", "ex:b:1.0-sp1", "ex:c:1.010"]
        self.assertEqual(self.locked(), [*winners, "a-2.0.0.jar", "b-1.0-sp1.jar", "c-1.010.jar"])

    def test_an_artifact_that_is_only_a_pom(self):
        self.publish("all", "1", [("most", "1")], "pom")
        self.publish("most", "1", [("lib", "1.0")], "pom")
        self.write("app/dawn.toml", HEAD + '[java-deps]\nall = "ex:all:1"\n')
        self.server.answers = {JAR: [404]}
        self.assert_unresolved("ex:lib:jar:1.0")
        self.assertEqual(self.locked(), ["ex:all:1", "lib-1.0.jar"])

    def test_nothing_unchecked_is_kept(self):
        files = dict(self.server.files)
        login = b"<html><body>Sign in</body></html>"
        for path, content, message in [
            (POM, login, "such as a login page"),
            (POM, b"<project></project>", "ex:lib"),
            (JAR, login, "such as a login page"),
            (JAR + ".sha1", b"", "does not have its checksum"),
            (JAR + ".sha512", b"0" * 128, "does not have its checksum"),
        ]:
            # The resolver goes on after a bad POM, and would keep a good jar.
            self.server.files = (files if JAR in path else {}) | {path: content}
            self.assert_unresolved(message)
        digest = hashlib.sha1(files[JAR]).hexdigest().upper()
        self.server.files = files | {JAR + ".sha1": f"SHA1(lib.jar)= {digest}\n".encode()}
        self.server.answers = {JAR + ".sha1": [503] * 4}
        self.assert_unresolved("its checksum cannot be read")
        self.assertEqual(self.locked(), ["ex:lib:1.0", "lib-1.0.jar"])

    def test_a_range_is_not_resolved_without_its_list_of_versions(self):
        self.publish("top", "1", [("lib", "[1.0,2.0)")])
        self.write("app/dawn.toml", HEAD + '[java-deps]\ntop = "ex:top:1"\n')
        self.server.publish("ex/lib/maven-metadata.xml", b"<html>Sign in</html>")
        self.assert_unresolved("such as a login page")
        versions = b"<versioning><versions><version>1.0</version></versions></versioning>"
        self.server.publish("ex/lib/maven-metadata.xml", b"<metadata>%s</metadata>" % versions)
        self.assertEqual(self.locked(), ["ex:top:1", "lib-1.0.jar", "top-1.jar"])

    def test_a_folder_whose_name_means_something_in_a_url(self):
        for path, content in self.server.files.items():
            self.write('100%25 "a#b?"' + path, content)
        self.env["DAWN_MAVEN_MIRROR"] = '100%25 "a#b?"'
        self.assertEqual(self.locked(), ["ex:lib:1.0", "lib-1.0.jar"])


if __name__ == "__main__":
    harness.main()
