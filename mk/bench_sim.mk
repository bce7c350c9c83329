# The programs of tools/bench/suite_sim.py.

$(foreach name,tasks sweep,$(eval $(call program,$(BUILD)/bench/$(name),\
	tools/bench/sim/$(name).c tools/bench/timing.c,$(INTERNAL_LIBRARY))))

$(BUILD)/bench/goo: EXTRA_LIBS += -Wl,--wrap=pool_share_items
$(eval $(call program,$(BUILD)/bench/goo,\
	tools/bench/sim/goo.c $(filter-out %/main.c,$(call sources_in,game/goo)),$(INTERNAL_LIBRARY)))

$(BUILD)/bench/tbb: tools/bench/sim/tbb.cpp tools/bench/sim/tasks.h \
		$(call objects_of,tools/bench/timing.c kernel_if/base/clock.c)
	$(call announce,CXX)
	$(Q)$(CXX) $(CFLAGS) -Wall -Wextra -I. $(filter-out %.h,$^) -ltbb -pthread -o $@

bench-programs: $(addprefix $(BUILD)/bench/,tasks sweep goo tbb)
