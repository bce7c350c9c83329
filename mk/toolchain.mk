# The compiler and pkg-config, for this machine or for a board.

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
