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


@pytest.fixture(scope="module")
def reference():
    return subprocess.check_output([sys.executable, ROOT / "tools/api_reference.py"], text=True)


def declarations_in(reference):
    code = "".join(re.findall(r"^```h\n(.*?)^```", reference, re.M | re.S))
    return re.sub(r"/\*.*?\*/", "", code, flags=re.S)


def compile_the_headers(*options):
    source = "#include <scanout/scanout.h>\n"
    return subprocess.check_output(["cc", *STRICT, *options, "-xc", "-"], input=source, text=True)


def test_the_reference_is_up_to_date(reference):
    assert reference == (ROOT / "docs/api.md").read_text(), "run `make docs`"


def test_the_reference_has_every_call(reference, build):
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", build / "libscanout.so"])
    exported = set(re.findall(r" [^A] (\w+)(?:@.*)?$", symbols.decode(), re.M))
    assert "sc_run" in exported
    assert exported - set(re.findall(r"\b(sc_\w+)\(", declarations_in(reference))) == set()


def test_the_reference_has_every_constant(reference):
    macros = set(re.findall(r"^#define (SC_\w+)", compile_the_headers("-E", "-dM"), re.M))
    missing = macros - set(re.findall(r"^#define (\w+)", declarations_in(reference), re.M))
    assert missing == {"SC_API", "SC_INLINE", "SC_PRINTF", "SC_RESERVED"}


def test_the_reference_has_every_type_field_and_value(reference, tmp_path):
    """The compiler says what there is, so this shares no blind spot with the generator."""
    compile_the_headers("-c", "-g", "-fno-eliminate-unused-debug-types", "-o", tmp_path / "all.o")
    dump = subprocess.check_output(["readelf", "--debug-dump=info", tmp_path / "all.o"], text=True)
    code = declarations_in(reference)
    bodies = dict(re.findall(r"struct (\w+) {(.*?)^}", code, re.M | re.S))
    everywhere = set(re.findall(r"\w+", code))
    struct, places = "", {}
    for entry in dump.split("(DW_TAG_")[1:]:
        tag = entry.partition(")")[0]
        name = "".join(re.findall(r"DW_AT_name .*: (\w+)$", entry, re.M))
        if tag == "structure_type":
            struct = name
        elif tag == "member" and struct.startswith("sc_") and not name.startswith("reserved"):
            places[f"{struct}.{name}"] = re.findall(r"\w+", bodies.get(struct, ""))
        elif tag in ("enumerator", "typedef") and name.lower().startswith("sc_"):
            places[name] = everywhere
    assert {"sc_game.draw", "SC_BLEND_ADD", "sc_color"} <= set(places)
    assert [name for name, place in places.items() if name.split(".")[-1] not in place] == []


def test_the_reference_has_every_comment(reference):
    def words(text):
        return " ".join(re.findall(r"\w+", text))

    written = words(reference)
    for header in set(HEADERS) - {HEADERS[0].with_name("scanout.h")}:
        text = re.sub(r"^SC_INLINE [^;]*?{.*?^}", "", header.read_text(), flags=re.M | re.S)
        plumbing = r"\n#(?:ifdef|ifndef SC_|define SC_(?:PRINTF|RESERVED))"
        comments = re.findall(rf"/\*((?:[^*]|\*(?!/))*)\*/(?!{plumbing})", text)
        assert [comment for comment in comments if words(comment) not in written] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_paths_and_names_lead_somewhere(page):
    text = page.read_text()
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    paths = re.findall(r"`((?:engine|kernel_if|game|tools|tests)/[a-z_/.-]+)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    public = set(re.findall(r"\w+", " ".join(header.read_text() for header in HEADERS)))
    assert set(re.findall(r"`((?:sc|SC)_\w*[^\W_])[`(]", text)) - public == set()


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", re.sub(r"\]\(.*?\)", "", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text())
    lost = [link for link in links if link[1] not in anchors_of(page.parent / (link[0] or page))]
    assert lost == []


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text()))
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}


def test_the_recipes_name_this_version_and_licence():
    text = (ROOT / "docs/boards.md").read_text()
    version = re.search(r'SC_VERSION "(.*)"', (HEADERS[0].parent / "base.h").read_text())[1]
    assert f"SCANOUT_VERSION = {version}\n" in text and f"scanout_{version}.bb" in text
    assert f"md5={hashlib.md5((ROOT / 'LICENSE').read_bytes()).hexdigest()}" in text
