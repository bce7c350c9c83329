# MINIMAL=1 is for small images, so it also makes the library small, unless CFLAGS is given. The
# kernels of the best instruction set, where the time goes, keep their inlining.

ifeq ($(MINIMAL) $(origin CFLAGS),1 file)
if_accepted = $(shell echo 'int main(void) { return 0; }' | $(CC) $(TARGET_FLAGS) -Werror \
	-Wl,--fatal-warnings $1 -x c - -o /dev/null 2>/dev/null && echo $1)

SMALL_FLAGS := -fno-asynchronous-unwind-tables -fno-unwind-tables -fno-plt \
	$(call if_accepted,-malign-data=abi)
# Forced inlining would copy a kernel for each of its cases.
SIZE_OPTIMISATION := $(or $(call if_accepted,-Oz),-Os) -Dalways_inline=unused
FAST_OBJECTS := $(filter %.$(lastword $(SIMD_LEVELS)).o,$(LIBRARY_OBJECTS))
$(LIBRARY_OBJECTS): private EXTRA_FLAGS += $(SMALL_FLAGS)
$(filter-out $(FAST_OBJECTS),$(LIBRARY_OBJECTS)): private EXTRA_FLAGS += $(SIZE_OPTIMISATION)
# On ARM they stay at -O2 as well. x86-64 has one more set of kernels to find room for.
$(FAST_OBJECTS): private EXTRA_FLAGS += $(if $(filter x86_64%,$(MACHINE)),-Os)

# Packed relocations need a C library that can unpack them.
PACKING := -Wl,-z,pack-relative-relocs
LIBC := $(shell $(CC) $(TARGET_FLAGS) -print-file-name=libc.so.6)
SMALL_LDFLAGS := -Wl,-O1,-Bsymbolic-functions,-z,noseparate-code \
	$(if $(shell grep -ls GLIBC_ABI_DT_RELR $(LIBC)),$(call if_accepted,$(PACKING)))
$(BUILD)/$(SONAME): private LDFLAGS += $(SMALL_LDFLAGS)
endif
