# Checks that what was released keeps working. The releases come from git history.

RELEASES := 0.1.0 0.2.0
commit_of_0.1.0 := bb1fbaf
commit_of_0.2.0 := cbff76c
RELEASED_TREES := $(RELEASES:%=$(BUILD)/released/%)

$(RELEASED_TREES): $(BUILD)/released/%:
	@git cat-file -e $(commit_of_$*) || { echo "Release $* is commit $(commit_of_$*), which is" \
		"not here. Use a full clone: git fetch --unshallow" >&2; exit 1; }
	$(call announce,GIT)
	$(Q)git archive --prefix=$*/ $(commit_of_$*) | tar -x -C $(@D)

.PHONY: check-abi test-released
check-abi: $(RELEASED_TREES) ## fail if a program built against a release could break
	@tools/install-packages.sh build abi
	@$(PYTHON) tools/check_abi.py --symbols $(SYMBOL_VERSIONS) engine/include \
		$(foreach tree,$^,$(notdir $(tree))=$(tree)/engine/include)

test-released: $(RELEASED_TREES) ## run the released games and examples on today's library
	@tools/install-packages.sh build test
	@$(MAKE) -j$(JOBS) $(LIBRARIES)
	@SCANOUT_BUILD=$(BUILD) $(PYTHON) -m pytest -q tests/release/test_released_programs.py
