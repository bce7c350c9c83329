#include "kernel_if/input/keymap.h"

#include <linux/input-event-codes.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <stdlib.h>
#include <sys/ioctl.h>

enum {
    SHIFTED = 1 << KG_SHIFT,
    WITH_ALT = 1 << KG_ALT,
    SHORTCUT = 1 << KG_CTRL | WITH_ALT,
    UNICODE_FLIP = 0xf000, /* an entry of no known type is a character with these bits flipped */
    LIGHTS_FOLLOW_CONSOLE = 0xff,
    NO_ENTRY = 0
};

struct kif_keymap {
    int terminal;
    bool lights_changed, locks_known;

    uint8_t modifiers_of_key[KIF_KEYMAP_KEYS]; /* while it is held */
    unsigned locked_modifiers;
    unsigned sticky_modifiers; /* for the next key only */
    unsigned locks;            /* LED_CAP and LED_NUM */
    uint32_t accent;           /* waits for its letter */
    bool composing;            /* the next character is an accent */
    bool has_number; /* digits were typed with Alt, and spell a character when it comes up */
    uint32_t number;

    struct kbdiacrsuc accents;
    /* A table for each set of modifiers. Most are absent, and their memory is never touched. */
    bool has_table[MAX_NR_KEYMAPS];
    uint16_t tables[MAX_NR_KEYMAPS][KIF_KEYMAP_KEYS];
};

/* ---- The US layout ---- */

static void set_us_row(kif_keymap *keymap, int key, const char *plain, const char *shifted) {
    for (; *plain; key++, plain++, shifted++) {
        int type = *plain >= 'a' && *plain <= 'z' ? KT_LETTER : KT_LATIN;
        keymap->tables[0][key] = K(type, *plain);
        keymap->tables[SHIFTED][key] = K(type, *shifted);
    }
}

static void set_us_layout(kif_keymap *keymap) {
    static const uint16_t others[][2] = {
        {KEY_LEFTSHIFT, K_SHIFT},  {KEY_RIGHTSHIFT, K_SHIFT}, {KEY_LEFTCTRL, K_CTRL},
        {KEY_RIGHTCTRL, K_CTRL},   {KEY_LEFTALT, K_ALT},      {KEY_RIGHTALT, K_ALT},
        {KEY_CAPSLOCK, K_CAPS},    {KEY_NUMLOCK, K_NUM},      {KEY_KP0, K_P0},
        {KEY_KP1, K_P1},           {KEY_KP2, K_P2},           {KEY_KP3, K_P3},
        {KEY_KP4, K_P4},           {KEY_KP5, K_P5},           {KEY_KP6, K_P6},
        {KEY_KP7, K_P7},           {KEY_KP8, K_P8},           {KEY_KP9, K_P9},
        {KEY_KPDOT, K_PDOT},       {KEY_KPPLUS, K_PPLUS},     {KEY_KPMINUS, K_PMINUS},
        {KEY_KPASTERISK, K_PSTAR}, {KEY_KPSLASH, K_PSLASH}};
    set_us_row(keymap, KEY_1, "1234567890-=", "!@#$%^&*()_+");
    set_us_row(keymap, KEY_Q, "qwertyuiop[]", "QWERTYUIOP{}");
    set_us_row(keymap, KEY_A, "asdfghjkl;'`", "ASDFGHJKL:\"~");
    set_us_row(keymap, KEY_BACKSLASH, "\\zxcvbnm,./", "|ZXCVBNM<>?");
    set_us_row(keymap, KEY_SPACE, " ", " ");
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        uint16_t key = others[i][0], entry = others[i][1];
        keymap->tables[0][key] = keymap->tables[SHIFTED][key] = entry;
        if (KTYP(entry) == KT_SHIFT)
            keymap->tables[WITH_ALT][key] = entry;
        else if (entry >= K_P0 && entry <= K_P9)
            keymap->tables[WITH_ALT][key] = K_ASC0 + KVAL(entry);
    }
    keymap->has_table[0] = keymap->has_table[SHIFTED] = keymap->has_table[WITH_ALT] = true;
}

