#include "tests/unit/render/ray_tracer.h"

#include <math.h>

typedef struct triple {
    double x, y, z;
} triple;

static triple exact(sc_vec3 a) {
    return (triple){a.x, a.y, a.z};
}

/* a + b * factor. */
static triple plus(triple a, triple b, double factor) {
    return (triple){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static triple scaled(triple a, double factor) {
    return plus((triple){0}, a, factor);
}

static triple times(triple a, triple b) {
    return (triple){a.x * b.x, a.y * b.y, a.z * b.z};
}

static double dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static triple cross(triple a, triple b) {
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static triple unit(triple a) {
    return scaled(a, 1 / sqrt(dot(a, a)));
}

static double limited(double value) {
    return fmin(fmax(value, 0), 1);
}

static triple all_limited(triple a) {
    return (triple){limited(a.x), limited(a.y), limited(a.z)};
}

static triple rgb(sc_color color) {
    return scaled((triple){color >> 16 & 255, color >> 8 & 255, color & 255}, 1. / 255);
}

static double alpha_of(sc_color color) {
    return (color >> 24) / 255.;
}

/* ---- What a ray meets ---- */

typedef struct hit {
    const traced_triangle *triangle;
    double distance, shares[3];
    bool is_back;
} hit;

static triple face_normal(const traced_triangle *triangle) {
    triple origin = exact(triangle->corners[0].own.position);
    return cross(plus(exact(triangle->corners[1].own.position), origin, -1),
                 plus(exact(triangle->corners[2].own.position), origin, -1));
}

static bool meets(const traced_triangle *triangle, triple origin, triple way, hit *found) {
    triple at[3];
    for (int i = 0; i < 3; i++)
        at[i] = plus(exact(triangle->corners[i].own.position), origin, -1);
    triple normal = face_normal(triangle);
    double facing = dot(normal, way);
    *found = (hit){triangle, dot(normal, at[0]) / facing, .is_back = facing > 0};
    for (int i = 0; i < 3; i++)
        if (!((found->shares[i] = dot(cross(at[(i + 1) % 3], at[(i + 2) % 3]), way) / facing) >= 0))
            return false;
    return true;
}

typedef struct texel {
    triple color; /* premultiplied */
    double alpha;
} texel;

static int texel_index(double place, bool is_clamped) {
    const int size = TRACED_TEXTURE_SIZE;
    return is_clamped ? (int)fmin(fmax(place, 0), size - 1) : ((int)place % size + size) % size;
}

static texel sample(const traced_texture *texture, const hit *at, bool is_light_map) {
    if (!texture)
        return (texel){{1, 1, 1}, 1};
    double x = -0.5, y = -0.5;
    for (int i = 0; i < 3; i++) {
        const traced_vertex *corner = &at->triangle->corners[i];
        sc_vec2 own = is_light_map ? corner->light_map_coords : sc_v2(corner->own.u, corner->own.v);
        x += own.x * at->shares[i] * TRACED_TEXTURE_SIZE;
        y += own.y * at->shares[i] * TRACED_TEXTURE_SIZE;
    }
    bool is_clamped = is_light_map || at->triangle->material->own.clamp;
    texel sum = {0};
    for (int i = 0; i < 4; i++) {
        double column = floor(x) + (i & 1), row = floor(y) + (i >> 1);
        sc_color own = texture->texels[texel_index(row, is_clamped) * TRACED_TEXTURE_SIZE +
                                       texel_index(column, is_clamped)];
        double weight = (1 - fabs(x - column)) * (1 - fabs(y - row)) * alpha_of(own);
        sum = (texel){plus(sum.color, rgb(own), weight), sum.alpha + weight};
    }
    return sum;
}

static bool is_blended(const traced_triangle *triangle) {
    return triangle->material->own.blend > SC_BLEND_OPAQUE;
}

static bool is_solid(const hit *at) {
    const traced_material *material = at->triangle->material;
    return !is_blended(at->triangle) &&
           (!material->own.alpha_test || sample(material->texture, at, false).alpha >= 0.5);
}

/* ---- Light ---- */

/* How far towards the sun the first thing that casts a shadow is. */
static double way_to_caster(const traced_world *world, const hit *from, triple origin, triple way) {
    double nearest = INFINITY;
    for (int i = 0; i < world->triangle_count; i++) {
        const traced_triangle *other = &world->triangles[i];
        hit found;
        if (other != from->triangle && !other->material->own.casts_no_shadow &&
            meets(other, origin, way, &found) && found.distance > 1e-4 && is_solid(&found))
            nearest = fmin(nearest, found.distance);
    }
    return nearest;
}

/* It is sure only if rays a few texels to every side agree, and nothing is that close. */
static void find_shadow(const traced_world *world, const hit *at, triple position,
                        traced_pixel *pixel) {
    triple way = unit(scaled(exact(world->sun.direction), -1));
    triple normal = unit(face_normal(at->triangle));
    triple across = unit(cross(way, (triple){1, 0, 0})), down = cross(way, across);
    triple from_center = plus(position, exact(world->shadows.center), -1);
    double radii = sqrt(dot(from_center, from_center)) / world->shadows.radius;
    double margin = 12. * world->shadows.radius / world->shadows.size;
    if (radii > 1.12)
        return;
    double nearest = way_to_caster(world, at, position, way);
    pixel->is_shadowed = isfinite(nearest);
    pixel->is_unsure |= nearest < 2 * margin || (pixel->is_shadowed && radii > 0.97) ||
                        dot(normal, way) * (at->is_back ? -1 : 1) < 0.2;
    for (int i = 0; i < 8 && !pixel->is_unsure; i++) {
        triple aside =
            plus(scaled(across, margin * cos(i * M_PI / 4)), down, margin * sin(i * M_PI / 4));
        aside = plus(aside, way, -dot(aside, normal) / dot(way, normal));
        bool is_shadowed = isfinite(way_to_caster(world, at, plus(position, aside, 1), way));
        pixel->is_unsure = is_shadowed != pixel->is_shadowed;
    }
}

static triple lamp_light(const sc_point_light *lamp, triple position, triple normal) {
    triple way = plus(exact(lamp->position), position, -1), axis = exact(lamp->direction);
    double amount = pow(limited(1 - dot(way, way) / pow(lamp->range, 2)), 2);
    if (dot(axis, axis) > 0)
        amount *= pow(limited((-dot(unit(axis), unit(way)) - cosf(lamp->outer_angle)) /
                              (cosf(lamp->inner_angle) - cosf(lamp->outer_angle))),
                      2);
    return scaled(rgb(lamp->color), lamp->intensity * amount * limited(dot(unit(way), normal)));
}

static triple sun_light(const traced_world *world, triple normal) {
    return scaled(rgb(world->sun.color), limited(-dot(unit(exact(world->sun.direction)), normal)));
}

static triple corner_normal(const hit *at, int corner) {
    return scaled(unit(exact(at->triangle->corners[corner].normal)), at->is_back ? -1 : 1);
}

static triple lamps_at_corner(const traced_world *world, const hit *at, int corner, bool all) {
    triple sum = {0}, position = exact(at->triangle->corners[corner].own.position);
    for (int i = 0; i < world->light_count; i++)
        if (all || world->lights[i].per_vertex)
            sum = plus(sum, lamp_light(&world->lights[i], position, corner_normal(at, corner)), 1);
    return sum;
}

static double highlight(const sc_material *material, triple mirrored, triple way) {
    return pow(limited(1 - material->shininess * (1 - dot(mirrored, unit(way))) / 4), 4);
}

/* Adds to `light`, and gives the highlights. */
static triple light_pixel(const traced_world *world, const hit *at, triple position, triple sight,
                          triple *light, traced_pixel *pixel) {
    const sc_material *material = &at->triangle->material->own;
    triple normal = {0};
    for (int i = 0; i < 3; i++) {
        normal = plus(normal, corner_normal(at, i), at->shares[i]);
        *light = plus(*light, lamps_at_corner(world, at, i, false), at->shares[i]);
    }
    normal = unit(normal);
    triple mirrored = plus(sight, normal, -2 * dot(sight, normal)), sun = sun_light(world, normal);
    pixel->is_shadowed = false;
    if (world->shadows.radius > 0 && dot(sun, sun) > 0)
        find_shadow(world, at, position, pixel);
    sun = scaled(sun, !pixel->is_shadowed);
    pixel->sight = pixel->sight * 2 + pixel->is_shadowed;
    *light = plus(*light, sun, 1);
    triple shine =
        scaled(sun, highlight(material, mirrored, scaled(exact(world->sun.direction), -1)));
    for (const sc_point_light *lamp = world->lights; lamp < world->lights + world->light_count;
         lamp++) {
        triple own = scaled(lamp_light(lamp, position, normal), !lamp->per_vertex);
        *light = plus(*light, own, 1);
        shine = plus(shine, own,
                     highlight(material, mirrored, plus(exact(lamp->position), position, -1)));
    }
    return times(shine, rgb(material->specular));
}

static triple vertex_color(const traced_world *world, const hit *at) {
    const sc_material *material = &at->triangle->material->own;
    triple sum = {0};
    for (int i = 0; i < 3; i++) {
        triple own = times(rgb(at->triangle->corners[i].own.color), rgb(material->color));
        triple light = plus(rgb(world->sun.ambient), sun_light(world, corner_normal(at, i)), 1);
        if (material->shading == SC_SHADING_PER_VERTEX && !material->unlit)
            own = times(own, plus(light, lamps_at_corner(world, at, i, true), 1));
        sum = plus(sum, all_limited(own), at->shares[i]);
    }
    return sum;
}

/* Paints it over `under`. */
static triple shade(const traced_world *world, const hit *at, triple origin, triple way,
                    triple under, traced_pixel *pixel) {
    const traced_material *material = at->triangle->material;
    pixel->sight =
        pixel->sight * 61 + 2 * (uint32_t)((uintptr_t)material / sizeof *material) + at->is_back;
    texel own = sample(material->texture, at, false);
    double opacity = is_blended(at->triangle) ? alpha_of(material->own.color) : 1;
    double alpha = is_blended(at->triangle) || material->own.alpha_test ? own.alpha * opacity : 1;
    triple color = scaled(times(own.color, vertex_color(world, at)), opacity);
    if (material->own.shading == SC_SHADING_PER_PIXEL) {
        triple light = material->own.unlit ? rgb(SC_WHITE) : rgb(world->sun.ambient);
        if (material->light_map)
            light = sample(material->light_map, at, true).color;
        triple glow =
            times(rgb(material->own.emission), sample(material->emission_texture, at, false).color);
        if (!material->own.unlit)
            glow = plus(
                glow,
                light_pixel(world, at, plus(origin, way, at->distance), unit(way), &light, pixel),
                1);
        color = all_limited(plus(times(color, light), all_limited(glow), alpha));
    }
    if (material->own.alpha_test) {
        color = all_limited(scaled(color, 1 / alpha));
        alpha = 1;
    }
    if (material->own.blend == SC_BLEND_ADD)
        alpha = 0;
    const sc_fog *fog = &world->fog;
    double haze = fog->end > 0 && !material->own.no_fog
                      ? limited((at->distance - fog->start) / (fog->end - fog->start))
                      : 0;
    color = plus(scaled(color, 1 - haze), rgb(fog->color), haze * alpha);
    return all_limited(plus(color, under, 1 - alpha));
}

static bool is_seen(const traced_triangle *triangle, triple origin, triple way, double near,
                    double far, hit *found) {
    return meets(triangle, origin, way, found) && found->distance >= near &&
           found->distance < far && (!found->is_back || triangle->material->own.two_sided);
}

traced_pixel trace_pixel(const traced_world *world, int x, int y) {
    const sc_camera *camera = &world->camera;
    triple origin = exact(camera->position), way = unit(plus(exact(camera->target), origin, -1));
    triple right = unit(cross(way, exact(camera->up))), up = cross(right, way);
    triple aside = plus(scaled(right, (x + 0.5 - world->width / 2.) / world->height), up,
                        0.5 - (y + 0.5) / world->height);
    if (camera->orthographic_height > 0)
        origin = plus(origin, aside, camera->orthographic_height);
    else
        way = plus(way, aside, 2 * tan(camera->field_of_view / 2.));

    traced_pixel pixel = {0};
    hit nearest = {.distance = camera->far}, found;
    const traced_triangle *end = world->triangles + world->triangle_count;
    for (const traced_triangle *at = world->triangles; at < end; at++)
        if (is_seen(at, origin, way, camera->near, nearest.distance, &found) && is_solid(&found))
            nearest = found;
    triple color = rgb(world->background);
    if (nearest.triangle)
        color = shade(world, &nearest, origin, way, color, &pixel);
    for (const traced_triangle *at = world->triangles; at < end; at++)
        if (is_blended(at) && is_seen(at, origin, way, camera->near, nearest.distance, &found))
            color = shade(world, &found, origin, way, color, &pixel);
    pixel.color = SC_RGB(lrint(255 * color.x), lrint(255 * color.y), lrint(255 * color.z));
    return pixel;
}
