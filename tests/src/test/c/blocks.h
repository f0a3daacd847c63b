/* What the two container formats share: a cursor over an index, and the reading of blocks through windows. */
#pragma once
#include "codec.h"
#include "host.h"

extern const struct codec *codec;
extern uint8_t key[32];

struct cursor {
  const char *subject;
  uint8_t *at, *end;
};

struct cursor read_range(struct host_file *file, const char *subject, uint64_t position, uint64_t length);
uint8_t *take(struct cursor *in, uint64_t length);
uint64_t little(struct cursor *in, int bytes);
/* The engine's FString, as long as it is ASCII. */
char *string(struct cursor *in);
/* A mount point without its leading "../" and "/". */
const char *from_root(const char *mount_point);

uint64_t padded(uint64_t size);

struct block {
  struct host_file *file;
  uint64_t position, stored_size, raw_size;
  /* NULL if it is stored as it is. */
  const char *method;
  bool encrypted;
  const uint8_t *iv;
  uint32_t counter;
};

/* A file's bytes. A block of a codec that the client lacks goes in decrypted, but still compressed. */
struct content {
  uint8_t *bytes;
  size_t size;
  bool undecoded;
};

/* Reads each aligned window of 256 KiB that the range touches, whole, unless it was the last one read. */
void read_windows(struct host_file *file, uint64_t position, uint8_t *buffer, size_t length);
void append_block(struct content *content, struct block block);
