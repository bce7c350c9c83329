/* Passes the guardian's orders, and the descriptors that they name, through a socket. */
#include "kernel_if/session/guardian/protocol.h"

#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>

typedef struct envelope {
    struct msghdr message;
    struct iovec body;
    alignas(struct cmsghdr) char control[CMSG_SPACE((1 + KIF_MAX_GUARDED_CARDS) * sizeof(int))];
} envelope;

static void address(envelope *letter, kif_guardian_orders *orders, size_t control_bytes) {
    *letter = (envelope){.body = {orders, sizeof *orders}};
    letter->message = (struct msghdr){.msg_iov = &letter->body,
                                      .msg_iovlen = 1,
                                      .msg_control = letter->control,
                                      .msg_controllen = control_bytes};
}

bool kif_send_orders(int channel, const kif_guardian_orders *orders) {
    size_t card_bytes = (size_t)orders->card_count * sizeof(int);
    kif_guardian_orders copy = *orders;
    envelope letter;
    address(&letter, &copy, CMSG_SPACE(sizeof(int) + card_bytes));

    struct cmsghdr *rights = CMSG_FIRSTHDR(&letter.message);
    *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof(int) + card_bytes),
                               .cmsg_level = SOL_SOCKET,
                               .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), &orders->console, sizeof(int));
    memcpy(CMSG_DATA(rights) + sizeof(int), orders->cards, card_bytes);
    return sendmsg(channel, &letter.message, MSG_NOSIGNAL | MSG_DONTWAIT) == sizeof copy;
}

bool kif_receive_orders(int channel, kif_guardian_orders *orders) {
    envelope letter;
    address(&letter, orders, sizeof letter.control);
    if (recvmsg(channel, &letter.message, 0) != sizeof *orders)
        return false;

    const struct cmsghdr *rights = CMSG_FIRSTHDR(&letter.message);
    if (!rights || rights->cmsg_len < CMSG_LEN(sizeof(int)))
        return false;
    size_t card_bytes = rights->cmsg_len - CMSG_LEN(sizeof(int));
    memcpy(&orders->console, CMSG_DATA(rights), sizeof(int));
    memcpy(orders->cards, CMSG_DATA(rights) + sizeof(int), card_bytes);
    orders->card_count = (int)(card_bytes / sizeof(int));
    return true;
}
