# Games, examples and tools. A folder in game/ or tools/ that has a main.c is a program.

# Games and examples see the public headers only.
$(OBJ)/game/%.o: SOURCE_FLAGS = $(PUBLIC_FLAGS)

GAMES := $(patsubst game/%/main.c,%,$(wildcard game/*/main.c))
TOOLS := $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
EXAMPLES := $(patsubst game/examples/%.c,%,$(wildcard game/examples/*.c))
PROGRAMS := $(GAMES:%=$(BUILD)/%) $(TOOLS:%=$(BUILD)/scanout-%) $(EXAMPLES:%=$(BUILD)/examples/%)

# $(call program,PATH,SOURCES,LIBRARY)
define program
$1: $(call objects_of,$2) $3
	$$(call announce,LINK)
	$$(Q)$$(LINK) $$(filter %.o,$$^) $$(filter %.a,$$^) $$(EXTRA_LIBS) $$(LIBS) -o $$@
endef

$(foreach name,$(GAMES),$(eval \
	$(call program,$(BUILD)/$(name),$(call sources_in,game/$(name)),$(BUILD)/libscanout.a)))
$(foreach name,$(EXAMPLES),$(eval \
	$(call program,$(BUILD)/examples/$(name),game/examples/$(name).c,$(BUILD)/libscanout.a)))
$(foreach name,$(TOOLS),$(eval \
	$(call program,$(BUILD)/scanout-$(name),$(wildcard tools/$(name)/*.c),$(INTERNAL_LIBRARY))))
