"""Builds one program natively and for the JVM."""

import re

from tests import harness
from tests.harness import DAWN, DAWNC, JAVA, ROOT

MAVEN = {"DAWN_MAVEN_MIRROR": "/usr/share/maven-repo"}


def commands_for(source):
    """The source is a lone file, which has the shipped packages with no manifest."""
    folder = harness.new_folder()
    (folder / "main.dawn").write_text(source)
    for driver, output in [(DAWNC, "main"), (DAWN, "main.jar")]:
        built = harness.run(
            driver, "build", "-O0", "main.dawn", "-o", output, cwd=folder, env=MAVEN
        )
        assert built.status == 0, built.err
    return [[folder / "main"], [*JAVA, "-XX:TieredStopAtLevel=1", "-jar", folder / "main.jar"]]


def blocks_of(page, language):
    text = (ROOT / "docs/guide" / page).read_text()
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)
