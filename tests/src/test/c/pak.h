/* A .pak of version 5 to 15 that stores its names. */
#pragma once
#include "blocks.h"

struct pak;

struct pak *pak_mount(const char *path);
const uint8_t *pak_key_guid(const struct pak *pak);

/* False if the pak has no such file. */
bool pak_load(const struct pak *pak, const char *path, struct content *content);
