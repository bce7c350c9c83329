# Tests of scanout-run: our own SDL program, SDL's test suite, and Debian's games.
# SDL2_COMPAT=FOLDER repeats the first two on the sdl2-compat whose libraries are there.

$(OBJ)/tests/sdl/%.o $(OBJ)/tidy/tests/sdl/%.ok: EXTRA_FLAGS = $(call package_cflags,sdl2)
$(BUILD)/tests/sdl_game: EXTRA_LIBS += -lSDL2
$(eval $(call program,$(BUILD)/tests/sdl_game,tests/sdl/sdl_game.c))

.PHONY: test-ports test-all-ports
test-ports: ## run SDL's own tests and three of Debian's games under scanout-run
	@tools/install-packages.sh build test guest ports
	@$(MAKE) -j$(JOBS) all test-programs $(BUILD)/tests/sdl_game
	@SCANOUT_BUILD=$(BUILD) $(PYTHON) -m pytest -q -rfE tests/sdl $(PORTS_OPTIONS)

test-all-ports: ## the same with eleven games, which take a gigabyte
	@tools/install-packages.sh games
	@$(MAKE) test-ports PORTS_OPTIONS=--all-games
