/* A .utoc and its .ucas partitions, in TOC versions 2 to 10. */
#pragma once
#include "blocks.h"

struct iostore;

/* Also reads the chunks that the engine reads at its start. NULL if there is no STEM.utoc. */
struct iostore *iostore_mount(const char *stem, const uint8_t *pak_key_guid);

/* The chunk id that the directory index gives a path, or NULL. */
const uint8_t *iostore_id(const struct iostore *store, const char *path);

/* False if the container has no such chunk. */
bool iostore_load(const struct iostore *store, const uint8_t id[12], struct content *content);
