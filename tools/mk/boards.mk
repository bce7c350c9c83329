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

test-footprint: ## check hello's size, links and memory, and that MINIMAL=1 draws the same
	@tools/install-packages.sh build test
	@$(MAKE) -j$(JOBS) all
	@$(MAKE) -j$(JOBS) BUILD=$(BUILD)/minimal MINIMAL=1 all $(addprefix \
		$(BUILD)/minimal/tests/programs/,order_gallery asset_viewer)
	@SCANOUT_BUILD=$(BUILD) $(PYTHON) -m pytest -q -s tests/boards/test_footprint.py

# The renderer alone needs only the C library, so a cross compiler builds this with no sysroot.
KERNEL_SOURCES := tests/kernels/hashes.c $(addprefix tests/unit/render/,busy_scene.c offscreen.c)
KERNEL_OBJECTS := $(call objects_of,$(KERNEL_SOURCES)) $(filter $(addprefix $(OBJ)/,\
	engine/render/% engine/math/% $(patsubst %,engine/base/%.o,hash objects util) \
	$(patsubst %,kernel_if/base/%.o,cpu memory report utf8)),$(LIBRARY_OBJECTS))
$(BUILD)/kernel-hashes: $(KERNEL_OBJECTS)
	$(call announce,LINK)
	$(Q)$(LINK) -static $^ -lm -o $@

$(BUILD)/kernel-hashes.txt: $(BUILD)/kernel-hashes
	$(EMULATOR) $< >$@

# $(call arm_kernels,TRIPLET,EMULATOR)
define arm_kernels
	@$(MAKE) -j$(JOBS) BUILD=$(BUILD)/kernels-$1 CROSS_COMPILE=$1- CC=$1-gcc EMULATOR=$2 MINIMAL=1 \
		PKG_CONFIG=true $(BUILD)/kernels-$1/kernel-hashes.txt
	diff tests/pictures/busy-scenes.txt $(BUILD)/kernels-$1/kernel-hashes.txt
endef

.PHONY: test-arm-kernels
test-arm-kernels: ## check under qemu-user that NEON draws what plain C and this machine draw
	@tools/install-packages.sh build boards
	@$(MAKE) -j$(JOBS) $(BUILD)/kernel-hashes.txt
	diff tests/pictures/busy-scenes.txt $(BUILD)/kernel-hashes.txt
	$(call arm_kernels,aarch64-linux-gnu,qemu-aarch64)
	$(call arm_kernels,arm-linux-gnueabihf,qemu-arm)
