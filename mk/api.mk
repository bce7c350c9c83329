# What is made from the headers and committed: the API reference, and the ABI's baseline.

ABI_BASELINE := packaging/libscanout.abi
ABI_LIBRARY := $(BUILD)/abi/$(SONAME)

# Always built the same way, whatever the caller's compiler and flags.
define describe_abi
	@tools/install-packages.sh build abi
	@$(MAKE) -j$(JOBS) BUILD=$(BUILD)/abi MINIMAL=1 CC=gcc CFLAGS="-O0 -g" $(ABI_LIBRARY) >/dev/null
	abidw --headers-dir engine/include --drop-private-types --exported-interfaces-only \
		--no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --type-id-style hash \
		$(ABI_LIBRARY) --out-file $1
endef

.PHONY: docs check-abi abi-baseline
docs: ## write docs/api.md from the headers
	$(PYTHON) tools/api_reference.py >docs/api.md.new
	mv docs/api.md.new docs/api.md

check-abi: ## fail if a program built against the baseline could break
	$(call describe_abi,$(BUILD)/abi/libscanout.abi)
	abidiff --no-added-syms --suppressions packaging/private-types.abignore \
		$(ABI_BASELINE) $(BUILD)/abi/libscanout.abi

abi-baseline: ## record the present ABI as the baseline
	$(call describe_abi,$(ABI_BASELINE))
