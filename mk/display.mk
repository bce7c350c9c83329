# The display's unit tests run over a scripted kernel, which these calls are routed to.

FAKED_CALLS := bind clock_gettime close epoll_create1 epoll_ctl glob64 mmap64 open64 socket \
	timerfd_create
$(BUILD)/tests/unit/display/%: private LDFLAGS += $(FAKED_CALLS:%=-Wl,--wrap=%)
