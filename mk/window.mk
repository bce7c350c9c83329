# The module behind --window. `make` builds it where SDL2 is installed.

WINDOW_MODULE := libscanout-window.so.$(VERSION)
MODULES := $(if $(filter 1,$(MINIMAL)),,$(if $(call installed,sdl2),$(BUILD)/$(WINDOW_MODULE)))

# The library's internal names are hidden, so the module has its own copy of what it borrows.
WINDOW_BORROWS := kernel_if/display/headless.c kernel_if/display/timer.c \
	$(wildcard kernel_if/base/*.c)

$(OBJ)/kernel_if/window/sdl/%.o $(OBJ)/tidy/kernel_if/window/sdl/%.ok: \
	EXTRA_FLAGS = $(call package_cflags,sdl2)

$(BUILD)/$(WINDOW_MODULE): $(call objects_of,$(WINDOW_SOURCES) $(WINDOW_BORROWS))
	$(call announce,LINK)
	$(Q)$(LINK) -shared $^ $(call package_libs,sdl2) -o $@

.PHONY: window
window: $(BUILD)/$(WINDOW_MODULE)
all: $(MODULES)