kif_keymap *kif_keymap_create(void) {
    kif_keymap *keymap = calloc(1, sizeof *keymap);
    if (!keymap)
        return NULL;
    keymap->terminal = -1;
    keymap->locks = LED_NUM;
    set_us_layout(keymap);
    return keymap;
}

/* ---- The console's layout ---- */

static bool is_modifier(uint16_t entry) {
    return KTYP(entry) == KT_SHIFT || KTYP(entry) == KT_SLOCK;
}

static uint16_t read_entry(int terminal, int table, int key) {
    struct kbentry entry = {.kb_table = table, .kb_index = key};
    return ioctl(terminal, KDGKBENT, &entry) == 0 ? entry.kb_value : K_NOSUCHMAP;
}

static void read_table(kif_keymap *keymap, int table) {
    keymap->has_table[table] = read_entry(keymap->terminal, table, 0) != K_NOSUCHMAP;
    if (!keymap->has_table[table])
        return;
    /* Shortcuts type nothing. Of their tables only two things matter: the modifiers, which change
     * layout, and the digits of a character's number. */
    for (int key = 1; key < KIF_KEYMAP_KEYS; key++) {
        uint16_t plain = keymap->tables[0][key];
        bool matters = !(table & SHORTCUT) || is_modifier(plain);
        bool may_be_digit = (table & SHORTCUT) == WITH_ALT || KTYP(plain) == KT_PAD;
        uint16_t entry =
            matters || may_be_digit ? read_entry(keymap->terminal, table, key) : NO_ENTRY;
        keymap->tables[table][key] = matters || KTYP(entry) == KT_ASCII ? entry : NO_ENTRY;
    }
}

bool kif_keymap_attach(kif_keymap *keymap, int terminal) {
    int mode;
    if (ioctl(terminal, KDGKBMODE, &mode) != 0)
        return false;
    keymap->terminal = terminal;

    /* In any other mode the kernel hides the entries that are past Latin-1. */
    ioctl(terminal, KDSKBMODE, K_UNICODE);
    for (int table = 0; table < MAX_NR_KEYMAPS; table++)
        read_table(keymap, table);
    ioctl(terminal, KDSKBMODE, mode);
    if (ioctl(terminal, KDGKBDIACRUC, &keymap->accents) != 0)
        keymap->accents.kb_cnt = 0;

    char locks;
    if (!keymap->locks_known && ioctl(terminal, KDGKBLED, &locks) == 0)
        keymap->locks = locks & (LED_CAP | LED_NUM);
    keymap->locks_known = true;
    if (keymap->lights_changed)
        ioctl(terminal, KDSETLED, keymap->locks);
    return true;
}

void kif_keymap_detach(kif_keymap *keymap) {
    if (keymap->terminal >= 0 && keymap->lights_changed)
        ioctl(keymap->terminal, KDSETLED, LIGHTS_FOLLOW_CONSOLE);
    keymap->terminal = -1;
    keymap->accent = 0;
    keymap->composing = keymap->has_number = false;
    keymap->sticky_modifiers = 0;
}

/* ---- Typing ---- */

static unsigned held_modifiers(const kif_keymap *keymap) {
    unsigned modifiers = 0;
    for (int key = 0; key < KIF_KEYMAP_KEYS; key++)
        modifiers |= keymap->modifiers_of_key[key];
    return modifiers;
}

static uint16_t look_up(const kif_keymap *keymap, int key) {
    unsigned table = (held_modifiers(keymap) | keymap->sticky_modifiers) ^ keymap->locked_modifiers;
    if (!keymap->has_table[table])
        return is_modifier(keymap->tables[0][key]) ? keymap->tables[0][key] : NO_ENTRY;

    uint16_t entry = keymap->tables[table][key];
    if (KTYP(entry) == KT_LETTER && (keymap->locks & LED_CAP) && keymap->has_table[table ^ SHIFTED])
        return keymap->tables[table ^ SHIFTED][key];
    return entry;
}

