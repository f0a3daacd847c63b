/* AES (FIPS 197) and SHA-256 (FIPS 180-4), written to be short, so that the Windows build needs no more than zlib. */
#include "codec.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { ROUNDS = 14 };

static uint8_t box[256], inverse_box[256], round_keys[16 * (ROUNDS + 1)];

static uint8_t times(uint8_t a, uint8_t b) {
  uint8_t product = 0;
  for (; b; b >>= 1, a = a << 1 ^ (a >> 7) * 0x1b) product ^= (b & 1) * a;
  return product;
}

static void expand(const uint8_t key[32]) {
  /* 3 generates the field, and 0xf6 is its inverse. */
  for (int i = 0, value = 1, inverse = 1; i < 255; i++, value = times(value, 3), inverse = times(inverse, 0xf6)) {
    int spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
    box[value] = spread ^ spread >> 8 ^ 0x63;
    inverse_box[box[value]] = value;
  }
  box[0] = 0x63;
  memcpy(round_keys, key, 32);
  for (size_t at = 32; at < sizeof round_keys; at++) {
    size_t word = at & ~3;
    uint8_t last = word % 32 == 0   ? box[round_keys[word - 4 + (at + 1) % 4]] ^ (at == word) << (at / 32 - 1)
                   : word % 16 == 0 ? box[round_keys[at - 4]]
                                    : round_keys[at - 4];
    round_keys[at] = round_keys[at - 32] ^ last;
  }
}

static void add_key(uint8_t *state, int round) {
  for (int i = 0; i < 16; i++) state[i] ^= round_keys[16 * round + i];
}

static void substitute_and_shift(uint8_t *state, const uint8_t *table, int step) {
  uint8_t old[16];
  memcpy(old, state, 16);
  for (int i = 0; i < 16; i++) state[i] = table[old[(i + i % 4 * step) % 16]];
}

static void mix(uint8_t *state, const uint8_t factors[4]) {
  uint8_t mixed[16] = {0};
  for (int i = 0; i < 16; i++) {
    for (int j = 0; j < 4; j++) mixed[i] ^= times(state[(i & ~3) + (i + j) % 4], factors[j]);
  }
  memcpy(state, mixed, 16);
}

static void encrypt_block(uint8_t *state) {
  add_key(state, 0);
  for (int round = 1; round <= ROUNDS; round++) {
    substitute_and_shift(state, box, 4);
    if (round < ROUNDS) mix(state, (uint8_t[]){2, 3, 1, 1});
    add_key(state, round);
  }
}

static void decrypt_block(uint8_t *state) {
  for (int round = ROUNDS; round >= 1; round--) {
    add_key(state, round);
    if (round < ROUNDS) mix(state, (uint8_t[]){14, 11, 13, 9});
    substitute_and_shift(state, inverse_box, 12);
  }
  add_key(state, 0);
}

static void decrypt(const uint8_t key[32], const uint8_t *iv, uint32_t counter, uint8_t *bytes, size_t length) {
  expand(key);
  for (size_t at = 0; at < length; at += 16, counter++) {
    if (!iv) {
      decrypt_block(bytes + at);
      continue;
    }
    uint8_t pad[16] = {[12] = counter >> 24, counter >> 16, counter >> 8, counter};
    memcpy(pad, iv, 12);
    encrypt_block(pad);
    for (int i = 0; i < 16; i++) bytes[at + i] ^= pad[i];
  }
}

static bool inflate_block(const uint8_t *stored, size_t stored_size, uint8_t *raw, size_t raw_size) {
  uLongf length = raw_size;
  return uncompress(raw, &length, stored, stored_size) == Z_OK && length == raw_size;
}

static uint32_t turn(uint32_t word, int bits) { return word >> bits | word << (32 - bits); }

static uint32_t fraction(double root) { return (uint32_t)ldexp(root - floor(root), 32); }

static void compress_block(uint32_t hash[8], const uint32_t constants[64], const uint8_t block[64]) {
  uint32_t w[64] = {0}, v[8];
  memcpy(v, hash, sizeof v);
  for (int i = 0; i < 64; i++) w[i / 4] = w[i / 4] << 8 | block[i];
  for (int i = 0; i < 64; i++) {
    if (i >= 16) {
      uint32_t far = w[i - 15], near = w[i - 2];
      w[i] = w[i - 16] + w[i - 7] + (turn(far, 7) ^ turn(far, 18) ^ far >> 3) +
             (turn(near, 17) ^ turn(near, 19) ^ near >> 10);
    }
    uint32_t a = v[0], e = v[4];
    uint32_t sum = v[7] + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & v[5]) ^ (~e & v[6])) + constants[i] + w[i];
    memmove(v + 1, v, 7 * sizeof *v);
    v[4] += sum;
    v[0] = sum + (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & v[2]) ^ (a & v[3]) ^ (v[2] & v[3]));
  }
  for (int i = 0; i < 8; i++) hash[i] += v[i];
}

static void sha256(const uint8_t *bytes, size_t length, char hex[65]) {
  uint32_t hash[8], constants[64];
  for (int number = 2, primes = 0; primes < 64; number++) {
    int divisor = 2;
    while (number % divisor) divisor++;
    if (divisor < number) continue;
    if (primes < 8) hash[primes] = fraction(sqrt(number));
    constants[primes++] = fraction(cbrt(number));
  }
  uint8_t tail[128] = {0};
  size_t rest = length % 64, tail_size = rest < 56 ? 64 : 128;
  memcpy(tail, bytes + length - rest, rest);
  tail[rest] = 0x80;
  for (int i = 0; i < 8; i++) tail[tail_size - 1 - i] = (uint64_t)length * 8 >> 8 * i;
  for (size_t at = 0; at < length - rest; at += 64) compress_block(hash, constants, bytes + at);
  for (size_t at = 0; at < tail_size; at += 64) compress_block(hash, constants, tail + at);
  for (int i = 0; i < 8; i++) sprintf(hex + 8 * i, "%08x", (unsigned)hash[i]);
}

#ifdef _WIN32
__declspec(dllexport)
#endif
const struct codec codec_functions = {decrypt, inflate_block, sha256};
