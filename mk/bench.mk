# The benchmark. Rival libraries are linked only into the programs under $(BUILD)/bench.
# A suite is a tools/bench/suite_NAME.py; its programs are prerequisites of bench-programs.

RENDER_PEERS := pixman sdl llvmpipe
$(BUILD)/bench/pixman: EXTRA_LIBS += -lpixman-1
$(BUILD)/bench/sdl: EXTRA_LIBS += -lSDL2
$(BUILD)/bench/llvmpipe: EXTRA_LIBS += -lOSMesa
$(OBJ)/tools/bench/peers/pixman.o $(OBJ)/tidy/tools/bench/peers/pixman.ok: \
	EXTRA_FLAGS += $(call package_cflags,pixman-1)
$(foreach name,$(RENDER_PEERS),$(eval $(call program,$(BUILD)/bench/$(name),\
	$(addprefix tools/bench/,peers/$(name).c peers/peer.c scenes.c timing.c),$(INTERNAL_LIBRARY))))

.PHONY: bench bench-programs
bench-programs: $(RENDER_PEERS:%=$(BUILD)/bench/%)

bench: ## measure speed beside other libraries (SUITES="render ..." picks some)
	@tools/install-packages.sh build bench
	@$(MAKE) -j$(JOBS) all bench-programs
	@$(PYTHON) -B tools/bench/run.py --build $(BUILD) $(SUITES)
