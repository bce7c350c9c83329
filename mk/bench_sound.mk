# The programs of the mixer and underruns benchmark suites.

SOUND_BENCHMARKS := mixing underruns
$(BUILD)/bench/mixing: EXTRA_LIBS += -lSDL2
$(foreach name,$(SOUND_BENCHMARKS),$(eval $(call program,$(BUILD)/bench/$(name),\
	tools/bench/sound/$(name).c tools/bench/timing.c,$(INTERNAL_LIBRARY))))

bench-programs: $(SOUND_BENCHMARKS:%=$(BUILD)/bench/%)
