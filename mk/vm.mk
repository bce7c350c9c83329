# A console in a virtual machine, for a desktop or a remote shell. PLAY="goo --demo" runs another
# program, and ACCEL=kvm asks QEMU for hardware virtualisation.

PLAY ?= riftwing --mode 640x480 --render-size 320x240

.PHONY: run-vm
run-vm: ## play Riftwing on the console of a QEMU guest
	@tools/install-packages.sh build test guest
	@$(MAKE) -j$(JOBS) all
	@SCANOUT_BUILD=$(BUILD) PYTHONPATH=tests $(PYTHON) -m guest.play $(PLAY)
