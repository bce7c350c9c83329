/* What the parts of the scripted kernel share. Each ioctl handler returns 0 or an errno. */
#ifndef TESTS_FAKE_INSIDE_H
#define TESTS_FAKE_INSIDE_H

#include "tests/unit/display/fake_drm.h"

typedef struct fake_file {
    fake_card *card; /* NULL: a free slot */
    int fd, kernel_end;
    bool was_master, is_atomic, is_dead;
} fake_file;

static inline void *user_pointer(uint64_t address) {
    return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr): the ioctls' own way
}

static inline bool is_connector(uint64_t id) {
    return id >= CONNECTOR_0 && id < ENCODER_0;
}

static inline bool is_crtc(uint64_t id) {
    return id == CRTC_0 || id == CRTC_1;
}

static inline bool is_plane(uint64_t id) {
    return id >= OVERLAY_PLANE && id < FAKE_OBJECTS;
}

static inline fake_object primary_plane_of(uint64_t crtc) {
    return (fake_object)(PRIMARY_PLANE_0 + crtc - CRTC_0);
}

int fake_open_card(int number); /* a descriptor, or -1 and errno */
fake_file *fake_find_file(int fd);
void fake_forget_file(fake_file *file);
void fake_remove_all_cards(void);
int fake_ioctl(fake_file *file, unsigned long request, void *argument);

/* Each gives ENOTTY for a request that is not its kind. */
int fake_query(fake_file *file, unsigned long request, void *argument);
int fake_allocate(fake_file *file, unsigned long request, void *argument);
int fake_commit(fake_file *file, unsigned long request, void *argument);

bool fake_has_property(const fake_file *file, uint32_t object, uint32_t property);

/* NULL if there is none. */
fake_buffer *fake_find_buffer(fake_card *card, uint64_t handle);
fake_blob *fake_find_blob(fake_card *card, uint64_t id);
void fake_free_buffers_of(fake_file *file);

#endif
