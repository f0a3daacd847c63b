#include "blocks.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WINDOW = 256 << 10 };

const struct codec *codec;
uint8_t key[32];

struct cursor read_range(struct host_file *file, const char *subject, uint64_t position, uint64_t length) {
  if (position > size_of(file) || length > size_of(file) - position) fail(subject, "an index lies beyond its end");
  uint8_t *bytes = allocate(length, 1);
  read_at(file, position, bytes, length);
  return (struct cursor){subject, bytes, bytes + length};
}

uint8_t *take(struct cursor *in, uint64_t length) {
  if (length > (uint64_t)(in->end - in->at)) fail(in->subject, "an index ends too soon; is the key right?");
  in->at += length;
  return in->at - length;
}

uint64_t little(struct cursor *in, int bytes) {
  uint64_t value = 0;
  const uint8_t *first = take(in, bytes);
  while (bytes--) value = value << 8 | first[bytes];
  return value;
}

char *string(struct cursor *in) {
  uint32_t length = little(in, 4);
  const uint8_t *text = take(in, length);
  return memcpy(allocate(length, 1), text, length);
}

const char *from_root(const char *mount_point) { return mount_point + strspn(mount_point, "./"); }

uint64_t padded(uint64_t size) { return (size + 15) & ~(uint64_t)15; }

void read_windows(struct host_file *file, uint64_t position, uint8_t *buffer, size_t length) {
  static uint8_t window[WINDOW];
  static struct host_file *window_file;
  static uint64_t window_start;
  if (position + length > size_of(file)) fail("a block", "it lies beyond the end of its file");
  for (size_t part; length > 0; position += part, buffer += part, length -= part) {
    uint64_t start = position - position % WINDOW, rest = size_of(file) - start;
    if (file != window_file || start != window_start) read_at(file, start, window, rest < WINDOW ? rest : WINDOW);
    window_file = file;
    window_start = start;
    part = start + WINDOW - position < length ? start + WINDOW - position : length;
    memcpy(buffer, window + (position - start), part);
  }
}

void append_block(struct content *content, struct block block) {
  size_t length = block.encrypted ? padded(block.stored_size) : block.stored_size;
  uint8_t *stored = allocate(length, 1);
  read_windows(block.file, block.position, stored, length);
  if (block.encrypted) codec->decrypt(key, block.iv, block.counter, stored, length);

  bool zlib = block.method && strcasecmp(block.method, "Zlib") == 0;
  size_t size = zlib ? block.raw_size : block.stored_size;
  content->bytes = realloc(content->bytes, content->size + size + 1);
  if (!content->bytes) fail("a block", "there is no memory for it");
  if (!zlib) {
    memcpy(content->bytes + content->size, stored, size);
  } else if (!codec->inflate(stored, block.stored_size, content->bytes + content->size, size)) {
    fail("a block", "it does not inflate");
  }
  content->size += size;
  content->undecoded |= block.method && !zlib;
  free(stored);
}
