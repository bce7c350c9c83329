# Fuzzers. Each tests/fuzz/fuzz_NAME.c is a libFuzzer target, built by clang with ASan and UBSan.
# It starts from the files in tests/fuzz/seeds/NAME/, and uses tests/fuzz/NAME.dict if there is one.
# A NAME that starts with a game's name and an underscore is linked with that game.
#
#   FUZZERS="a b"     run only these
#   FUZZ_RUNS=N       for each under fuzz-brief
#   FUZZ_SECONDS=N    for each under fuzz, which keeps what it learns in build/fuzz/corpus/
#
# A finding is saved in build/fuzz/findings/. Give that file to build/fuzz/fuzz_NAME to see it again.

ALL_FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZERS ?= $(ALL_FUZZERS)
FUZZ_CC ?= clang
FUZZ_RUNS ?= 20000
FUZZ_SECONDS ?= 60

.PHONY: fuzz fuzz-brief
fuzz: ## run each fuzzer for a minute
fuzz-brief: ## run each fuzzer for a few seconds, with a fixed seed
fuzz fuzz-brief:
	@tools/install-packages.sh build fuzz
	@$(MAKE) -j$(JOBS) BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' SANITIZE=address \
		CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link' $(FUZZERS:%=run-$@/%)

# The rest runs in that second make, where BUILD is the fuzzers' own folder.

fixtures_in = $(filter-out tests/unit/$1/test_%,$(wildcard tests/unit/$1/*.c))
game_of_fuzzer = $(filter $(firstword $(subst _, ,$1)),$(GAMES))
fuzzer_sources = tests/fuzz/fuzz_$1.c $(if $(filter calls,$1),$(call fixtures_in,api)) \
	$(if $(filter svg_path,$1),tests/unit/render/offscreen.c) \
	$(filter-out %/main.c,$(foreach game,$(call game_of_fuzzer,$1),$(call sources_in,game/$(game))))
$(ALL_FUZZERS:%=$(BUILD)/fuzz_%): EXTRA_LIBS += -fsanitize=fuzzer
$(BUILD)/fuzz_image: EXTRA_LIBS += -Wl,--wrap=calloc
$(foreach name,$(ALL_FUZZERS),$(eval \
	$(call program,$(BUILD)/fuzz_$(name),$(call fuzzer_sources,$(name)),$(INTERNAL_LIBRARY))))

# $(call run_fuzzer,CORPUS,OPTIONS). The target's own complaints about its input are silenced.
define run_fuzzer
	@mkdir -p $1 $(BUILD)/findings
	@$< $2 -timeout=10 -close_fd_mask=2 -artifact_prefix=$(BUILD)/findings/$*- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $1 $(wildcard tests/fuzz/seeds/$*) \
		>$<.log 2>&1 || { tail -n 60 $<.log; exit 1; }
	@echo "fuzz_$*: $$(grep '^Done' $<.log), no finding"
endef

run-fuzz/%: $(BUILD)/fuzz_% FORCE
	$(call run_fuzzer,$(BUILD)/corpus/$*,-max_total_time=$(FUZZ_SECONDS))

# The time limit is for a slow target or machine; most finish their runs well before it.
run-fuzz-brief/%: $(BUILD)/fuzz_% FORCE
	@rm -rf $(BUILD)/scratch/$*
	$(call run_fuzzer,$(BUILD)/scratch/$*,-seed=1 -runs=$(FUZZ_RUNS) -max_total_time=10)
