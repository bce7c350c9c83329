"""The check of the layers refuses each kind of wrong include."""

import shutil
import subprocess
import sys

import pytest


@pytest.mark.parametrize("source, line, complaint", [
    ("engine/jobs/x.c", '#include "engine/core/core.h"', "core is not in a layer below"),
    ("engine/sound/x.c", '#include "engine/input/input.h"', "input is not in a layer below"),
    ("engine/render/kernels/x.c", '#include "engine/render/draw/bins.h"', "include each other"),
    ("engine/kit/x.c", '#include "engine/base/util.h"', "public headers only"),
    ("engine/kit/x.c", "#include <kernel_if/base/clock.h>", "public headers only"),
    ("engine/kit/x.c", '#include "../base/util.h"', "path from the top"),
    ("engine/core/x.c", "#include <sys/epoll.h>", "only kernel_if talks"),
    ("engine/novel/x.c", "", "engine/novel must be"),
    ("kernel_if/base/x.c", '#include "engine/base/util.h"', "lies below the engine"),
    ("kernel_if/base/x.c", "#include <scanout/engine.h>", "only scanout/error.h"),
    ("game/goo/x.c", '#include "engine/base/util.h"', "public headers only"),
])
def test_a_wrong_include_is_named(source, line, complaint, root, tmp_path):
    for folder in ("engine", "kernel_if", "game", "docs"):
        shutil.copytree(root / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.png"))
    (tmp_path / source).parent.mkdir(exist_ok=True)
    (tmp_path / source).write_text(line + "\n")
    result = subprocess.run([sys.executable, root / "tools/check_layers.py", tmp_path],
                            capture_output=True, text=True)
    assert result.returncode == 1
    assert complaint in result.stdout
