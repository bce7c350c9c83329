"""Finds where a function lies in the installed SDL's jump table, by watching which entry it calls.

    python3 tests/sdl/slots.py NAME...    prints the rows for tools/run/module/slots.h
"""

import ctypes
import os
import subprocess
import sys
import tempfile

# Loaded in SDL's place, it fills the table with functions that tell their own numbers.
TELLTALES = "".join(f"static int f{n}(void) {{ return {n}; }}\n" for n in range(1024))
MODULE = TELLTALES + f"""
static int (*const all[])(void) = {{{", ".join(f"f{n}" for n in range(1024))}}};
int SDL_DYNAPI_entry(unsigned version, int (**table)(void), unsigned size) {{
    for (unsigned i = 0; i < size / sizeof *table && i < 1024; i++)
        table[i] = all[i];
    return 0;
}}
"""


def find_slots(names):
    with tempfile.TemporaryDirectory() as folder:
        module = os.environ["SDL_DYNAMIC_API"] = f"{folder}/telltales.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", module], input=MODULE,
                       text=True, check=True)
        sdl = ctypes.CDLL("libSDL2-2.0.so.0")
        # What returns nothing still leaves the number in the register. SDL_SetError is the
        # exception: it drops its entry's result. Being variadic, it is the table's first.
        return {name: 0 if name == "SetError" else getattr(sdl, f"SDL_{name}")() for name in names}


if __name__ == "__main__":
    for name, slot in find_slots(sys.argv[1:]).items():
        print(f"X({name}, {slot})")
