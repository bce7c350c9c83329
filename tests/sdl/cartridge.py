"""A Game Boy cartridge for RetroArch's core: blank and silent until A is pressed, and then a
chequerboard and a tone of 440 Hz."""


def store(register, value):
    return bytes([0x3E, value, 0xE0, register])  # ld a, value; ldh (register), a


def cartridge():
    lcd, palette, pad = 0x40, 0x47, 0x00
    program = b"".join([
        store(lcd, 0), store(palette, 0),
        bytes([0x21, 0x00, 0x80]),  # ld hl, the first tile
        bytes([0x3E, 0xF0] + 8 * [0x22] + [0x3E, 0x0F] + 8 * [0x22]),  # ld (hl+), a: its rows
        store(lcd, 0x91), store(pad, 0x10),
        bytes([0xF0, pad, 0xE6, 0x01, 0x20, 0xFA]),  # wait until bit 0 of the pad falls
        store(palette, 0xC0),
        store(0x26, 0x80), store(0x24, 0x77), store(0x25, 0xFF),  # sound on, on both sides
        store(0x16, 0x80), store(0x17, 0xF0), store(0x18, 0xD6), store(0x19, 0x86),  # channel 2
        bytes([0x18, 0xFE]),  # stay here
    ])
    entry = bytes(0x100) + bytes([0x00, 0xC3, 0x50, 0x01])  # nop; jp 0x150
    return (entry.ljust(0x150, b"\0") + program).ljust(0x8000, b"\0")
