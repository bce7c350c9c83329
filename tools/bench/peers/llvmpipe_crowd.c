/* The crowd, skinned and lit by a vertex shader. Each character is one draw from buffer objects,
 * with its place worked into its joints' matrices. */
#include "tools/bench/peers/llvmpipe.h"

#include "tools/bench/crowd.h"

static const char vertex_shader[] =
    "#version 130\n"
    "in vec4 position, weights, joints; in vec3 normal; in vec2 coordinates;"
    "uniform vec4 rows[72]; uniform vec3 to_sun, sun, ambient;"
    "out vec2 at; out vec3 light;"
    "void main() {"
    "    ivec4 j = ivec4(joints) * 3;"
    "    mat3x4 skin;"
    "    for (int i = 0; i < 3; i++)"
    "        skin[i] = rows[j.x + i] * weights.x + rows[j.y + i] * weights.y +"
    "                  rows[j.z + i] * weights.z + rows[j.w + i] * weights.w;"
    "    gl_Position = gl_ProjectionMatrix * vec4(position * skin, 1);"
    "    light = ambient + sun * max(dot(normalize(normal * mat3(skin)), to_sun), 0);"
    "    at = coordinates;"
    "}";

static const char fragment_shader[] =
    "#version 130\n"
    "in vec2 at; in vec3 light; uniform sampler2D cloth;"
    "void main() { gl_FragColor = vec4(texture(cloth, at).rgb * light, 1); }";

static GLint rows_location;

static void set_color(GLuint program, const char *name, sc_color color) {
    sc_vec3 channels = llvmpipe_channels(color);
    glUniform3f(glGetUniformLocation(program, name), channels.x, channels.y, channels.z);
}

static void set_attribute(GLuint program, const char *name, int size, GLenum type, size_t offset) {
    GLint location = glGetAttribLocation(program, name);
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
    glVertexAttribPointer(location, size, type, GL_FALSE, sizeof(crowd_vertex), (void *)offset);
}

void llvmpipe_start_crowd(const bench_crowd *crowd) {
    GLuint program = llvmpipe_use_shaders(vertex_shader, fragment_shader), buffers[2];
    glDisableClientState(GL_VERTEX_ARRAY);
    glDisableClientState(GL_TEXTURE_COORD_ARRAY);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof crowd->vertices, crowd->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof crowd->indices, crowd->indices, GL_STATIC_DRAW);
    set_attribute(program, "position", 3, GL_FLOAT, offsetof(crowd_vertex, position));
    set_attribute(program, "normal", 3, GL_FLOAT, offsetof(crowd_vertex, normal));
    set_attribute(program, "coordinates", 2, GL_FLOAT, offsetof(crowd_vertex, coordinates));
    set_attribute(program, "weights", 4, GL_FLOAT, offsetof(crowd_vertex, weights));
    set_attribute(program, "joints", 4, GL_UNSIGNED_BYTE, offsetof(crowd_vertex, joints));

    sc_vec3 way = sc_vec3_normalize(CROWD_LIGHT.direction);
    glUniform3f(glGetUniformLocation(program, "to_sun"), -way.x, -way.y, -way.z);
    set_color(program, "sun", CROWD_LIGHT.color);
    set_color(program, "ambient", CROWD_LIGHT.ambient);
    rows_location = glGetUniformLocation(program, "rows");
}

static void draw_character(const bench_crowd *crowd, int character) {
    sc_mat4 placed[CROWD_JOINTS] = {crowd_transform(crowd, character)};
    float rows[CROWD_JOINTS][3][4];
    for (int joint = 0; joint < CROWD_JOINTS; joint++) {
        const crowd_joint *own = &crowd->joints[joint];
        placed[joint] = sc_mat4_multiply(
            placed[own->parent],
            sc_mat4_place(crowd_offset(crowd, joint), crowd_rotation(character, joint), 1));
        sc_mat4 skin =
            sc_mat4_multiply(placed[joint], sc_mat4_translation(sc_vec3_scale(own->place, -1)));
        for (int i = 0; i < 12; i++)
            rows[joint][i / 4][i % 4] = skin.m[4 * (i % 4) + i / 4];
    }
    glUniform4fv(rows_location, 3 * CROWD_JOINTS, rows[0][0]);
    glDrawRangeElements(GL_TRIANGLES, 0, CROWD_VERTICES - 1, 3 * CROWD_TRIANGLES, GL_UNSIGNED_SHORT,
                        NULL);
}

void llvmpipe_draw_crowd(const bench_crowd *crowd) {
    for (int character = 0; character < crowd->count; character++)
        draw_character(crowd, character);
}
