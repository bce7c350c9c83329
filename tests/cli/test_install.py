"""make install, and a user's first program built against the result."""

import json
import re
import subprocess
import tarfile

import pytest


def make(root, build, *arguments):
    """`-o all` installs what is there, whatever flags it was built with."""
    subprocess.run(["make", "-s", "-C", root, f"BUILD={build}", "-o", "all", *arguments],
                   check=True, stdout=subprocess.DEVNULL)


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


@pytest.fixture(scope="module")
def prefix(root, build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    make(root, build, "install", f"PREFIX={folder}")
    return folder


@pytest.mark.parametrize("kind", ["shared", "static"])
def test_the_readmes_program_builds_as_the_manual_says(kind, prefix, root, run, tmp_path):
    program = re.search(r"```c\n(.*?)```", (root / "README.md").read_text(), re.S)[1]
    (tmp_path / "game.c").write_text(program)
    commands = re.findall(r"^cc game\.c .*", (root / "docs/shipping.md").read_text(), re.M)
    subprocess.run(f"export PKG_CONFIG_PATH={prefix}/lib/pkgconfig; {commands[kind == 'static']}",
                   shell=True, check=True, cwd=tmp_path)
    linked = subprocess.check_output(["ldd", tmp_path / "game"], text=True)
    assert (f"{prefix}/lib/libscanout.so.0" in linked) == (kind == "shared")
    assert run(tmp_path / "game", "--frames", 3, "--stats", "stats.json").returncode == 0
    assert json.loads((tmp_path / "stats.json").read_text())["frames"] == 3


@pytest.mark.parametrize("library, flag", [("libscanout.so", "-D"), ("libscanout.a", "-g")])
def test_a_library_shows_only_our_names(library, flag, prefix):
    listing = subprocess.check_output(["nm", flag, "--defined-only", prefix / "lib" / library])
    names = re.findall(r"^\w+ [^A] ([^@\n]*)", listing.decode(), re.M)
    assert "sc_run" in names
    assert [name for name in names if not name.startswith("sc_")] == []


def test_an_installed_example_builds_with_the_files_that_it_embeds(prefix, run, tmp_path):
    subprocess.run(f"export PKG_CONFIG_PATH={prefix}/lib/pkgconfig; cc game/examples/platformer.c "
                   f"$(pkg-config --cflags --libs scanout) -lm -o {tmp_path}/game",
                   shell=True, check=True, cwd=prefix / "share/doc/scanout")
    assert run(tmp_path / "game", "--frames", 3, LD_LIBRARY_PATH=prefix / "lib").returncode == 0


def test_every_program_runs_and_has_a_man_page(prefix, run):
    programs = files_under(prefix / "bin")
    assert "riftwing" in programs
    for name in programs:
        assert run(prefix / "bin" / name, "--version").returncode == 0
        assert list(prefix.glob(f"share/man/man?/{name}.?"))


def test_destdir_stages_and_uninstall_leaves_nothing(root, build, tmp_path):
    stage = tmp_path / "a stage"
    make(root, build, "install", f"DESTDIR={stage}", "PREFIX=/usr")
    assert "libdir=/usr/lib\n" in (stage / "usr/lib/pkgconfig/scanout.pc").read_text()
    make(root, build, "uninstall", f"DESTDIR={stage}", "PREFIX=/usr")
    assert files_under(stage) == []


def test_the_source_archive_has_everything_but_the_build(root, tmp_path):
    make(root, tmp_path, "dist")
    with tarfile.open(next(tmp_path.glob("scanout-*.tar.gz"))) as archive:
        packed = {name.split("/")[1] for name in archive.getnames()}
    present = {path.name for path in root.iterdir() if not path.name.startswith((".", "build"))}
    assert present <= packed
    assert "build" not in packed
