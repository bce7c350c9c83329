# Tests. Each tests/unit/AREA/test_NAME.c is a cmocka program. It is linked with the other C files
# of its folder, with tests/unit/support/, and with the game of the same name as the folder.
# Each tests/programs/NAME.c is a program that the command-line and guest tests drive.

UNIT_SOURCES := $(sort $(wildcard tests/unit/*/test_*.c))
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
TEST_PROGRAM_SOURCES := $(wildcard tests/programs/*.c)
TEST_PROGRAMS := $(TEST_PROGRAM_SOURCES:%.c=$(BUILD)/%)

fixtures_of = $(filter-out $(UNIT_SOURCES) %/main.c,$(wildcard tests/unit/$1/*.c) \
	$(if $(filter $1,$(GAMES)),$(call sources_in,game/$1)) $(wildcard tests/unit/support/*.c))
define fixture_archive
$(OBJ)/tests/unit/$1/fixtures.a: $(call objects_of,$(call fixtures_of,$1))
	$$(call announce,AR)
	$$(Q)rm -f $$@ && $$(AR) rcsT $$@ $$^
endef
$(foreach area,$(notdir $(wildcard tests/unit/*)),$(eval $(call fixture_archive,$(area))))

$(UNIT_TESTS): EXTRA_LIBS += -lcmocka
# With a sanitizer, gold links them in half the time.
ifneq ($(and $(SANITIZE),$(shell command -v $(CROSS_COMPILE)ld.gold)),)
$(UNIT_TESTS): EXTRA_LIBS += -fuse-ld=gold
endif
$(foreach source,$(UNIT_SOURCES),$(eval $(call program,$(source:%.c=$(BUILD)/%),$(source),\
	$(OBJ)/$(dir $(source))fixtures.a $(INTERNAL_LIBRARY))))
$(foreach source,$(TEST_PROGRAM_SOURCES),$(eval \
	$(call program,$(source:%.c=$(BUILD)/%),$(source),$(INTERNAL_LIBRARY))))

$(BUILD)/tests/programs/order_gallery: $(call objects_of,tools/probe/selftest/gallery.c)
$(BUILD)/tests/programs/riftwing_bots: $(call objects_of,$(wildcard game/riftwing/rules/*.c))
$(BUILD)/tests/unit/probe/test_pacing: $(call objects_of,tools/probe/selftest/pacing.c)

# $(call wrap,TESTS,FUNCTIONS): in these tests, a call of NAME goes to their own __wrap_NAME.
wrap = $(eval $(BUILD)/tests/unit/$1: private EXTRA_LIBS += $(addprefix -Wl$$(comma)--wrap=,$2))
$(call wrap,assets/test_costs,text_same strcmp)
$(call wrap,map/test_drawing,map_find_tile)
$(call wrap,core/%,sc_open)
$(BUILD)/tests/unit/core/%: private EXTRA_LIBS += -Wl,--undefined=rig_run
$(call wrap,core/test_errors,calloc open64)
$(call wrap,core/test_late_start,pacer_plan)
$(call wrap,core/test_loop,game_clock_now)
$(call wrap,core/test_quitting,kif_eventfd_wait)
$(call wrap,core/test_stats,strcmp memmem)
$(call wrap,core/test_stress,pipeline_drain)
$(call wrap,core/test_waking,input_next_busy_tick input_set_hotkeys_only)
$(call wrap,core/test_watchdog,watchdog_feed_if_due)
$(call wrap,display/%,bind close epoll_create1 epoll_ctl glob64 mmap64 open64 \
	socket timerfd_create kif_device_copy kif_errand_wait)
$(call wrap,jobs/test_pool,pthread_cond_wait)
$(call wrap,jobs/test_growth,malloc)
$(call wrap,render/test_memory,malloc calloc reallocarray kif_reserve_memory kif_release_memory)
$(call wrap,riftwing/test_rumble,sc_rumble)
$(call wrap,session/%,access epoll_create1 epoll_ctl eventfd glob64 ioctl memfd_create open64 \
	sendmsg setpgid setsid socketpair syscall tcgetattr tcgetpgrp tcsetattr timer_create)
$(BUILD)/tests/unit/session/%: private EXTRA_LIBS += -Wl,--undefined=fake_kernel_boot
$(call wrap,session/test_headless,kif_now timer_settime)
$(call wrap,sound/test_alsa,snd_pcm_hw_params_any snd_pcm_writei)
$(call wrap,sound/test_output,kif_make_realtime)
$(call wrap,sound/test_mixer_rule,malloc calloc realloc reallocarray aligned_alloc strdup free \
	pthread_mutex_lock pthread_mutex_trylock pthread_cond_signal pthread_cond_broadcast \
	read write vsnprintf)
$(call wrap,store/test_faults,write fsync rename malloc calloc realloc reallocarray strdup strndup)
$(call wrap,store/test_cost,text_same)

.PHONY: test unit-tests test-programs
unit-tests: $(UNIT_TESTS)
test-programs: $(TEST_PROGRAMS)

test: ## run the unit tests (also under sanitizers), the command-line tests and the guest tests
	@tools/install-packages.sh build test
	@tools/install-packages.sh guest || echo "The guest tests will be skipped."
	@$(MAKE) -j$(JOBS) all unit-tests test-programs
	@$(PYTHON) tests/run.py $(BUILD)
