# Two sound tests stand between the library and what it calls.

MIXER_MUST_NOT_CALL := malloc calloc realloc aligned_alloc free pthread_mutex_lock \
	pthread_mutex_trylock pthread_cond_signal pthread_cond_broadcast read write vsnprintf
$(BUILD)/tests/unit/sound/test_mixer_rule: EXTRA_LIBS += $(MIXER_MUST_NOT_CALL:%=-Wl,--wrap=%)
$(BUILD)/tests/unit/sound/test_alsa: EXTRA_LIBS += -Wl,--wrap=snd_pcm_hw_params_any,--wrap=snd_pcm_writei
