/* The lit tunnel, by the formulas of docs/3d.md. The shadow map is drawn in each frame, with no
 * colour, and filtered by four bilinear comparisons, the usual way to so wide an edge. */
#include "tools/bench/peers/llvmpipe.h"

#include <stdio.h>
#include <stdlib.h>

#include "tools/bench/lit.h"

#define FADE_RADIUS 1.08f

static const char vertex_shader[] =
    "#version 130\n"
    "out vec3 position, normal, color; out vec2 at;"
    "void main() {"
    "    gl_Position = ftransform();"
    "    position = gl_Vertex.xyz; normal = gl_Normal; color = gl_Color.rgb;"
    "    at = gl_MultiTexCoord0.xy;"
    "}";

static const char fragment_shader[] =
    "#version 130\n"
    "in vec3 position, normal, color; in vec2 at;"
    "uniform sampler2D wall; uniform sampler2DShadow shadows; uniform mat4 to_map;"
    "uniform vec3 to_sun, sun, ambient, specular, places[4], colors[4];"
    "uniform float falloffs[4], shininess, texel, step;"
    "float highlight(float cosine) {"
    "    float base = clamp(1 + shininess / 4 * (cosine - 1), 0, 1);"
    "    base *= base;"
    "    return base * base;"
    "}"
    "float tap(vec3 place, float x, float y) {"
    "    return texture(shadows, place + vec3(x, y, -0.5) * step);"
    "}"
    "void main() {"
    "    vec3 n = normalize(normal), mirrored = reflect(normalize(position), n);"
    "    float facing = max(dot(n, to_sun), 0);"
    "    float lift = (0.5 + 2.3 * sqrt(max(1 - facing * facing, 0))) * texel;"
    "    vec3 place = (to_map * vec4(position + n * lift, 1)).xyz;"
    "    float strength = clamp((1 - dot(place, place)) / (1 - 1 / (1.08 * 1.08)), 0, 1);"
    "    place = place / 2 + 0.5;"
    "    float seen = (tap(place, -0.75, -0.75) + tap(place, 0.75, -0.75) +"
    "                  tap(place, -0.75, 0.75) + tap(place, 0.75, 0.75)) / 4;"
    "    facing *= mix(1, seen, strength);"
    "    vec3 light = ambient + sun * facing;"
    "    vec3 shine = sun * (facing * highlight(dot(mirrored, to_sun)));"
    "    for (int i = 0; i < 4; i++) {"
    "        vec3 way = places[i] - position;"
    "        float square = dot(way, way), left = max(1 - square * falloffs[i], 0);"
    "        way *= inversesqrt(square);"
    "        float amount = left * left * max(dot(way, n), 0);"
    "        light += colors[i] * amount;"
    "        shine += colors[i] * (amount * highlight(dot(mirrored, way)));"
    "    }"
    "    gl_FragColor = vec4(texture(wall, at).rgb * color * light + shine * specular, 1);"
    "}";

static GLuint lit_program, depth_program, shadow_framebuffer;
static GLint picture_framebuffer;
static sc_mat4 to_map;
static sc_vec3 *normals;

static GLint uniform(const char *name, int index) {
    char whole[32];
    snprintf(whole, sizeof whole, "%s[%d]", name, index);
    return glGetUniformLocation(lit_program, index < 0 ? name : whole);
}

static void set_vector(GLint location, sc_vec3 vector) {
    glUniform3f(location, vector.x, vector.y, vector.z);
}

static void make_shadow_map(void) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, lit_shadows.size, lit_shadows.size, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &picture_framebuffer);
    glGenFramebuffers(1, &shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    glDrawBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, picture_framebuffer);
}

static bool find_normals(const bench_scene *scene) {
    normals = calloc(scene->vertex_count, sizeof *normals);
    for (int first = 0; normals && first < scene->index_count; first += 3) {
        const uint32_t *corners = &scene->indices[first];
        sc_vec3 origin = scene->vertices[corners[0]].position;
        sc_vec3 own = sc_vec3_cross(sc_vec3_sub(scene->vertices[corners[1]].position, origin),
                                    sc_vec3_sub(scene->vertices[corners[2]].position, origin));
        for (int i = 0; i < 3; i++)
            normals[corners[i]] = sc_vec3_add(normals[corners[i]], own);
    }
    for (int i = 0; normals && i < scene->vertex_count; i++)
        normals[i] = sc_vec3_normalize(normals[i]);
    return normals;
}

bool llvmpipe_start_lit(const bench_scene *scene) {
    if (!find_normals(scene))
        return false;
    glEnableClientState(GL_NORMAL_ARRAY);
    glNormalPointer(GL_FLOAT, 0, normals);
    make_shadow_map();
    float radius = lit_shadows.radius * FADE_RADIUS;
    sc_mat4 sun =
        sc_mat4_place(lit_shadows.center, sc_quat_look(lit_sun.direction, sc_v3(0, 1, 0)), radius);
    to_map = sc_mat4_multiply(sc_mat4_scaling(sc_v3(1, 1, -1)), sc_mat4_inverse(sun));

    depth_program =
        llvmpipe_use_shaders("void main() { gl_Position = ftransform(); }", "void main() {}");
    lit_program = llvmpipe_use_shaders(vertex_shader, fragment_shader);
    glUniform1i(uniform("shadows", -1), 1);
    glUniformMatrix4fv(uniform("to_map", -1), 1, GL_FALSE, to_map.m);
    glUniform1f(uniform("step", -1), 1 / (float)lit_shadows.size);
    glUniform1f(uniform("texel", -1), 2 * radius / (float)lit_shadows.size);
    glUniform1f(uniform("shininess", -1), LIT_SHININESS);
    set_vector(uniform("to_sun", -1), sc_vec3_scale(sc_vec3_normalize(lit_sun.direction), -1));
    set_vector(uniform("sun", -1), llvmpipe_channels(lit_sun.color));
    set_vector(uniform("ambient", -1), llvmpipe_channels(lit_sun.ambient));
    set_vector(uniform("specular", -1), llvmpipe_channels(LIT_SPECULAR));
    for (int i = 0; i < LIT_LAMPS; i++) {
        const sc_point_light *lamp = &lit_lamps[i];
        set_vector(uniform("places", i), lamp->position);
        set_vector(uniform("colors", i),
                   sc_vec3_scale(llvmpipe_channels(lamp->color), lamp->intensity));
        glUniform1f(uniform("falloffs", i), 1 / (lamp->range * lamp->range));
    }
    return true;
}

void llvmpipe_draw_shadows(const bench_scene *scene) {
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer);
    glViewport(0, 0, lit_shadows.size, lit_shadows.size);
    glUseProgram(depth_program);
    glDisable(GL_CULL_FACE);
    glPushMatrix();
    glLoadMatrixf(to_map.m);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, scene->index_count, GL_UNSIGNED_INT, scene->indices);
    glPopMatrix();
    glEnable(GL_CULL_FACE);
    glUseProgram(lit_program);
    glViewport(0, 0, BENCH_WIDTH, BENCH_HEIGHT);
    glBindFramebuffer(GL_FRAMEBUFFER, picture_framebuffer);
}
