# Checks of what boards need: ARM builds, other kernels, older systems, and a small footprint.

BOARDS := aarch64-linux-gnu arm-linux-gnueabihf

# Nobody debugs these builds, and debug data is a fifth of the compiler's work.
CHECK_CFLAGS := CFLAGS=-O2

# $(call make_for_board,TRIPLET,ARGUMENTS)
make_for_board = sysroot=$$(tools/make-sysroot.sh $1) && $(MAKE) -j$(JOBS) $(CHECK_CFLAGS) \
	BUILD=$(BUILD)/$1 CROSS_COMPILE=$1- SYSROOT="$$sysroot" $2

.PHONY: test-boards test-footprint $(BOARDS:%=board-%)
$(BOARDS:%=board-%): board-%:
	+@$(call make_for_board,$*,all)

test-boards: ## test on emulated ARM boards, three kernels and vkms, Debian 11, musl and ARMv6
	@tools/install-packages.sh build test guest boards systems
	@$(MAKE) -j$(JOBS) all test-programs
	@$(MAKE) $(BOARDS:%=board-%)
	@SCANOUT_BUILD=$(BUILD) $(PYTHON) -m pytest -q -rfEs tests/boards \
		--ignore=tests/boards/test_footprint.py

test-footprint: ## check hello's size, links and memory, and that MINIMAL=1 draws the same
	@tools/install-packages.sh build test
	@$(MAKE) -j$(JOBS) all
	@$(MAKE) -j$(JOBS) $(CHECK_CFLAGS) BUILD=$(BUILD)/minimal MINIMAL=1 all $(addprefix \
		$(BUILD)/minimal/tests/programs/,order_gallery asset_viewer)
	@SCANOUT_BUILD=$(BUILD) $(PYTHON) -m pytest -q -s tests/boards/test_footprint.py

# The renderer alone, linked statically so that qemu-user needs no libraries for it.
KERNEL_SOURCES := tests/kernels/hashes.c $(addprefix tests/unit/render/,\
	busy_scene.c busy_shapes.c busy_lights.c busy_poses.c busy_numbers.c offscreen.c)
$(BUILD)/kernel-hashes: $(call objects_of,$(KERNEL_SOURCES)) $(INTERNAL_LIBRARY)
	$(call announce,LINK)
	$(Q)$(LINK) -static $^ $(SYSTEM_LIBS) -o $@

# The scenes hold mistakes on purpose, and the engine complains of each.
$(BUILD)/kernel-hashes.txt: $(BUILD)/kernel-hashes
	@$(EMULATOR) $< >$@ 2>$@.log; status=$$?; grep -v 'said once' $@.log; exit $$status

# $(call arm_kernels,TRIPLET,EMULATOR)
define arm_kernels
	+@$(call make_for_board,$1,EMULATOR=$2 $(BUILD)/$1/kernel-hashes.txt)
	diff tests/pictures/busy-scenes.txt $(BUILD)/$1/kernel-hashes.txt
endef

.PHONY: test-arm-kernels
test-arm-kernels: ## check under qemu-user that NEON draws what plain C and this machine draw
	@tools/install-packages.sh build boards
	@$(MAKE) -j$(JOBS) $(BUILD)/kernel-hashes.txt
	diff tests/pictures/busy-scenes.txt $(BUILD)/kernel-hashes.txt
	$(call arm_kernels,aarch64-linux-gnu,qemu-aarch64)
	$(call arm_kernels,arm-linux-gnueabihf,qemu-arm)
