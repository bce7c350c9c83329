# The compiler, the flags and the libraries that were found.
#
#   BUILD=dir                 where everything goes
#   MINIMAL=1                 leave out the code for every optional library
#   CROSS_COMPILE=prefix-     build for a board, with SYSROOT=dir
#   DEBUG=1                   check assertions, and optimise little
#   SANITIZE=address|thread   "address" includes UBSan; both check assertions
#   WERROR=1, V=1             warnings are errors; show the commands

BUILD ?= build
OBJ := $(BUILD)/obj
VERSION := $(shell sed -n 's/.*define SC_VERSION "\(.*\)"/\1/p' engine/include/scanout/base.h)

PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
JOBS := $(shell nproc)
comma := ,

# ---- The toolchain, for this machine or for a board ----

ifeq ($(origin CC),default)
CC := $(if $(CROSS_COMPILE),$(CROSS_COMPILE)gcc,cc)
endif
ifeq ($(origin AR),default)
AR := $(CROSS_COMPILE)ar
endif
OBJCOPY ?= $(CROSS_COMPILE)objcopy
STRIP ?= $(CROSS_COMPILE)strip
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
MISSING_LIBRARIES_FIX := Install them with: tools/install-packages.sh build

ifneq ($(CROSS_COMPILE),)
TRIPLET := $(notdir $(CROSS_COMPILE:%-=%))
SYSROOT ?= $(wildcard $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/scanout-sysroot/$(TRIPLET))
MISSING_LIBRARIES_FIX := $(if $(MACHINE),,Install $(CC) (Debian: gcc-$(TRIPLET)). )For the \
	board, fetch them with: tools/make-sysroot.sh $(TRIPLET), or give SYSROOT=FOLDER
endif

ifneq ($(SYSROOT),)
SYSROOT_PATH := $(abspath $(SYSROOT))
SYSROOT_LIBRARIES := $(SYSROOT_PATH)/usr/lib/$(MACHINE)
PKG_CONFIG ?= PKG_CONFIG_PATH= PKG_CONFIG_SYSROOT_DIR=$(SYSROOT_PATH) \
	PKG_CONFIG_LIBDIR=$(SYSROOT_LIBRARIES)/pkgconfig:$(SYSROOT_PATH)/usr/lib/pkgconfig:$(SYSROOT_PATH)/usr/share/pkgconfig \
	pkg-config
TARGET_FLAGS := --sysroot=$(SYSROOT_PATH)
endif
PKG_CONFIG ?= $(CROSS_COMPILE)pkg-config

# Without NEON, GCC 12 miscompiles simd_mul_high: it vectorises two 16-bit high multiplies into
# one of 32 bits. The kernels are written with vectors already, so little is lost.
ifneq ($(filter arm%,$(MACHINE)),)
TARGET_FLAGS += -fno-tree-vectorize
endif

# ---- Libraries ----

# Each optional library is MACRO:package. Only its headers are used: it is opened at run time.
REQUIRED := libdrm alsa libevdev
OPTIONAL := JANSSON:jansson EXPAT:expat ZLIB:zlib ZSTD:libzstd \
	GIF:libgif WEBP:libwebpdemux STB:stb \
	PNG:libpng JPEG:libjpeg SNDFILE:sndfile MPG123:libmpg123 XMP:libxmp \
	FREETYPE:freetype2 HARFBUZZ:harfbuzz FRIBIDI:fribidi UNIBREAK:libunibreak SEAT:libseat
macro_of = $(word 1,$(subst :, ,$1))
package_of = $(word 2,$(subst :, ,$1))
installed = $(shell $(PKG_CONFIG) --exists $1 2>/dev/null && echo yes)
package_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1 2>/dev/null))
package_libs = $(shell $(PKG_CONFIG) --libs $1 2>/dev/null)
FOUND := $(if $(filter 1,$(MINIMAL)),,\
	$(foreach entry,$(OPTIONAL),$(if $(call installed,$(call package_of,$(entry))),$(entry))))
