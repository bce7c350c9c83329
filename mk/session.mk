# The guardian is a small program of its own, which the library carries and runs from memory.

GUARDIAN := $(OBJ)/sc-guardian
GUARDIAN_SOURCES := kernel_if/base/clock.c kernel_if/session/terminal.c \
	$(addprefix kernel_if/session/guardian/,process.c protocol.c vitals.c)

# With neither sanitizers nor padding: it is copied into every game.
$(GUARDIAN): $(GUARDIAN_SOURCES) $(wildcard kernel_if/session/*.h kernel_if/session/*/*.h) $(FLAGS_FILE)
	$(call announce,LINK)
	$(Q)$(CC) $(filter-out -fsanitize=% --coverage,$(TARGET_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)) \
		$(INTERNAL_FLAGS) -Os -s -ffunction-sections -Wl,--gc-sections,-z,norelro,-z,now \
		-Wl,--defsym=main=kif_guardian_main $(GUARDIAN_SOURCES) -o $@

$(OBJ)/kernel_if/session/guardian/spawn.o: $(GUARDIAN)
$(OBJ)/kernel_if/session/guardian/spawn.o $(OBJ)/tidy/kernel_if/session/guardian/spawn.ok: \
	private EXTRA_FLAGS += -DKIF_GUARDIAN_PROGRAM='"$(GUARDIAN)"'

# The unit tests put a stand-in for the kernel beneath the session: each WRAP in it takes a call.
FAKED_CALLS := $(shell sed -n 's/^WRAP([a-z_]*, \([a-z0-9_]*\),.*/\1/p' \
	tests/unit/session/fake_kernel.c 2>/dev/null)
$(BUILD)/tests/unit/session/%: private EXTRA_LIBS += $(FAKED_CALLS:%=-Wl,--wrap=%) \
	-Wl,--undefined=fake_kernel_boot
