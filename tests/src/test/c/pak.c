#include "pak.h"

#include <string.h>
#include <strings.h>

enum { MAGIC = 0x5A6F12E1, LONGEST_FOOTER = 262, FLAT_MAGIC = 0x50464451, CTR = 2 };

/* What the index says of a file. The rest comes from the header in front of its data. */
struct entry {
  const char *path;
  uint64_t offset, raw_size;
  const uint8_t *iv;
};

struct pak {
  const char *name, *mount_point;
  struct host_file *file;
  int version, method_bytes;
  bool index_encrypted;
  uint8_t key_guid[16];
  const uint8_t *methods, *ivs;
  struct entry *entries;
  uint32_t count, capacity;
};

struct header {
  uint64_t offset, stored_size, raw_size;
  uint32_t method, block_count, block_size;
  struct cursor blocks;
  bool encrypted;
};

static struct header read_header(const struct pak *pak, struct cursor *in) {
  struct header header = {0};
  header.offset = little(in, 8);
  header.stored_size = little(in, 8);
  header.raw_size = little(in, 8);
  header.method = little(in, pak->method_bytes);
  take(in, 20);
  header.block_count = header.method ? little(in, 4) : 0;
  uint8_t *blocks = take(in, 16ull * header.block_count);
  header.blocks = (struct cursor){pak->name, blocks, in->at};
  header.encrypted = little(in, 1) & 1;
  header.block_size = little(in, 4);
  return header;
}

static void add(struct pak *pak, const char *folder, const char *name, struct entry entry) {
  if (pak->count == pak->capacity) fail(pak->name, "it names more files than it counts");
  entry.path = join(join(pak->mount_point, strcmp(folder, "/") ? folder : ""), name);
  pak->entries[pak->count++] = entry;
}

/* The entries of a primary index, to which a directory points. */
struct locations {
  struct cursor encoded;
  struct entry *unencoded;
  uint32_t unencoded_count;
};

static void add_located(struct pak *pak, const char *folder, const char *name, struct locations *table, int32_t at) {
  if (at < 0) {
    if ((uint32_t)~at < table->unencoded_count) add(pak, folder, name, table->unencoded[~at]);
    return;
  }
  struct cursor in = table->encoded;
  take(&in, at);
  uint32_t bits = little(&in, 4);
  if ((bits & 63) == 63) take(&in, 4);
  struct entry entry = {.offset = little(&in, bits >> 31 & 1 ? 4 : 8)};
  entry.raw_size = little(&in, bits >> 30 & 1 ? 4 : 8);
  entry.iv = pak->ivs && bits >> 22 & 1 ? take(&in, 12) : NULL;
  add(pak, folder, name, entry);
}

static struct cursor words(struct cursor *in, uint64_t count) {
  uint8_t *first = take(in, 4 * count);
  return (struct cursor){in->subject, first, in->at};
}

static void read_flat_directory(struct pak *pak, struct cursor in, struct locations *table) {
  uint32_t fields[8];
  for (int i = 0; i < 8; i++) fields[i] = little(&in, 4);
  uint32_t folders = fields[1], files = fields[2], restart = fields[3];
  take(&in, 12ull * fields[6] + 4 * ((folders + restart - 1) / restart + 1));
  struct cursor firsts = words(&in, folders + 1), ends = words(&in, files + 1), places = words(&in, files);
  struct cursor names = in;
  take(&names, fields[4]);
  char *folder = allocate(fields[4], 1);
  uint32_t file = little(&firsts, 4), name_start = little(&ends, 4);
  while (folders--) {
    uint32_t shared = little(&in, 4), length = little(&in, 4);
    memcpy(folder + shared, take(&in, length), length);
    folder[shared + length] = 0;
    for (uint32_t end = little(&firsts, 4); file < end; file++, name_start += length) {
      length = little(&ends, 4) - name_start;
      add_located(pak, folder, memcpy(allocate(length, 1), take(&names, length), length), table, little(&places, 4));
    }
  }
}

static void read_directory(struct pak *pak, struct cursor in, struct locations *table) {
  struct cursor start = in;
  uint32_t folders = little(&in, 4);
  if (pak->version >= 13 && folders == FLAT_MAGIC) {
    read_flat_directory(pak, start, table);
    return;
  }
  while (folders--) {
    const char *folder = string(&in);
    for (uint32_t files = little(&in, 4); files > 0; files--) {
      const char *name = string(&in);
      add_located(pak, folder, name, table, little(&in, 4));
    }
  }
}

/* The cursor stands at the index's offset and size. Under AES-CTR each of the three indexes has an IV. */
static struct cursor fetch_index(const struct pak *pak, struct cursor *place, int number) {
  uint64_t offset = little(place, 8), size = little(place, 8);
  take(place, 20);
  struct cursor index = read_range(pak->file, pak->name, offset, size);
  if (pak->index_encrypted) codec->decrypt(key, pak->ivs ? pak->ivs + 12 * number : NULL, 0, index.at, size);
  return index;
}

