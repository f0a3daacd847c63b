#include "iostore.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { ENCRYPTED = 2, SIGNED = 4, SCRIPT_OBJECTS = 5, CONTAINER_HEADER = 6 };
static const uint32_t NONE = 0xFFFFFFFF;

struct iostore {
  const char *name;
  uint32_t chunk_count, block_count, block_size, seed_count, overflow_count, partition_count;
  uint64_t partition_size;
  bool encrypted;
  uint8_t *ids, *ranges, *seeds, *overflow, *blocks, *ivs, *methods;
  struct host_file **partitions;
  /* By slot. */
  const char **paths;
};

static uint32_t word(const uint8_t *table, uint64_t index) {
  const uint8_t *at = table + 4 * index;
  return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

static uint64_t big40(const uint8_t *at) {
  uint64_t value = 0;
  for (int i = 0; i < 5; i++) value = value << 8 | at[i];
  return value;
}

struct directory_index {
  uint8_t *folders, *files;
  char **names;
};

static void name_chunks(struct iostore *store, const struct directory_index *index, uint32_t folder, const char *path) {
  for (uint32_t file = word(index->folders, 4 * folder + 3); file != NONE; file = word(index->files, 3 * file + 1)) {
    store->paths[word(index->files, 3 * file + 2)] = join(path, index->names[word(index->files, 3 * file)]);
  }
  for (uint32_t child = word(index->folders, 4 * folder + 1); child != NONE; child = word(index->folders, 4 * child + 2)) {
    name_chunks(store, index, child, join(join(path, index->names[word(index->folders, 4 * child)]), "/"));
  }
}

static void read_directory(struct iostore *store, struct cursor in) {
  const uint8_t *iv = store->ivs ? store->ivs + 12 * store->block_count : NULL;
  if (store->encrypted) codec->decrypt(key, iv, 0, in.at, in.end - in.at);
  const char *mount_point = from_root(string(&in));
  struct directory_index index;
  uint32_t folder_count = little(&in, 4);
  index.folders = take(&in, 16ull * folder_count);
  index.files = take(&in, 12 * little(&in, 4));
  uint32_t name_count = little(&in, 4);
  index.names = allocate(name_count, sizeof(char *));
  for (uint32_t i = 0; i < name_count; i++) index.names[i] = string(&in);
  if (folder_count > 0) name_chunks(store, &index, 0, mount_point);
}

static void read_toc(struct iostore *store, struct cursor in, const uint8_t *pak_key_guid) {
  const uint8_t *header = take(&in, 144);
  if (memcmp(header, "-==--==--==--==-", 16)) fail(store->name, "it is no TOC");
  int version = header[16], flags = header[80];
  store->encrypted = flags & ENCRYPTED;
  if (store->encrypted && memcmp(header + 64, pak_key_guid, 16)) fail(store->name, "its pak names another key");
  store->chunk_count = word(header, 6);
  store->block_count = word(header, 7);
  store->block_size = word(header, 11);
  store->partition_count = version >= 3 && word(header, 13) > 0 ? word(header, 13) : 1;
  store->partition_size = version >= 3 ? word(header, 22) | (uint64_t)word(header, 23) << 32 : UINT64_MAX;
  store->seed_count = version >= 4 ? word(header, 21) : 0;
  store->overflow_count = version >= 5 ? word(header, 24) : 0;

  store->ids = take(&in, 12ull * store->chunk_count);
  store->ranges = take(&in, 10ull * store->chunk_count);
  store->seeds = take(&in, 4ull * store->seed_count);
  store->overflow = take(&in, 4ull * store->overflow_count);
  store->blocks = take(&in, 12ull * store->block_count);
  store->ivs = version >= 10 && word(header, 26) > 0 ? take(&in, 12ull * word(header, 26)) : NULL;
  store->methods = take(&in, 32ull * word(header, 9));
  if (flags & SIGNED) take(&in, 2 * little(&in, 4) + 20ull * store->block_count);
  store->paths = allocate(store->chunk_count, sizeof(char *));
  uint8_t *directory = take(&in, word(header, 12));
  if (in.at > directory) read_directory(store, (struct cursor){store->name, directory, in.at});
}

struct iostore *iostore_mount(const char *stem, const uint8_t *pak_key_guid) {
  struct iostore *store = allocate(1, sizeof *store);
  store->name = join(stem, ".utoc");
  struct host_file *toc = try_open(store->name);
  if (!toc) return NULL;
  read_toc(store, read_range(toc, store->name, 0, size_of(toc)), pak_key_guid);

  store->partitions = allocate(store->partition_count, sizeof(struct host_file *));
  for (uint32_t i = 0; i < store->partition_count; i++) {
    char suffix[32];
    sprintf(suffix, "_s%u.ucas", (unsigned)i);
    store->partitions[i] = must_open(join(stem, i == 0 ? ".ucas" : suffix));
  }
  for (uint32_t slot = 0; slot < store->chunk_count; slot++) {
    const uint8_t *id = store->ids + 12 * slot;
    if (!store->paths[slot] && (id[11] == SCRIPT_OBJECTS || id[11] == CONTAINER_HEADER)) {
      iostore_load(store, id, &(struct content){0});
    }
  }
  return store;
}

const uint8_t *iostore_id(const struct iostore *store, const char *path) {
  for (uint32_t slot = 0; slot < store->chunk_count; slot++) {
    if (store->paths[slot] && strcasecmp(store->paths[slot], path) == 0) return store->ids + 12 * slot;
  }
  return NULL;
}

static uint64_t hash(const uint8_t id[12], uint64_t seed) {
  uint64_t value = seed ? seed : 0xCBF29CE484222325;
  for (int i = 0; i < 12; i++) value = value * 0x100000001B3 ^ id[i];
  return value;
}

static bool holds(const struct iostore *store, uint32_t slot, const uint8_t id[12]) {
  return slot < store->chunk_count && memcmp(store->ids + 12 * slot, id, 12) == 0;
}

/* Through the perfect hash, where the TOC has one. */
static uint32_t find_slot(const struct iostore *store, const uint8_t id[12]) {
  if (store->seed_count == 0) {
    for (uint32_t slot = 0; slot < store->chunk_count; slot++) {
      if (holds(store, slot, id)) return slot;
    }
    return NONE;
  }
  int32_t seed = word(store->seeds, hash(id, 0) % store->seed_count);
  uint32_t slot = seed > 0 ? hash(id, seed) % store->chunk_count : ~(uint32_t)seed;
  if (holds(store, slot, id)) return slot;
  for (uint32_t i = 0; seed < 0 && slot >= store->chunk_count && i < store->overflow_count; i++) {
    if (holds(store, word(store->overflow, i), id)) return word(store->overflow, i);
  }
  return NONE;
}

bool iostore_load(const struct iostore *store, const uint8_t id[12], struct content *content) {
  uint32_t slot = find_slot(store, id);
  if (slot == NONE) return false;
  uint64_t start = big40(store->ranges + 10 * slot), end = start + big40(store->ranges + 10 * slot + 5);
  if (start % store->block_size) fail(store->name, "a chunk starts inside a block");
  for (uint64_t number = start / store->block_size; number * store->block_size < end; number++) {
    if (number >= store->block_count) fail(store->name, "a chunk lies beyond the last block");
    struct cursor in = {store->name, store->blocks + 12 * number, store->blocks + 12 * (number + 1)};
    uint64_t position = little(&in, 5), partition = position / store->partition_size;
    if (partition >= store->partition_count) fail(store->name, "a block lies beyond the last partition");
    struct block block = {store->partitions[partition], position % store->partition_size, .encrypted = store->encrypted};
    block.stored_size = little(&in, 3);
    block.raw_size = little(&in, 3);
    block.method = *in.at ? (char *)store->methods + 32 * (*in.at - 1) : NULL;
    block.iv = store->ivs ? store->ivs + 12 * number : NULL;
    /* The engine reads the padding of plain blocks too. */
    if (block.position + padded(block.stored_size) > size_of(block.file)) fail(store->name, "a block lacks its padding");
    append_block(content, block);
  }
  return true;
}
