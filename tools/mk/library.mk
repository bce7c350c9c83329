# libscanout, shared and static, with its guardian and the module behind --window.

LIBRARY_FLAGS := $(INTERNAL_FLAGS) -fPIC -fvisibility=hidden -fno-semantic-interposition \
	-ffunction-sections -fdata-sections -fno-lto
$(OBJ)/kernel_if/%.o $(OBJ)/engine/%.o: SOURCE_FLAGS = $(LIBRARY_FLAGS)

# A NAME.simd.c file is compiled once for each instruction set, with SIMD_LEVEL set to its name.
SIMD_LEVELS := none $(if $(call target_has,__x86_64__),sse2 avx2) \
	$(if $(call target_has,__aarch64__ __ARM_PCS_VFP),neon)
simd_flags_none := -DSIMD_LEVEL=none -DSIMD_IS_NONE
simd_flags_sse2 := -DSIMD_LEVEL=sse2 -DSIMD_IS_SSE2
simd_flags_avx2 := -DSIMD_LEVEL=avx2 -DSIMD_IS_AVX2 -mavx2
simd_flags_neon := -DSIMD_LEVEL=neon -DSIMD_IS_NEON \
	$(if $(call target_has,__ARM_NEON),,-march=armv7-a -mfpu=neon)
define simd_rule
$(OBJ)/%.$1.o: %.simd.c $(FLAGS_FILE)
	$$(call announce,CC)
	$$(Q)$$(COMPILE) $(simd_flags_$1) -c $$< -o $$@
endef
$(foreach level,$(SIMD_LEVELS),$(eval $(call simd_rule,$(level))))

WINDOW_SOURCES := $(wildcard kernel_if/window/*.c)
LIBRARY_SOURCES := $(filter-out $(WINDOW_SOURCES),$(call sources_in,kernel_if engine))
LIBRARY_OBJECTS := $(call objects_of,$(filter-out %.simd.c,$(LIBRARY_SOURCES))) \
	$(foreach level,$(SIMD_LEVELS),\
		$(patsubst %.simd.c,$(OBJ)/%.$(level).o,$(filter %.simd.c,$(LIBRARY_SOURCES))))

# No release breaks a program, so the SONAME never changes. Symbol versions tell releases apart.
SONAME := libscanout.so.0
SYMBOL_VERSIONS := tools/packaging/libscanout.map
LIBRARIES := $(BUILD)/libscanout.so $(BUILD)/libscanout.a

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS) $(SYMBOL_VERSIONS)
	$(call announce,LINK)
	$(Q)$(LINK) -shared -Wl,-soname,$(SONAME),--version-script=$(SYMBOL_VERSIONS) \
		$(if $(SANITIZE),,-Wl$(comma)-z$(comma)defs) $(LIBRARY_OBJECTS) $(LIBS) -o $@

$(BUILD)/libscanout.so: $(BUILD)/$(SONAME)
	$(Q)ln -sf $(SONAME) $@

# One object whose internal names are local, so that they cannot clash with a game's.
$(BUILD)/libscanout.a: $(LIBRARY_OBJECTS)
	$(call announce,AR)
	$(Q)$(CC) -r -nostdlib $^ -o $(OBJ)/scanout.o
	$(Q)$(OBJCOPY) --localize-hidden $(OBJ)/scanout.o
	$(Q)rm -f $@ && $(AR) rcs $@ $(OBJ)/scanout.o

# The same code with its internal names in view, for our own tools and tests.
INTERNAL_LIBRARY := $(OBJ)/libinternal.a
$(INTERNAL_LIBRARY): $(LIBRARY_OBJECTS)
	$(call announce,AR)
	$(Q)rm -f $@ && $(AR) rcsT $@ $^

# ---- The guardian: a small program of its own, which the library carries and runs from memory ----

GUARDIAN := $(OBJ)/sc-guardian
GUARDIAN_SOURCES := kernel_if/base/clock.c kernel_if/terminal/terminal.c \
	$(addprefix kernel_if/session/guardian/,process.c protocol.c thread_status.c)

# With neither sanitizers nor padding: it is copied into every game.
$(GUARDIAN): $(GUARDIAN_SOURCES) $(wildcard kernel_if/session/*.h kernel_if/session/*/*.h) $(FLAGS_FILE)
	$(call announce,LINK)
	$(Q)$(CC) $(filter-out -fsanitize=% --coverage,$(TARGET_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)) \
		$(INTERNAL_FLAGS) -Os -s -fno-lto -ffunction-sections -Wl,--gc-sections,-z,norelro,-z,now \
		-Wl,--defsym=main=kif_guardian_main $(GUARDIAN_SOURCES) -o $@

$(OBJ)/kernel_if/session/guardian/spawn.o: $(GUARDIAN)
$(OBJ)/kernel_if/session/guardian/spawn.o $(OBJ)/tidy/kernel_if/session/guardian/spawn.ok: \
	private EXTRA_FLAGS += -DKIF_GUARDIAN_PROGRAM='"$(GUARDIAN)"'

# ---- The module behind --window. `make` builds it where SDL2 is installed. ----

WINDOW_MODULE := libscanout-window.so.$(VERSION)
MODULES := $(if $(filter 1,$(MINIMAL)),,$(if $(call installed,sdl2),$(BUILD)/$(WINDOW_MODULE)))

# The library's internal names are hidden, so the module has its own copy of what it borrows.
WINDOW_BORROWS := kernel_if/display/headless.c kernel_if/display/timer.c \
	$(wildcard kernel_if/base/*.c)

$(OBJ)/kernel_if/window/%.o $(OBJ)/tidy/kernel_if/window/%.ok: \
	EXTRA_FLAGS = $(call package_cflags,sdl2)

$(BUILD)/$(WINDOW_MODULE): $(call objects_of,$(WINDOW_SOURCES) $(WINDOW_BORROWS))
	$(call announce,LINK)
	$(Q)$(LINK) -shared $^ $(call package_libs,sdl2) $(SYSTEM_LIBS) -o $@

.PHONY: window
window: $(BUILD)/$(WINDOW_MODULE)
all: $(MODULES)
