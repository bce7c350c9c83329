/* Describes a decoded asset as JSON. */
#ifndef TOOLS_INSPECT_DESCRIBE_H
#define TOOLS_INSPECT_DESCRIBE_H

#include "engine/assets/decode.h"
#include "engine/base/json.h"

void describe_asset(const decoded_asset *decoded, json_writer *json);

#endif
