# Formatters, linters and the API reference.
# FILES="a.c b.h" limits `make format` and `make lint-c` to those files.

files_named = $(sort $(shell find kernel_if engine game tools tests .ci $1 2>/dev/null))
FILES ?= $(call files_named,-name '*.[ch]')

# A stamp for each file, so that clang-tidy runs in parallel and only on what changed.
TIDY_FLAGS = $(INTERNAL_FLAGS) -UNDEBUG
$(OBJ)/tidy/%.simd.ok: TIDY_FLAGS += $(simd_flags_$(lastword $(SIMD_LEVELS)))
$(OBJ)/tidy/%.ok: %.c .clang-tidy
	$(call announce,TIDY)
	$(Q)clang-tidy --quiet $< -- $(TIDY_FLAGS) $(EXTRA_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	$(Q)$(CC) $(TIDY_FLAGS) $(EXTRA_FLAGS) -MM -MP -MT $@ -MF $@.d $< && touch $@

.PHONY: format lint lint-c lint-scripts lint-layers docs
format: ## format the C files in place
	clang-format -i $(FILES)

lint: ## check formatting and layers, and run clang-tidy, shellcheck, flake8 and mypy
	@tools/install-packages.sh build test bench lint
	@$(MAKE) -j$(JOBS) -k lint-c lint-scripts lint-layers

lint-layers:
	$(Q)$(PYTHON) tools/check_layers.py

lint-c: $(patsubst %.c,$(OBJ)/tidy/%.ok,$(filter %.c,$(FILES)))
	$(Q)clang-format --dry-run --Werror $(FILES)

lint-scripts:
	shellcheck $(call files_named,-name '*.sh') .ci/run
	$(PYTHON) -m flake8
	$(PYTHON) -m mypy $(shell find tools -name '*.py')

docs: ## write docs/api.md from the headers
	$(PYTHON) tools/api_reference.py >docs/api.md.new
	mv docs/api.md.new docs/api.md
