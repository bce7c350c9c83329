/* A plug-in for qemu-aarch64. At exit it writes each block of code that ran to the file $BLOCKS, as
 * "count function hex-bytes". The counts are exact for a program that works on one thread. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Version 1 of the interface, as in QEMU 7.2. Debian does not ship qemu-plugin.h. */
int qemu_plugin_version = 1;
int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, void *));
void qemu_plugin_register_atexit_cb(uint64_t id, void (*callback)(uint64_t, void *), void *user);
void qemu_plugin_register_vcpu_tb_exec_inline(void *tb, int operation, void *counter, uint64_t add);
size_t qemu_plugin_tb_n_insns(const void *tb);
void *qemu_plugin_tb_get_insn(const void *tb, size_t index);
const void *qemu_plugin_insn_data(const void *instruction);
const char *qemu_plugin_insn_symbol(const void *instruction);

enum { INLINE_ADD = 0, INSTRUCTION_SIZE = 4 };

typedef struct code_block {
    struct code_block *next;
    uint64_t count;
    const char *function;
    size_t size;
    uint8_t bytes[];
} code_block;

static code_block *blocks;

static void add_block(uint64_t id, void *translation) {
    (void)id;
    size_t length = qemu_plugin_tb_n_insns(translation);
    code_block *added = malloc(sizeof *added + length * INSTRUCTION_SIZE);
    if (!added)
        abort();
    const char *function = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(translation, 0));
    *added = (code_block){.next = blocks,
                          .function = function && *function ? function : "(libraries)",
                          .size = length * INSTRUCTION_SIZE};
    for (size_t i = 0; i < length; i++)
        memcpy(added->bytes + i * INSTRUCTION_SIZE,
               qemu_plugin_insn_data(qemu_plugin_tb_get_insn(translation, i)), INSTRUCTION_SIZE);
    blocks = added;
    qemu_plugin_register_vcpu_tb_exec_inline(translation, INLINE_ADD, &added->count, 1);
}

static void write_blocks(uint64_t id, void *user) {
    (void)id, (void)user;
    const char *path = getenv("BLOCKS");
    FILE *file = path ? fopen(path, "w") : NULL;
    if (!file)
        abort();
    for (const code_block *at = blocks; at; at = at->next) {
        fprintf(file, "%llu %s ", (unsigned long long)at->count, at->function);
        for (size_t i = 0; i < at->size; i++)
            fprintf(file, "%02x", at->bytes[i]);
        fputc('\n', file);
    }
    fclose(file);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, add_block);
    qemu_plugin_register_atexit_cb(id, write_blocks, NULL);
    return 0;
}