# These have no file for pkg-config: QOI, a header that is compiled in, and Debian 11's giflib.
if_header = $(shell $(CC) $(TARGET_FLAGS) $(CPPFLAGS) -E -include $1 -x c /dev/null >/dev/null 2>&1 && echo $2)
FOUND += $(if $(filter 1,$(MINIMAL)),,\
	$(call if_header,qoi.h,QOI) $(if $(filter GIF:%,$(FOUND)),,$(call if_header,gif_lib.h,GIF)))
PACKAGES := $(REQUIRED) $(foreach entry,$(FOUND),$(call package_of,$(entry)))

# ---- Flags and rules ----

CFLAGS ?= $(if $(SANITIZE),-O1 -g1,$(if $(filter 1,$(DEBUG)),-Og -g,-O2 -g))

# What the compiler is set up for. Its name does not tell: Yocto's hard-float one ends in "gnueabi".
TARGET_MACROS := $(shell $(CC) $(CFLAGS) -dM -E -x c /dev/null 2>/dev/null | sed -n \
	-e 's/.* __GCC_ATOMIC_.*_LOCK_FREE 1$$/ATOMICS_ARE_CALLS/p' \
	-e 's/.* __VERSION__ "\([0-9]\|10\)\..*/GCC_BEFORE_11/p' -e 's/.define \(__[^ ]*\) .*/\1/p')
target_has = $(filter $1,$(TARGET_MACROS))

ASSERTIONS := $(if $(SANITIZE)$(filter 1,$(DEBUG)),,-DNDEBUG)
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	$(if $(filter 1,$(WERROR)),-Werror)
# An old GCC takes a designated initializer with a compound literal in it for a positional one.
WARNINGS += $(if $(call target_has,GCC_BEFORE_11),-Wno-missing-field-initializers)
sanitize_address := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
sanitize_thread := -fsanitize=thread
TARGET_FLAGS += -pthread $(sanitize_$(SANITIZE))

# A fused multiply-add rounds differently, and pictures must be equal on every CPU.
PUBLIC_FLAGS := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -Iengine/include \
	-ffp-contract=off -fno-math-errno $(WARNINGS)
INTERNAL_FLAGS := $(PUBLIC_FLAGS) $(ASSERTIONS) -I. $(call package_cflags,$(PACKAGES)) \
	$(foreach entry,$(FOUND),-DHAVE_$(call macro_of,$(entry)))

# ARMv6, which 32-bit Raspberry Pi OS compiles for, has no instruction for 64-bit atomics.
# Before 2.34, glibc kept dlopen and timers in libraries of their own.
SYSTEM_LIBS := -lm -ldl -lrt $(if $(call target_has,ATOMICS_ARE_CALLS),-latomic)
LIBS := $(call package_libs,$(REQUIRED)) $(SYSTEM_LIBS)

Q := $(if $(filter 1,$(V)),,@)
announce = @mkdir -p $(@D); $(if $(Q),printf '  %-5s %s\n' $1 $@,:)
COMPILE = $(CC) $(TARGET_FLAGS) $(CPPFLAGS) $(CFLAGS) $(SOURCE_FLAGS) $(EXTRA_FLAGS) -MMD -MP
LINK = $(CC) $(TARGET_FLAGS) $(CFLAGS) -Wl,--gc-sections,--as-needed $(LDFLAGS)
sources_in = $(sort $(shell find $1 -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(OBJ)/%.o,$1)

# Rewritten only when the flags change, which rebuilds everything.
FLAGS_FILE := $(OBJ)/flags
ALL_FLAGS := $(CC) $(TARGET_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(filter-out -Werror,$(INTERNAL_FLAGS))
.PHONY: FORCE
$(FLAGS_FILE): FORCE
	@$(PKG_CONFIG) --exists $(REQUIRED) || { \
		echo "Scanout needs pkg-config and the development files of: $(REQUIRED)."; \
		echo "$(MISSING_LIBRARIES_FIX)"; exit 1; } >&2
	@mkdir -p $(@D); echo '$(ALL_FLAGS)' | cmp -s - $@ || echo '$(ALL_FLAGS)' >$@

SOURCE_FLAGS = $(INTERNAL_FLAGS)
$(OBJ)/%.o: %.c $(FLAGS_FILE)
	$(call announce,CC)
	$(Q)$(COMPILE) -c $< -o $@
