# Installing, and the two kinds of archive. PREFIX and DESTDIR have their usual meanings.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/scanout

INSTALLED_PROGRAMS := $(GAMES) $(TOOLS:%=scanout-%)
PUBLIC_HEADERS := $(wildcard engine/include/scanout/*.h)
MAN_PAGES := $(wildcard tools/packaging/man/*.[16]) $(OBJ)/scanout.7
LIBRARY_FILE := libscanout.so.$(VERSION)

$(OBJ)/scanout.7: tools/packaging/man/scanout.7.awk docs/options.md
	$(call announce,MAN)
	$(Q)awk -f $^ >$@

# Outside the system's folders, a program must be told where the library is.
RUN_PATH = $(if $(filter /usr /usr/local,$(PREFIX)),, -Wl$(comma)-rpath$(comma)$${libdir})
define PKG_CONFIG_FILE
prefix=$(PREFIX)
libdir=$(LIBDIR)
includedir=$(INCLUDEDIR)

Name: Scanout
Description: A game engine for the bare Linux console
Version: $(VERSION)
Cflags: -I$${includedir} -ffp-contract=off
Libs: -L$${libdir}$(RUN_PATH) -lscanout -lm
Libs.private: $(strip $(filter -l%,$(LIBS))) -pthread
endef

refresh_linker_cache = [ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || PATH="$$PATH:/sbin" ldconfig

.PHONY: install uninstall deb test-package dist
install: export PKG_CONFIG_TEXT = $(PKG_CONFIG_FILE)
install: all $(MAN_PAGES) ## install into PREFIX (default /usr/local)
	install -D -t "$(DESTDIR)$(BINDIR)" $(INSTALLED_PROGRAMS:%=$(BUILD)/%)
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)/scanout" $(PUBLIC_HEADERS)
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/libscanout.a $(MODULES)
	install -m 644 $(BUILD)/$(SONAME) "$(DESTDIR)$(LIBDIR)/$(LIBRARY_FILE)"
	ln -sf $(LIBRARY_FILE) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libscanout.so"
	@echo "$$PKG_CONFIG_TEXT" >$(OBJ)/scanout.pc.new && mv -f $(OBJ)/scanout.pc.new $(OBJ)/scanout.pc
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)/pkgconfig" $(OBJ)/scanout.pc
	$(Q)for page in $(MAN_PAGES); do \
		install -D -m 644 -t "$(DESTDIR)$(MANDIR)/man$${page##*.}" $$page || exit; done
	install -D -m 644 -t "$(DESTDIR)$(DOCDIR)" README.md CHANGELOG.md CONTRIBUTING.md LICENSE \
		tools/packaging/riftwing.service
	install -D -m 644 -t "$(DESTDIR)$(DOCDIR)/docs" $(wildcard docs/*.md)
	install -D -m 644 -t "$(DESTDIR)$(DOCDIR)/docs/images" $(wildcard docs/images/*)
	install -D -m 644 -t "$(DESTDIR)$(DOCDIR)/game/examples" $(wildcard game/examples/*.c game/examples/*.cpp)
	$(Q)for folder in $(wildcard game/examples/*/); do \
		install -D -m 644 -t "$(DESTDIR)$(DOCDIR)/$$folder" $$folder* || exit; done
	@$(refresh_linker_cache)

uninstall: ## remove what `make install` put there
	rm -f $(INSTALLED_PROGRAMS:%="$(DESTDIR)$(BINDIR)/%")
	rm -f $(patsubst %,"$(DESTDIR)$(LIBDIR)/%",libscanout.a libscanout.so $(SONAME) \
		$(LIBRARY_FILE) $(WINDOW_MODULE) $(SDL_MODULE) pkgconfig/scanout.pc)
	$(Q)for page in $(notdir $(MAN_PAGES)); do rm -f "$(DESTDIR)$(MANDIR)/man$${page##*.}/$$page"; done
	rm -rf "$(DESTDIR)$(INCLUDEDIR)/scanout" "$(DESTDIR)$(DOCDIR)"
	@$(refresh_linker_cache)

deb: ## build a Debian package in build/
	@tools/install-packages.sh build window deb
	@rm -rf $(OBJ)/deb
	@$(MAKE) -j$(JOBS) install DESTDIR=$(abspath $(OBJ))/deb/debian/scanout PREFIX=/usr \
		LIBDIR=/usr/lib/$$(dpkg-architecture -t $(MACHINE) -qDEB_HOST_MULTIARCH 2>/dev/null) >/dev/null
	@STRIP=$(STRIP) tools/packaging/make-deb.sh $(OBJ)/deb $(VERSION) $(MACHINE) $(BUILD)

test-package: deb ## try the Debian package away from the checkout, and the systemd unit in a guest
	tools/packaging/check-package.sh $(BUILD)/scanout_$(VERSION)_*.deb
	@tools/install-packages.sh test guest systemd
	@SCANOUT_BUILD=$(BUILD) $(PYTHON) -m pytest -q -rfEs tests/release/test_service.py

SOURCE_TREE := Makefile README.md CHANGELOG.md CONTRIBUTING.md LICENSE setup.cfg .clang-format .clang-tidy \
	.gitignore .ci kernel_if engine game tools tests docs
dist: ## pack the sources into build/scanout-VERSION.tar.gz
	@mkdir -p $(BUILD)
	tar --sort=name --owner=0 --group=0 --numeric-owner --exclude=__pycache__ \
		--transform 's,^,scanout-$(VERSION)/,S' -czf $(BUILD)/scanout-$(VERSION).tar.gz $(SOURCE_TREE)
