# Checks of what boards need: the ARM builds, and a small footprint.

BOARDS := aarch64-linux-gnu arm-linux-gnueabihf

.PHONY: test-boards test-footprint $(BOARDS:%=board-%)
$(BOARDS:%=board-%): board-%:
	@sysroot=$$(tools/make-sysroot.sh $*) && \
		$(MAKE) -j$(JOBS) BUILD=$(BUILD)/$* CROSS_COMPILE=$*- SYSROOT="$$sysroot" all

test-boards: ## build for AArch64 and 32-bit ARM, and play in an emulated board of each
	@tools/install-packages.sh build test guest boards
	@$(MAKE) -j$(JOBS) all
	@$(MAKE) $(BOARDS:%=board-%)
	@SCANOUT_BUILD=$(BUILD) $(PYTHON) -m pytest -q -rfEs tests/boards/test_boards.py

test-footprint: ## check the MINIMAL=1 library's size and links, and hello's memory
	@tools/install-packages.sh build test
	@$(MAKE) -j$(JOBS) BUILD=$(BUILD)/minimal MINIMAL=1 \
		$(BUILD)/minimal/libscanout.so $(BUILD)/minimal/examples/hello
	@SCANOUT_BUILD=$(BUILD)/minimal $(PYTHON) -m pytest -q -s tests/boards/test_footprint.py
