"""The manual cannot drift from the code."""

import hashlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
HEADERS = sorted(ROOT.glob("engine/include/scanout/*.h"))
STRICT = ["-Wall", "-Wextra", "-Werror", f"-I{ROOT}/engine/include"]
SAMPLES = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"^```c\n(.*?)^```", page.read_text(), re.M | re.S), 1)
]


@pytest.mark.parametrize("code", SAMPLES)
def test_a_sample_builds_and_runs(code, build, run, tmp_path):
    """One that has no main is linked to an empty one, which shows that its calls exist."""
    is_program = re.search(r"^int main\(", code, re.M)
    if not is_program:
        code = f"#include <scanout/scanout.h>\n{code}\nint main(void) {{}}\n"
    lenient = ["-Wno-unused-parameter"] + ([] if is_program else ["-Wno-unused"])
    subprocess.run(
        ["cc", "-std=c11", *STRICT, *lenient, "-xc", "-", f"-L{build}", "-lscanout", "-lm",
         f"-Wl,-rpath,{build}", "-o", tmp_path / "sample"],
        input=code, text=True, check=True,
    )
    result = run(tmp_path / "sample", "--frames", 10)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("compiler", ["cc -xc -std=c11 -pedantic", "c++ -xc++ -std=c++11"])
def test_each_header_compiles_alone(compiler):
    subprocess.run([*compiler.split(), *STRICT, "-fsyntax-only", *HEADERS], check=True)


def test_the_api_reference_is_up_to_date_and_whole(build):
    generator = ROOT / "tools/api_reference.py"
    generated = subprocess.check_output([sys.executable, generator], text=True)
    assert generated == (ROOT / "docs/api.md").read_text(), "run `make docs`"
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", build / "libscanout.so"])
    exported = re.findall(r" [^A] (\w+)(?:@.*)?$", symbols.decode(), re.M)
    assert "sc_run" in exported
    assert [name for name in exported if not re.search(rf"\b(?=sc_){name}\(", generated)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_paths_and_names_lead_somewhere(page):
    text = page.read_text()
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    paths = re.findall(r"`((?:engine|kernel_if|game|tools|tests)/[a-z_/.-]+)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    public = set(re.findall(r"\w+", " ".join(header.read_text() for header in HEADERS)))
    assert set(re.findall(r"`((?:sc|SC)_\w*[^\W_])[`(]", text)) - public == set()


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text()))
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}


def test_the_recipes_name_this_version_and_licence():
    text = (ROOT / "docs/boards.md").read_text()
    version = re.search(r'SC_VERSION "(.*)"', (HEADERS[0].parent / "base.h").read_text())[1]
    assert f"SCANOUT_VERSION = {version}\n" in text and f"scanout_{version}.bb" in text
    assert f"md5={hashlib.md5((ROOT / 'LICENSE').read_bytes()).hexdigest()}" in text
