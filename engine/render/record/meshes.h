/* What models need of meshes, beyond the public calls. A stance may be NULL. The controller's. */
#ifndef ENGINE_RENDER_RECORD_MESHES_H
#define ENGINE_RENDER_RECORD_MESHES_H

#include "engine/render/resources/rig.h"

/* For a mesh that has just been made. */
bool render_rig_mesh(sc_engine *engine, sc_mesh handle, const rig_desc *desc, sc_error *error);

/* sc_draw_mesh and sc_read_mesh, on behalf of another public call. */
void render_draw_mesh(sc_channel *view, const char *call, sc_mesh handle,
                      const sc_material *material, const sc_mat4 *transform, const stance *how);
sc_mesh_data *render_read_mesh(sc_engine *engine, sc_mesh handle, const stance *how,
                               sc_error *error);

/* How far its middle is ahead of the camera of a channel that is open. */
float render_mesh_distance(const sc_channel *view, sc_mesh handle, const sc_mat4 *transform,
                           const stance *how);

#endif
