/* Fire, smoke, sparks and shock waves. They are for show, and no part of the rules. */
#ifndef RIFTWING_PARTICLES_H
#define RIFTWING_PARTICLES_H

#include "scene.h"

/* In the order in which they are drawn. */
typedef enum particle_kind {
    PARTICLE_SMOKE,
    PARTICLE_FIRE,
    PARTICLE_RING,
    PARTICLE_FLASH,
    PARTICLE_SPARK,
    PARTICLE_KINDS
} particle_kind;

typedef struct particle {
    particle_kind kind;
    sc_vec3 position, velocity; /* metres, and metres a tick */
    float size, growth;         /* it ends `growth` metres larger */
    float rotation;
    sc_color color;
    int age, life;
} particle;

enum { MOST_PARTICLES = 900 };

typedef struct particles {
    particle items[MOST_PARTICLES];
    int count;
    sc_random dice;
} particles;

/* With the pool full, nothing is added. */
void particles_add(particles *pool, particle added);

/* Adds `count` like `pattern`, each flung a random way at up to `speed`, and a little different. */
void particles_scatter(particles *pool, particle pattern, int count, float speed);

void particles_step(particles *pool);
void particles_draw(const particles *pool, const scene *stage);

#endif