static void set_locks(kif_keymap *keymap, unsigned locks) {
    keymap->locks = locks;
    keymap->lights_changed = true;
    if (keymap->terminal >= 0)
        ioctl(keymap->terminal, KDSETLED, locks);
}

/* False if the entry is no lock. */
static bool work_lock(kif_keymap *keymap, uint16_t entry) {
    if (KTYP(entry) == KT_LOCK && KVAL(entry) < KG_CAPSSHIFT)
        keymap->locked_modifiers ^= 1u << KVAL(entry);
    else if (entry == K_CAPS)
        set_locks(keymap, keymap->locks ^ LED_CAP);
    else if (entry == K_CAPSON)
        set_locks(keymap, keymap->locks | LED_CAP);
    else if (entry == K_NUM || entry == K_BARENUMLOCK)
        set_locks(keymap, keymap->locks ^ LED_NUM);
    else if (entry == K_COMPOSE)
        keymap->composing = true;
    else
        return false;
    return true;
}

static uint32_t accent_of(uint16_t entry) {
    /* The names that the kernel's accent table has for K_DGRAVE, K_DACUTE and so on. */
    static const char names[] = "`'^~\",_U.*=cki#o!?+-)(:n;$@";
    if (KTYP(entry) == KT_DEAD)
        return KVAL(entry) < sizeof names ? (uint32_t)names[KVAL(entry)] : 0;
    return KTYP(entry) == KT_DEAD2 ? KVAL(entry) : 0;
}

/* The code if it is text, or else 0. */
static uint32_t as_text(uint32_t code) {
    bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
    bool is_no_character = (code >= 0xd800 && code < 0xe000) || code == 0xffff || code > 0x10ffff;
    return is_control || is_no_character ? 0 : code;
}

static uint32_t character_of(uint16_t entry) {
    if (KTYP(entry) > KT_BRL)
        return as_text(entry ^ UNICODE_FLIP);
    return KTYP(entry) == KT_LATIN || KTYP(entry) == KT_LETTER ? as_text(KVAL(entry)) : 0;
}

static uint32_t keypad_character(const kif_keymap *keymap, uint16_t entry) {
    static const char characters[] = "0123456789+-*/\0,.?()#";
    bool needs_lock = entry <= K_P9 || entry == K_PCOMMA || entry == K_PDOT;
    if (KVAL(entry) >= sizeof characters || (needs_lock && !(keymap->locks & LED_NUM)))
        return 0;
    return (uint32_t)characters[KVAL(entry)];
}

/* What the waiting accent makes of `base`, or 0 if the two do not go together. */
static uint32_t combine(const kif_keymap *keymap, uint32_t base) {
    for (unsigned i = 0; i < keymap->accents.kb_cnt; i++) {
        const struct kbdiacruc *rule = &keymap->accents.kbdiacruc[i];
        if (rule->diacr == keymap->accent && rule->base == base)
            return rule->result;
    }
    return base == ' ' || base == keymap->accent ? keymap->accent : 0;
}

/* A character or a dead key. Two dead keys that go together wait as one. */
static int type_character(kif_keymap *keymap, uint32_t code, bool is_dead,
                          uint32_t typed[KIF_MAX_TYPED]) {
    int count = 0;
    uint32_t combined = keymap->accent ? combine(keymap, code) : code;
    if (combined)
        code = combined;
    else
        typed[count++] = keymap->accent;
    bool waits = is_dead || keymap->composing;
    keymap->composing &= is_dead;
    keymap->accent = waits ? code : 0;
    if (!waits)
        typed[count++] = code;
    return count;
}

