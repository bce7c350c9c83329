/* What is in a model: its triangles. sc_load_model is in assets.h. */
#ifndef SCANOUT_MODEL_H
#define SCANOUT_MODEL_H

#include <scanout/assets.h>

/* How one instance of a model stands. Where a call takes a model too, none means at rest. */
typedef struct sc_pose {
    uint32_t id;
} sc_pose;

/* As sc_read_mesh, but in the model's space: where the part is drawn in that pose. */
SC_API sc_mesh_data *sc_read_model_part(sc_engine *engine, const sc_model *model, sc_pose pose,
                                        int part, sc_error *error);

#endif
