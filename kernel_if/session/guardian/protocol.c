/* Passes the guardian's orders, and the descriptors that they name, through a socket. */
#include "kernel_if/session/guardian/protocol.h"

#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_DESCRIPTORS = 2 + KIF_MAX_GUARDED_CARDS };

typedef struct envelope {
    struct msghdr message;
    struct iovec body;
    alignas(struct cmsghdr) char control[CMSG_SPACE(MAX_DESCRIPTORS * sizeof(int))];
} envelope;

static void address(envelope *letter, kif_guardian_orders *orders, size_t descriptors) {
    *letter = (envelope){.body = {orders, sizeof *orders}};
    letter->message = (struct msghdr){.msg_iov = &letter->body,
                                      .msg_iovlen = 1,
                                      .msg_control = letter->control,
                                      .msg_controllen = CMSG_SPACE(descriptors * sizeof(int))};
}

/* The fields that hold a descriptor, in the order in which they travel. */
static size_t list_descriptors(kif_guardian_orders *orders, int *fields[MAX_DESCRIPTORS]) {
    size_t count = 0;
    fields[count++] = &orders->console;
    if (orders->backlight >= 0)
        fields[count++] = &orders->backlight;
    for (int i = 0; i < orders->card_count; i++)
        fields[count++] = &orders->cards[i];
    return count;
}

bool kif_send_orders(int channel, const kif_guardian_orders *orders) {
    kif_guardian_orders copy = *orders;
    int *fields[MAX_DESCRIPTORS];
    size_t count = list_descriptors(&copy, fields);
    envelope letter;
    address(&letter, &copy, count);

    struct cmsghdr *rights = CMSG_FIRSTHDR(&letter.message);
    *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(count * sizeof(int)),
                               .cmsg_level = SOL_SOCKET,
                               .cmsg_type = SCM_RIGHTS};
    for (size_t i = 0; i < count; i++)
        memcpy(CMSG_DATA(rights) + i * sizeof(int), fields[i], sizeof(int));
    return sendmsg(channel, &letter.message, MSG_NOSIGNAL | MSG_DONTWAIT) == sizeof copy;
}

bool kif_receive_orders(int channel, kif_guardian_orders *orders) {
    envelope letter;
    address(&letter, orders, MAX_DESCRIPTORS);
    if (recvmsg(channel, &letter.message, 0) != sizeof *orders)
        return false;

    int *fields[MAX_DESCRIPTORS];
    size_t count = list_descriptors(orders, fields);
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&letter.message);
    if (!rights || rights->cmsg_len != CMSG_LEN(count * sizeof(int)))
        return false;
    for (size_t i = 0; i < count; i++)
        memcpy(fields[i], CMSG_DATA(rights) + i * sizeof(int), sizeof(int));
    return true;
}

void kif_discard_orders(kif_guardian_orders *orders) {
    int *fields[MAX_DESCRIPTORS];
    for (size_t count = list_descriptors(orders, fields); count > 0; count--)
        close(*fields[count - 1]);
}
