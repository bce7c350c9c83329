# Games, examples and tools. A folder in game/ or tools/ that has a main.c is a program.

# Games and examples see the public headers only.
$(OBJ)/game/%.o: SOURCE_FLAGS = $(PUBLIC_FLAGS)

GAMES := $(patsubst game/%/main.c,%,$(wildcard game/*/main.c))
TOOLS := $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
EXAMPLES := $(patsubst game/examples/%.c,%,$(wildcard game/examples/*.c))
PROGRAMS := $(GAMES:%=$(BUILD)/%) $(TOOLS:%=$(BUILD)/scanout-%) $(EXAMPLES:%=$(BUILD)/examples/%)

# $(call program,PATH,SOURCES,LIBRARY)
define program
$1: $(call objects_of,$2) $3
	$$(call announce,LINK)
	$$(Q)$$(LINK) $$(filter %.o,$$^) $$(filter %.a,$$^) $$(EXTRA_LIBS) $$(LIBS) -o $$@
endef

$(foreach name,$(GAMES),$(eval \
	$(call program,$(BUILD)/$(name),$(call sources_in,game/$(name)),$(BUILD)/libscanout.a)))
$(foreach name,$(EXAMPLES),$(eval \
	$(call program,$(BUILD)/examples/$(name),game/examples/$(name).c,$(BUILD)/libscanout.a)))
$(foreach name,$(TOOLS),$(eval \
	$(call program,$(BUILD)/scanout-$(name),$(wildcard tools/$(name)/*.c),$(INTERNAL_LIBRARY))))

# An example embeds the files of the folder that has its name.
$(foreach name,$(EXAMPLES),$(eval $(OBJ)/game/examples/$(name).o: $(wildcard game/examples/$(name)/*)))

$(BUILD)/scanout-probe: $(call objects_of,$(wildcard tools/probe/selftest/*.c) \
	$(addprefix tools/bench/,scenes.c crowd.c staging.c crowd_staging.c timing.c))

# The one example in C++ is built where its library is, and for this machine alone.
ifeq ($(if $(MODULES),$(if $(SANITIZE)$(CROSS_COMPILE),,$(call installed,imgui))),yes)
all: $(BUILD)/examples/imgui
endif
$(BUILD)/examples/imgui: game/examples/imgui.cpp $(BUILD)/libscanout.a
	$(call announce,CXX)
	$(Q)$(CXX) $(CFLAGS) -Wall -Wextra $(filter -Werror,$(WARNINGS)) -Iengine/include \
		$(call package_cflags,imgui) $^ $(call package_libs,imgui) $(LIBS) -pthread -o $@

# The module that scanout-run has SDL load. It has the engine in it, and is built where SDL2 is.
SDL_MODULE := libscanout-sdl.so.$(VERSION)
ifeq ($(if $(MODULES),$(call installed,'sdl2 >= 2.24')),yes)
MODULES += $(BUILD)/$(SDL_MODULE)
all: $(BUILD)/$(SDL_MODULE)
endif
$(OBJ)/tools/run/module/%.o: SOURCE_FLAGS = $(PUBLIC_FLAGS) -I. -fPIC -fvisibility=hidden
$(OBJ)/tools/run/module/%.o $(OBJ)/tidy/tools/run/module/%.ok: EXTRA_FLAGS = $(call package_cflags,sdl2)

$(BUILD)/$(SDL_MODULE): $(call objects_of,$(wildcard tools/run/module/*.c) kernel_if/window/keys.c) \
		$(BUILD)/libscanout.a
	$(call announce,LINK)
	$(Q)$(LINK) -shared -Wl,-z,nodelete,--exclude-libs,ALL $^ $(LIBS) -o $@

# Riftwing's rules must give the same state on every CPU, so they may hold no floating point.
# Compiling them once more without its registers turns any that slips in into an error.
RULES_SOURCES := $(wildcard game/riftwing/rules/*.c)
RULES_CHECKS := $(RULES_SOURCES:%.c=$(OBJ)/%.integer.o)

$(OBJ)/%.integer.o: %.c $(FLAGS_FILE)
	$(call announce,CHECK)
	$(Q)$(COMPILE) -O0 -g0 -mgeneral-regs-only -c $< -o $@

ifneq ($(call target_has,__x86_64__ __aarch64__),)
$(BUILD)/riftwing: | $(RULES_CHECKS)
endif

# ---- Playing. `make run ARGS="--players 2"` passes options on to the game. ----

.PHONY: run
run: ## install what is missing, build, and play Riftwing
	@tools/install-packages.sh build
	@$(MAKE) -j$(JOBS) all
	@tools/run-riftwing.sh $(BUILD) $(ARGS)

# PLAY="goo --demo" runs another program, and ACCEL=kvm asks QEMU for hardware virtualisation.
PLAY ?= riftwing --mode 640x480 --render-size 320x240

.PHONY: run-vm
run-vm: ## play Riftwing on the console of a QEMU guest
	@tools/install-packages.sh build test guest
	@$(MAKE) -j$(JOBS) all
	@SCANOUT_BUILD=$(BUILD) PYTHONPATH=tests $(PYTHON) -m guest.play $(PLAY)
