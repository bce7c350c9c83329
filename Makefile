# Scanout. `make help` lists the targets; tools/mk/ holds the rules, one file a topic.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory

# These define what the other files use, so they come first.
FOUNDATIONS := $(addprefix tools/mk/,config.mk library.mk programs.mk)
include $(FOUNDATIONS)
include $(filter-out $(FOUNDATIONS),$(sort $(wildcard tools/mk/*.mk)))

.PHONY: all clean help
all: $(LIBRARIES) $(PROGRAMS) ## build the library, games, examples and tools into build/

clean: ## remove build/
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile tools/mk/*.mk | expand -t 16

-include $(shell find $(OBJ) -name '*.d' 2>/dev/null)
