/* From meshlets back to the vertices and indices that they were cut from. */
#ifndef ENGINE_RENDER_RESOURCES_MESH_DATA_H
#define ENGINE_RENDER_RESOURCES_MESH_DATA_H

#include "engine/render/resources/mesh.h"

/* Gives what is to be read in the place of a meshlet. It need last only until the next call. */
typedef const meshlet *meshlet_filter(int index, void *user);

/* One block from malloc, or NULL. `filter` may be NULL. */
sc_mesh_data *mesh_data_read(const mesh *shape, meshlet_filter *filter, void *user);

/* Fronts stay fronts under a mirror. */
void mesh_data_transform(sc_mesh_data *data, const sc_mat4 *transform);

#endif