static void read_index(struct pak *pak, struct cursor in) {
  pak->mount_point = from_root(string(&in));
  pak->capacity = little(&in, 4);
  pak->entries = allocate(pak->capacity, sizeof(struct entry));
  if (pak->version < 10) {
    while (pak->count < pak->capacity) {
      const char *path = string(&in);
      struct header header = read_header(pak, &in);
      add(pak, "", path, (struct entry){.offset = header.offset, .raw_size = header.raw_size});
    }
    return;
  }
  take(&in, 8);
  if (little(&in, 4)) fetch_index(pak, &in, 1);
  if (!little(&in, 4)) fail(pak->name, "it stores no names");
  struct cursor directory = fetch_index(pak, &in, 2);
  uint8_t *encoded = take(&in, little(&in, 4));
  struct locations table = {.encoded = {pak->name, encoded, in.at}};
  table.unencoded_count = little(&in, 4);
  table.unencoded = allocate(table.unencoded_count, sizeof(struct entry));
  for (uint32_t i = 0; i < table.unencoded_count; i++) {
    struct header header = read_header(pak, &in);
    table.unencoded[i] = (struct entry){.offset = header.offset, .raw_size = header.raw_size};
  }
  for (uint32_t i = 0; pak->ivs && i < table.unencoded_count; i++) table.unencoded[i].iv = take(&in, 12);
  read_directory(pak, directory, &table);
}

struct pak *pak_mount(const char *path) {
  static const int MAGIC_FROM_END[] = {245, 208, 205, 204, 172, 44};
  struct pak *pak = allocate(1, sizeof *pak);
  pak->name = path;
  pak->file = must_open(path);
  uint64_t size = size_of(pak->file), length = size < LONGEST_FOOTER ? size : LONGEST_FOOTER;
  struct cursor tail = read_range(pak->file, path, size - length, length);
  for (size_t i = 0; i < sizeof MAGIC_FROM_END / sizeof(int); i++) {
    if (length <= (uint64_t)MAGIC_FROM_END[i]) continue;
    uint8_t *magic = tail.end - MAGIC_FROM_END[i];
    struct cursor footer = {path, magic, tail.end};
    if (little(&footer, 4) != MAGIC) continue;
    pak->version = little(&footer, 4);
    pak->index_encrypted = magic[-1];
    if (pak->version >= 7) memcpy(pak->key_guid, magic - 17, 16);
    pak->method_bytes = MAGIC_FROM_END[i] == 172 ? 1 : 4;
    pak->methods = pak->version < 8 ? NULL : magic + (pak->version == 9 ? 45 : 44);
    pak->ivs = pak->version >= 15 && magic[208] == CTR ? magic + 209 : NULL;
    read_index(pak, fetch_index(pak, &footer, 0));
    return pak;
  }
  fail(path, "it has no footer");
}

const uint8_t *pak_key_guid(const struct pak *pak) { return pak->key_guid; }

static void load(const struct pak *pak, const struct entry *entry, struct content *content) {
  /* The header's length shows only once its method and its count of blocks are known. */
  uint8_t start[53];
  size_t length = 49 + pak->method_bytes;
  read_windows(pak->file, entry->offset, start, length);
  struct cursor in = {pak->name, start + 24, start + length};
  if (little(&in, pak->method_bytes) != 0 && take(&in, 20)) length += 4 + 16 * little(&in, 4);
  in.at = allocate(length, 1);
  in.end = in.at + length;
  read_windows(pak->file, entry->offset, in.at, length);
  struct header header = read_header(pak, &in);
  if (header.raw_size != entry->raw_size) fail(entry->path, "its header disagrees with the index");

  struct block block = {pak->file, entry->offset + length, header.raw_size, .encrypted = header.encrypted, .iv = entry->iv};
  if (header.method == 0) append_block(content, block);
  for (uint64_t i = 0, rest = header.raw_size; i < header.block_count; i++, rest -= block.raw_size) {
    uint64_t first = little(&header.blocks, 8);
    block.position = entry->offset + first;
    block.stored_size = little(&header.blocks, 8) - first;
    block.raw_size = i + 1 < header.block_count ? header.block_size : rest;
    block.method = pak->methods ? (const char *)pak->methods + 32 * (header.method - 1) : header.method & 1 ? "Zlib" : "other";
    block.counter = (first - length) / 16;
    append_block(content, block);
  }
}

bool pak_load(const struct pak *pak, const char *path, struct content *content) {
  for (uint32_t i = 0; i < pak->count; i++) {
    if (strcasecmp(pak->entries[i].path, path) == 0) {
      load(pak, &pak->entries[i], content);
      return true;
    }
  }
  return false;
}
