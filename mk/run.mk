# `make run ARGS="--players 2"` passes options on to the game.

.PHONY: run
run: ## install what is missing, build, and play Riftwing
	@tools/install-packages.sh build
	@$(MAKE) -j$(JOBS) all
	@tools/run-riftwing.sh $(BUILD) $(ARGS)
