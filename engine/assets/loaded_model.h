/* Models and poses, as the engine keeps them. The controller's. */
#ifndef ENGINE_ASSETS_LOADED_MODEL_H
#define ENGINE_ASSETS_LOADED_MODEL_H

#include "engine/assets/assets.h"

/* The game may change a part, so what must be destroyed is listed apart. */
typedef struct loaded_model {
    object_header header;
    sc_model model; /* it has no parts once it has ended, so drawing it does nothing */
    sc_texture *textures;
    sc_mesh *meshes;
    char **names; /* of each mesh's material */
    size_t texture_count, mesh_count;
    model_skeleton skeleton;
    model_pose scratch;
    bool has_logged_missing; /* an animation */
} loaded_model;

/* A game may copy an sc_model, which finds the original; or fill in its own, which gives NULL. */
loaded_model *models_find(const object_table *objects, const sc_model *model);
loaded_model *models_find_id(const object_table *objects, uint32_t id);

/* The model's rest pose if there is no handle. NULL if the pose is not one of that model's. */
model_pose *poses_find(const object_table *objects, loaded_model *loaded, sc_pose handle);

#define FOREIGN_POSE "the pose is destroyed, or is another model's"

#endif
