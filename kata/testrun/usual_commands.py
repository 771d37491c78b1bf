"""Suggests the lines of kata.toml that run a test file in another language."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from kata.textfiles import read_text


@dataclass(frozen=True)
class UsualCommand:
    """A usual command is how one runner is run, and where it then writes its report."""

    command: str
    # None if the runner writes no JUnit XML.
    report: str | None = None
    # What must be installed for it to write that report.
    reporter: str | None = None

    @property
    def settings(self) -> str:
        values = {"test_command": self.command, "test_report": self.report}
        return "\n".join(f"{key} = {json.dumps(value)}" for key, value in values.items() if value)


REPORT = "junit.xml"
NODE = UsualCommand(
    "node --test --test-reporter=spec --test-reporter-destination=stdout"
    f" --test-reporter=junit --test-reporter-destination={REPORT}",
    REPORT,
)
# By a name that the test file or package.json holds in quotes. The first that is found wins.
JAVASCRIPT = {
    "node:test": NODE,
    "vitest": UsualCommand(
        f"npx vitest run --reporter=default --reporter=junit --outputFile={REPORT}", REPORT
    ),
    "jest": UsualCommand(
        "npx jest --reporters=default --reporters=jest-junit", REPORT, "jest-junit"
    ),
    "mocha": UsualCommand(f"npx mocha --reporter xunit --reporter-option output={REPORT}", REPORT),
}
RSPEC = UsualCommand(
    f"rspec --format progress --format RspecJunitFormatter --out {REPORT}",
    REPORT,
    "rspec_junit_formatter",
)
MINITEST = UsualCommand(
    "ruby -Ilib -Itest -rminitest/reporters"
    " -e 'Minitest::Reporters.use! Minitest::Reporters::JUnitReporter.new'"
    " -e 'Dir[%q({,test/**/,tests/**/}{*_test,test_*}.rb)].each { require File.expand_path _1 }'",
    "test/reports/TEST-*.xml",
    "minitest-reporters",
)
BY_ENDING = {
    ".py": UsualCommand(f"pytest --junitxml={REPORT}", REPORT),
    ".go": UsualCommand(f"gotestsum --junitfile {REPORT}", REPORT, "gotestsum"),
    ".rs": UsualCommand("cargo test"),
    ".cs": UsualCommand("dotnet test"),
}


def usual_command(folder: Path, test_file: str) -> UsualCommand:
    """Choose by the file's language, and by the build files that the project has."""

    def has(pattern: str) -> bool:
        return any(folder.glob(pattern))

    match ending := Path(test_file).suffix:
        case ".js" | ".mjs" | ".cjs" | ".jsx" | ".ts" | ".mts" | ".tsx":
            return _for_javascript(folder, test_file)
        case ".rb":
            usual = RSPEC if test_file.endswith("_spec.rb") else MINITEST
            bundler = "bundle exec " if has("Gemfile") else ""
            return replace(usual, command=bundler + usual.command)
        case ".java" | ".kt" | ".groovy" if has("build.gradle*"):
            gradle = "./gradlew" if has("gradlew") else "gradle"
            return UsualCommand(f"{gradle} cleanTest test", "build/test-results/test/*.xml")
        case ".java" | ".kt":
            maven = "./mvnw" if has("mvnw") else "mvn"
            return UsualCommand(f"{maven} -q test", "target/surefire-reports/TEST-*.xml")
        case ".php":
            phpunit = "php vendor/bin/phpunit" if has("vendor/bin/phpunit") else "phpunit"
            tests = Path(test_file).parts[0]
            return UsualCommand(f"{phpunit} --log-junit {REPORT} {tests}", REPORT)
    return BY_ENDING.get(ending, UsualCommand("make test"))


def _for_javascript(folder: Path, test_file: str) -> UsualCommand:
    package = "".join(map(read_text, folder.glob("package.json")))
    text = read_text(folder / test_file) + package
    for name, usual in JAVASCRIPT.items():
        if re.search(f"""["']{name}["']""", text):
            return usual
    has_own_script = re.search(r'"test":\s*"(?!echo|node --test)', package)
    return UsualCommand("npm test") if has_own_script else NODE
