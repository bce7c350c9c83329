# A console in a virtual machine, for a desktop or a remote shell. PLAY="goo --demo" runs another
# program.

PLAY ?= riftwing

.PHONY: run-vm
run-vm: ## play Riftwing on the console of a QEMU guest
	@tools/install-packages.sh build test
	@$(MAKE) -j$(JOBS) all
	@SCANOUT_BUILD=$(BUILD) PYTHONPATH=tests $(PYTHON) -m guest.play $(PLAY)
