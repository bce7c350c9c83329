# The guardian is a small program of its own, which the library carries and runs from memory.

GUARDIAN := $(OBJ)/sc-guardian
GUARDIAN_SOURCES := kernel_if/base/clock.c kernel_if/session/terminal.c \
	$(addprefix kernel_if/session/guardian/,process.c protocol.c vitals.c)

# With neither sanitizers nor padding: it is copied into every game.
$(GUARDIAN): $(GUARDIAN_SOURCES) $(wildcard kernel_if/session/*.h kernel_if/session/*/*.h) $(FLAGS_FILE)
	$(call announce,LINK)
	$(Q)$(CC) $(filter-out -fsanitize=% --coverage,$(TARGET_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)) \
		$(INTERNAL_FLAGS) -Os -s -fno-lto -ffunction-sections -Wl,--gc-sections,-z,norelro,-z,now \
		-Wl,--defsym=main=kif_guardian_main $(GUARDIAN_SOURCES) -o $@

$(OBJ)/kernel_if/session/guardian/spawn.o: $(GUARDIAN)
$(OBJ)/kernel_if/session/guardian/spawn.o $(OBJ)/tidy/kernel_if/session/guardian/spawn.ok: \
	private EXTRA_FLAGS += -DKIF_GUARDIAN_PROGRAM='"$(GUARDIAN)"'

# The unit tests put a stand-in for the kernel beneath the session.
SESSION_FAKES := access epoll_create1 epoll_ctl eventfd glob64 ioctl memfd_create open64 sendmsg \
	setpgid setsid socketpair syscall tcgetattr tcgetpgrp tcsetattr timer_create
$(BUILD)/tests/unit/session/%: private EXTRA_LIBS += $(SESSION_FAKES:%=-Wl,--wrap=%) \
	-Wl,--undefined=fake_kernel_boot
