/* From meshlets back to the vertices and indices that they were cut from. */
#ifndef ENGINE_RENDER_RESOURCES_MESH_DATA_H
#define ENGINE_RENDER_RESOURCES_MESH_DATA_H

#include "engine/render/resources/rig.h"

/* One block from malloc, or NULL. `posed` may be NULL. */
sc_mesh_data *mesh_data_read(const mesh *shape, const posing *posed, pose_kernel *pose_meshlet);

/* Fronts stay fronts under a mirror. */
void mesh_data_transform(sc_mesh_data *data, const sc_mat4 *transform);

#endif