/* Enter, Tab and Escape give up a waiting accent as it is. Backspace erases it again. */
static int type_control(kif_keymap *keymap, uint16_t entry, uint32_t typed[KIF_MAX_TYPED]) {
    bool erases = entry == K(KT_LATIN, 0x7f) || entry == K(KT_LATIN, '\b');
    typed[0] = erases ? 0 : keymap->accent;
    keymap->accent = 0;
    keymap->composing = false;
    return typed[0] != 0;
}

static void add_digit(kif_keymap *keymap, uint16_t entry) {
    bool is_hex = entry >= K_HEX0;
    uint32_t before = keymap->has_number ? keymap->number : 0;
    keymap->number = before * (is_hex ? 16 : 10) + (entry - (is_hex ? K_HEX0 : K_ASC0));
    keymap->has_number = true;
}

static int type_entry(kif_keymap *keymap, uint16_t entry, uint32_t typed[KIF_MAX_TYPED]) {
    if (KTYP(entry) == KT_ASCII) {
        add_digit(keymap, entry);
        return 0;
    }
    if (KTYP(entry) == KT_PAD) { /* it passes a waiting accent by */
        typed[0] = keypad_character(keymap, entry);
        return typed[0] != 0;
    }
    uint32_t accent = accent_of(entry), code = accent ? accent : character_of(entry);
    if (code)
        return type_character(keymap, code, accent != 0, typed);
    bool is_control = entry == K_ENTER || (KTYP(entry) == KT_LATIN && entry != NO_ENTRY);
    return is_control ? type_control(keymap, entry, typed) : 0;
}

static void press_modifier(kif_keymap *keymap, int key, uint16_t entry, kif_press press) {
    unsigned modifier = KVAL(entry) < KG_CAPSSHIFT ? 1u << KVAL(entry) : SHIFTED;
    keymap->modifiers_of_key[key] = modifier;
    if (press != KIF_DOWN)
        return;
    if (entry == K_CAPSSHIFT && (keymap->locks & LED_CAP))
        set_locks(keymap, keymap->locks & ~LED_CAP);
    if (KTYP(entry) != KT_SLOCK)
        return;
    keymap->sticky_modifiers ^= modifier;
    if (!keymap->has_table[keymap->sticky_modifiers ^ keymap->locked_modifiers])
        keymap->sticky_modifiers = modifier;
}

static int release_key(kif_keymap *keymap, int key, uint32_t typed[KIF_MAX_TYPED]) {
    unsigned modifier = keymap->modifiers_of_key[key];
    keymap->modifiers_of_key[key] = 0;
    if (!keymap->has_number || !(modifier & ~held_modifiers(keymap)))
        return 0;
    keymap->has_number = false;
    typed[0] = as_text(keymap->number);
    return typed[0] != 0;
}

int kif_keymap_type(kif_keymap *keymap, int key, kif_press press, uint32_t typed[KIF_MAX_TYPED]) {
    if (key < 0 || key >= KIF_KEYMAP_KEYS)
        return 0;
    if (press == KIF_UP)
        return release_key(keymap, key, typed);
    if (keymap->modifiers_of_key[key])
        return 0;

    uint16_t entry = look_up(keymap, key);
    if (KTYP(entry) != KT_SLOCK)
        keymap->sticky_modifiers = 0;
    if (is_modifier(entry)) {
        press_modifier(keymap, key, entry, press);
        return 0;
    }
    if (press == KIF_FOUND_DOWN || (press == KIF_DOWN && work_lock(keymap, entry)))
        return 0;
    return type_entry(keymap, entry, typed);
}

uint32_t kif_keymap_label(const kif_keymap *keymap, int key) {
    uint16_t entry = keymap->tables[0][key];
    if (KTYP(entry) == KT_LETTER && keymap->has_table[SHIFTED] &&
        KTYP(keymap->tables[SHIFTED][key]) == KT_LETTER)
        entry = keymap->tables[SHIFTED][key];
    uint32_t code = character_of(entry);
    return code == ' ' ? 0 : code;
}
