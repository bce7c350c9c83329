# Riftwing's rules must give the same state on every CPU, so they may hold no floating point.
# Compiling them once more without its registers turns any that slips in into an error.

RULES_SOURCES := $(wildcard game/riftwing/rules/*.c)
RULES_CHECKS := $(RULES_SOURCES:%.c=$(OBJ)/%.integer.o)

$(OBJ)/%.integer.o: %.c $(FLAGS_FILE)
	$(call announce,CHECK)
	$(Q)$(COMPILE) -O0 -g0 -mgeneral-regs-only -c $< -o $@

ifneq ($(filter x86_64% aarch64%,$(MACHINE)),)
$(BUILD)/riftwing: | $(RULES_CHECKS)
endif
