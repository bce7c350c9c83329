/* Makes any card look like one with HDMI, and tells which PCM a game would get.
 *
 *     hdmi_sound eld CARD DESCRIPTORS    gives its first device an ELD, as a display driver would
 *     hdmi_sound choose CONNECTOR */
#include <scanout/sound.h>

#include "kernel_if/audio/alsa.h"

static int put_eld(const char *card, int descriptors) {
    uint8_t eld[128] = {[0] = 2 << 3, [2] = 6, [5] = (uint8_t)(descriptors << 4), [16] = 0x4c};
    snd_ctl_t *controls;
    snd_ctl_elem_info_t *info;
    snd_ctl_elem_value_t *value;
    snd_ctl_elem_info_alloca(&info);
    snd_ctl_elem_value_alloca(&value);
    if (snd_ctl_open(&controls, card, 0) < 0)
        return 1;
    snd_ctl_elem_info_set_interface(info, SND_CTL_ELEM_IFACE_PCM);
    snd_ctl_elem_info_set_name(info, "ELD");
    snd_ctl_add_bytes_elem_set(controls, info, 1, sizeof eld); /* fails if it is there already */
    snd_ctl_elem_value_set_interface(value, SND_CTL_ELEM_IFACE_PCM);
    snd_ctl_elem_value_set_name(value, "ELD");
    snd_ctl_elem_set_bytes(value, eld, sizeof eld);
    return snd_ctl_elem_write(controls, value) < 0;
}

static int choose(const char *connector) {
    kif_audio *audio = kif_audio_open_alsa(&(kif_audio_request){.rate = SC_MIX_RATE,
                                                                .latency = KIF_SECOND / 10,
                                                                .connector = connector},
                                           NULL);
    if (!audio)
        return 1;
    printf("%s%s\n", audio->grant.name, audio->grant.is_hdmi ? " hdmi" : "");
    audio->close(audio);
    return 0;
}

int main(int argc, char **argv) {
    if (argc == 4 && strcmp(argv[1], "eld") == 0)
        return put_eld(argv[2], (int)strtol(argv[3], NULL, 10));
    return argc == 3 && strcmp(argv[1], "choose") == 0 ? choose(argv[2]) : 2;
}
