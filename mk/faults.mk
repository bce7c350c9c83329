# The test of power cuts and full disks stands between the library and these calls.

$(BUILD)/tests/unit/store/test_faults: EXTRA_LIBS += -Wl,--wrap=write,--wrap=fsync,--wrap=rename
