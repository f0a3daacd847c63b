/* The client's shared library. Nothing can be loaded without it, so a run proves that it was mapped and ran. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct codec {
  /* AES-256 in place, over a multiple of 16 bytes: CTR from this counter if there is an IV, and else ECB. */
  void (*decrypt)(const uint8_t key[32], const uint8_t *iv, uint32_t counter, uint8_t *bytes, size_t length);
  bool (*inflate)(const uint8_t *stored, size_t stored_size, uint8_t *raw, size_t raw_size);
  void (*sha256)(const uint8_t *bytes, size_t length, char hex[65]);
};
