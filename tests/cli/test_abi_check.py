"""The ABI check refuses each way to break a program, and accepts each way to grow."""

import subprocess
import sys

import pytest

HEADER = """
#include <stdbool.h>
#include <stdint.h>
#define SC_LIMIT 64
typedef enum sc_kind { SC_FIRST, SC_SECOND } sc_kind;
typedef struct sc_narrow { float x; bool flag; uint32_t reserved[5]; } sc_narrow;
typedef struct sc_wide { double value; void (*call)(int); uint32_t reserved[4]; } sc_wide;
typedef struct sc_fixed { char letter; int number; } sc_fixed;
int sc_call(const sc_narrow *narrow, sc_kind kind);
"""
SYMBOLS = "SCANOUT_0.1 { global: sc_call; };\nSCANOUT_0.2 { global: sc_*; } SCANOUT_0.1;\n"


@pytest.fixture
def check(root, tmp_path):
    def check_change(old, new):
        assert (HEADER + SYMBOLS).count(old) == 1
        for name, text in [("released", HEADER), ("today", HEADER.replace(old, new))]:
            (tmp_path / name / "scanout").mkdir(parents=True)
            (tmp_path / name / "scanout/scanout.h").write_text(text)
        (tmp_path / "symbols").write_text(SYMBOLS.replace(old, new))
        return subprocess.run(
            [sys.executable, root / "tools/check_abi.py", "--symbols", "symbols", "today",
             "0.1.0=released"], cwd=tmp_path, capture_output=True, text=True)

    return check_change


@pytest.mark.parametrize("old, new", [
    ("uint32_t reserved[5];", "float y; uint32_t reserved[4];"),
    ("uint32_t reserved[5];", "float five[5];"),
    ("uint32_t reserved[4];", "void *user; uint32_t reserved[4 - sizeof(void *) / 4];"),
    ("SC_SECOND", "SC_SECOND, SC_THIRD"),
    ("int sc_call(", "void sc_other(void); int sc_call("),
    ("*narrow, sc_kind kind", "*renamed, sc_kind other"),
])
def test_growth_is_accepted(check, old, new):
    result = check(old, new)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.count("kept") == 3


@pytest.mark.parametrize("old, new, complaint", [
    ("uint32_t reserved[5];", "float y; uint32_t reserved[5];", "was 28 bytes"),
    ("bool flag;", "bool flag, in_padding;", "in_padding lies outside"),
    ("char letter;", "char letter, in_padding;", "in_padding lies outside"),
    ("uint32_t reserved[5];", "void *user; uint32_t reserved[3];", "aligned to 8"),
    ("float x;", "int32_t x;", "sc_narrow.x was float"),
    ("(*call)(int)", "(*call)(long)", "sc_wide.call was"),
    ("SC_FIRST,", "SC_FIRST, SC_BETWEEN,", "SC_SECOND was 1"),
    ("SC_LIMIT 64", "SC_LIMIT 32", "SC_LIMIT was"),
    ("sc_kind kind)", "sc_kind kind, int more)", "sc_call() was"),
    ("int sc_call(", "int sc_renamed(", "sc_call is no longer"),
    ("global: sc_call;", "", "sc_call must keep the symbol version SCANOUT_0.1"),
])
def test_a_break_is_named(check, old, new, complaint):
    result = check(old, new)
    assert result.returncode == 1
    assert complaint in result.stdout


def test_a_break_on_32_bit_arm_alone_is_found(check):
    result = check("uint32_t reserved[4];", "void *one, *two;")
    assert result.returncode == 1
    assert result.stdout.count("kept") == 2
    assert "sc_wide was 32 bytes" in result.stdout.split("arm-linux-gnueabihf")[1]
