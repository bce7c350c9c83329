# The benchmark. Rival libraries are linked only into the programs under $(BUILD)/bench.
# A suite is a tools/bench/suite_NAME.py; its programs are prerequisites of bench-programs.

RENDER_PEERS := pixman sdl llvmpipe cairo
$(BUILD)/bench/pixman: EXTRA_LIBS += -lpixman-1
$(BUILD)/bench/sdl: EXTRA_LIBS += -lSDL2
$(BUILD)/bench/llvmpipe: EXTRA_LIBS += -lOSMesa
$(BUILD)/bench/cairo: EXTRA_LIBS += -lcairo
$(OBJ)/tools/bench/peers/cairo.o $(OBJ)/tidy/tools/bench/peers/cairo.ok: \
	EXTRA_FLAGS += $(call package_cflags,cairo)
$(OBJ)/tools/bench/peers/pixman.o $(OBJ)/tidy/tools/bench/peers/pixman.ok: \
	EXTRA_FLAGS += $(call package_cflags,pixman-1)
$(foreach name,$(RENDER_PEERS),$(eval $(call program,$(BUILD)/bench/$(name),\
	$(addprefix tools/bench/,peers/$(name).c peers/peer.c scenes.c crowd.c timing.c),$(INTERNAL_LIBRARY))))
$(BUILD)/bench/llvmpipe: $(call objects_of,$(wildcard tools/bench/peers/llvmpipe_*.c))

$(foreach name,tasks sweep,$(eval $(call program,$(BUILD)/bench/$(name),\
	tools/bench/sim/$(name).c tools/bench/timing.c,$(INTERNAL_LIBRARY))))

$(foreach name,level map list,$(eval $(call program,$(BUILD)/bench/$(name),\
	tools/bench/kit/$(name).c tools/bench/timing.c,$(INTERNAL_LIBRARY))))

$(eval $(call program,$(BUILD)/bench/goo,\
	tools/bench/sim/goo.c $(filter-out %/main.c,$(call sources_in,game/goo)),$(INTERNAL_LIBRARY)))

$(BUILD)/bench/tbb: tools/bench/sim/tbb.cpp tools/bench/sim/tasks.h \
		$(call objects_of,tools/bench/timing.c kernel_if/base/clock.c)
	$(call announce,CXX)
	$(Q)$(CXX) $(CFLAGS) -Wall -Wextra -I. $(filter-out %.h,$^) -ltbb -pthread -o $@

$(BUILD)/bench/sdl-show: EXTRA_LIBS += -lSDL2
$(OBJ)/tools/bench/peers/sdl_show.o $(OBJ)/tidy/tools/bench/peers/sdl_show.ok: \
	EXTRA_FLAGS += $(call package_cflags,sdl2)
$(eval $(call program,$(BUILD)/bench/sdl-show,tools/bench/peers/sdl_show.c tools/bench/timing.c \
	kernel_if/base/clock.c))
$(eval $(call program,$(BUILD)/bench/show,tools/bench/show/show.c tools/bench/timing.c,$(INTERNAL_LIBRARY)))

SOUND_BENCHMARKS := mixing underruns drift
$(BUILD)/bench/mixing: EXTRA_LIBS += -lSDL2
$(foreach name,$(SOUND_BENCHMARKS),$(eval $(call program,$(BUILD)/bench/$(name),\
	tools/bench/sound/$(name).c tools/bench/timing.c,$(INTERNAL_LIBRARY))))

# What the suite `arm` runs under qemu-user. ARM_PROGRAMS="goo ..." builds others in their place.
ARM_PROGRAMS ?= scanout-bench riftwing bench/pixman bench/llvmpipe
bench-arm-programs:
	+@sysroot=$$(tools/make-sysroot.sh --peers aarch64-linux-gnu) && $(MAKE) -j$(JOBS) CFLAGS=-O2 \
		BUILD=$(BUILD)/arm CROSS_COMPILE=aarch64-linux-gnu- SYSROOT="$$sysroot" \
		$(addprefix $(BUILD)/arm/,$(ARM_PROGRAMS))

.PHONY: bench bench-programs bench-arm-programs
bench-programs: $(addprefix $(BUILD)/bench/,$(RENDER_PEERS) $(SOUND_BENCHMARKS) tasks sweep goo tbb \
	level map list show sdl-show) $(BUILD)/tests/programs/steady_load

bench: ## measure speed beside other libraries (SUITES="render ..." picks some)
	@tools/install-packages.sh build bench
	@$(MAKE) -j$(JOBS) all bench-programs
ifneq ($(filter arm,$(or $(SUITES),arm)),)
	@tools/install-packages.sh model
	@$(MAKE) bench-arm-programs
endif
	@$(PYTHON) -B tools/bench/run.py --build $(BUILD) $(SUITES)
