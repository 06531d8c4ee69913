"""The .vsix, and the parts of the extension that run without VS Code."""

import json
import re
import zipfile
from xml.etree import ElementTree

from tests import harness
from tests.editors import setups
from tests.editors.setups import INSTALLED

EXTENSION = INSTALLED / "vscode"
PACKAGE = json.loads((EXTENSION / "package.json").read_text())
# Loads the extension and all that it requires. VS Code's module is only a source of base classes.
LOAD = """
const Module = require("module");
const load = Module._load;
const vscode = new Proxy({}, { get: () => class {} });
Module._load = (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest));
console.log(Object.keys(require("./extension")).join());
"""
FIND = """
const [, file, program, folder, ...flags] = process.argv;
require(file).serverCommand(program, flags, folder).then(
  (server) => console.log(`${server.command} in ${server.options.cwd}`),
  (error) => console.log(error.message),
);
"""


class Vsix(setups.EditorTest):
    def pack(self, folder):
        self.succeed("python3", "-B", EXTENSION / "write_vsix.py", setups.NODE_MODULES, folder)
        return self.folder / folder / setups.documented("VS Code", "sh").split()[-1]

    def test_it_holds_all_that_it_needs(self):
        with zipfile.ZipFile(self.pack("out put")) as archive:
            archive.extractall(self.folder)
        self.assertEqual(self.succeed("node", "-e", LOAD).out, "activate,deactivate\n")
        for path in re.findall(r'"\./(.*?)"', json.dumps(PACKAGE["contributes"])):
            json.loads((self.folder / "extension" / path).read_text())
        self.assertFalse((self.folder / "extension/node_modules/vscode-textmate").exists())
        identity = ElementTree.parse(self.folder / "extension.vsixmanifest").find(".//{*}Identity")
        self.assertEqual(identity.get("Version"), self.dawnc("version").out.split()[1])

    def test_the_same_sources_give_the_same_bytes(self):
        with zipfile.ZipFile(first := self.pack("first")) as archive:
            self.assertEqual({entry.date_time[0] for entry in archive.infolist()}, {1980})
        self.assertEqual(first.read_bytes(), self.pack("second").read_bytes())

    def test_the_lock_file_pins_contents_and_names_no_host(self):
        text = (EXTENSION / "package-lock.json").read_text()
        self.assertNotIn("://", text)
        for name, entry in json.loads(text)["packages"].items():
            self.assertTrue(name == "" or entry["integrity"].startswith("sha512-"), name)


class SemanticTokens(setups.EditorTest):
    def test_names_keep_their_places(self):
        # `let a = b`, then `if if c` two lines below.
        tokens = [0, 2, 3, 0, 0, 0, 4, 1, 1, 3, 0, 2, 1, 2, 0, 0, 2, 1, 1, 0]
        tokens += [2, 1, 2, 0, 0, 0, 3, 2, 0, 0, 0, 3, 1, 1, 0]
        file = json.dumps(str(EXTENSION / "semantic_tokens.js"))
        call = f"namesAmong(Uint32Array.from({tokens}), ['keyword', 'variable', 'operator'])"
        kept = self.succeed("node", "-p", f"require({file}).{call}.join(' ')").out
        self.assertEqual(kept, "0 6 1 1 3 0 4 1 1 0 2 7 1 1 0\n")


class ServerCommand(setups.EditorTest):
    def found(self, *arguments, path="/none"):
        node = self.succeed("sh", "-c", "command -v node").out.strip()
        script = ["-e", FIND, EXTENSION / "server.js", *arguments]
        out = self.succeed("env", f"PATH={path}", node, *script).out
        return out.strip().replace(str(self.folder), "HOME")

    def test_a_bare_name(self):
        self.write("first/dawnc", "not a program")
        self.write_tool("se cond/dawnc", "")
        path = f"{self.folder}/first:{self.folder}/se cond"
        self.assertEqual(self.found("dawnc", path=path), "HOME/se cond/dawnc in /")
        self.assertEqual(self.found("dawnc"), "HOME/.local/bin/dawnc in /")
        self.assertEqual(self.found("other"), '"other" is not on PATH or in ~/.local/bin')

    def test_a_path(self):
        self.write_tool("tools/dawnc", "")
        for setting in ["~/tools/dawnc", f"{self.folder}/tools/dawnc", "./tools/dawnc"]:
            self.assertEqual(self.found(setting, self.folder), "HOME/tools/dawnc in HOME")
        self.assertEqual(self.found("~/tools"), "there is no program at HOME/tools")

    def test_a_server_that_fails_gives_its_reason(self):
        refusal = self.dawnc("lsp", "--edition", "9").err.splitlines()[0]
        self.assertEqual(self.found("dawnc", self.folder, "--edition", "9"), refusal)

    def test_an_untrusted_workspace_cannot_choose_the_program(self):
        self.write_tool("dawnc", "")
        self.assertEqual(self.found("dawnc", path=".::"), "HOME/.local/bin/dawnc in /")
        self.assertIn("needs an open folder that you trust", self.found("./dawnc"))
        settings = PACKAGE["contributes"]["configuration"]["properties"]
        self.assertEqual(
            PACKAGE["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"],
            [name for name in settings if name.startswith("dawn.server.")],
        )


if __name__ == "__main__":
    harness.main()
