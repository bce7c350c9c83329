# libscanout, shared and static.

LIBRARY_FLAGS := $(INTERNAL_FLAGS) -fPIC -fvisibility=hidden -fno-semantic-interposition \
	-ffunction-sections -fdata-sections -fno-lto
$(OBJ)/kernel_if/%.o $(OBJ)/engine/%.o: SOURCE_FLAGS = $(LIBRARY_FLAGS)

# A NAME.simd.c file is compiled once for each instruction set, with SIMD_LEVEL set to its name.
SIMD_LEVELS := none $(if $(filter x86_64%,$(MACHINE)),sse2 avx2) \
	$(if $(filter aarch64% arm%hf,$(MACHINE)),neon)
simd_flags_none := -DSIMD_LEVEL=none -DSIMD_IS_NONE
simd_flags_sse2 := -DSIMD_LEVEL=sse2 -DSIMD_IS_SSE2
simd_flags_avx2 := -DSIMD_LEVEL=avx2 -DSIMD_IS_AVX2 -mavx2
simd_flags_neon := -DSIMD_LEVEL=neon -DSIMD_IS_NEON \
	$(if $(filter arm%,$(MACHINE)),-march=armv7-a -mfpu=neon)
define simd_rule
$(OBJ)/%.$1.o: %.simd.c $(FLAGS_FILE)
	$$(call announce,CC)
	$$(Q)$$(COMPILE) $(simd_flags_$1) -c $$< -o $$@
endef
$(foreach level,$(SIMD_LEVELS),$(eval $(call simd_rule,$(level))))

WINDOW_SOURCES := $(wildcard kernel_if/window/sdl/*.c)
LIBRARY_SOURCES := $(filter-out $(WINDOW_SOURCES),$(call sources_in,kernel_if engine))
LIBRARY_OBJECTS := $(call objects_of,$(filter-out %.simd.c,$(LIBRARY_SOURCES))) \
	$(foreach level,$(SIMD_LEVELS),\
		$(patsubst %.simd.c,$(OBJ)/%.$(level).o,$(filter %.simd.c,$(LIBRARY_SOURCES))))

SONAME := libscanout.so.$(firstword $(subst ., ,$(VERSION)))
LIBRARIES := $(BUILD)/libscanout.so $(BUILD)/libscanout.a

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS)
	$(call announce,LINK)
	$(Q)$(LINK) -shared -Wl,-soname,$(SONAME) $(if $(SANITIZE),,-Wl,-z,defs) $^ $(LIBS) -o $@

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
