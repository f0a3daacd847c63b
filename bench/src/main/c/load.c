/*
 * One load on one folder. It prints its wall seconds, its CPU seconds and a checksum of all that it read.
 * It is C so that the reader costs next to nothing, and the same for every filesystem.
 *
 *   load find     DIR
 *   load walk     DIR THREADS                 every file in the folders of DIR
 *   load names    DIR LIST                    the files whose paths are the lines of LIST
 *   load sequence FILE
 *   load mapped   FILE                        every page in order, through a mapping
 *   load random   FILE THREADS SIZE COUNT     aligned reads; "direct" passes the page cache by
 *   load windows  FILE SIZE                   every window once, one at a time and out of order; only the reads are timed
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BUFFER = 128 << 10, MAX_THREADS = 64 };

static _Atomic uint64_t checksum;
static _Atomic long next;
static struct dirent **folders;
static long count, read_size;
static const char *target;
static int open_flags = O_RDONLY;

static uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
  x = (x ^ x >> 27) * 0x94D049BB133111EBu;
  return x ^ x >> 31;
}

static uint64_t hash_of(const char *text) {
  uint64_t hash = 0;
  while (*text) hash = hash * 131 + (unsigned char)*text++;
  return hash;
}

/* Sensitive to the order within a piece and to where it is from, but not to the order of the pieces. */
static void add(uint64_t origin, char *bytes, size_t length) {
  uint64_t sums[4] = {0}, weighted[4] = {0}, hash = mix(origin + length);
  memset(bytes + length, 0, 32);
  for (size_t at = 0; at < length; at += 32)
    for (int lane = 0; lane < 4; lane++) weighted[lane] += sums[lane] += ((uint64_t *)(bytes + at))[lane];
  for (int lane = 0; lane < 4; lane++) hash = mix(mix(hash + sums[lane]) + weighted[lane]);
  checksum += hash;
}

static char *new_buffer(void) { return aligned_alloc(4096, BUFFER + 4096); }

static void read_file(int folder, const char *path, char *buffer) {
  int file = openat(folder, path, O_RDONLY);
  if (file < 0) err(1, "%s", path);
  uint64_t origin = hash_of(basename(path));
  for (ssize_t length; (length = read(file, buffer, BUFFER)) != 0; origin++) {
    if (length < 0) err(1, "%s", path);
    add(origin, buffer, length);
  }
  close(file);
}

static void read_mapped(char *buffer) {
  int file = open(target, O_RDONLY);
  off_t size = lseek(file, 0, SEEK_END);
  char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (bytes == MAP_FAILED) err(1, "%s", target);
  for (off_t at = 0; at < size; at += BUFFER) {
    size_t length = size - at < BUFFER ? size - at : BUFFER;
    add(at, memcpy(buffer, bytes + at, length), length);
  }
}

static void *walk(void *unused) {
  char *buffer = new_buffer(), path[4096];
  for (long i; (i = next++) < count;) {
    snprintf(path, sizeof path, "%s/%s", target, folders[i]->d_name);
    DIR *folder = opendir(path);
    if (!folder) err(1, "%s", path);
    for (struct dirent *entry; (entry = readdir(folder));)
      if (entry->d_name[0] != '.') read_file(dirfd(folder), entry->d_name, buffer);
    closedir(folder);
  }
  return unused;
}

static void by_name(const char *list) {
  FILE *names = fopen(list, "r");
  int root = open(target, O_PATH);
  if (!names || root < 0) err(1, "%s", list);
  char *buffer = new_buffer(), path[4096];
  while (fscanf(names, "%4095s", path) == 1) read_file(root, path, buffer);
}

static void *at_random(void *unused) {
  char *buffer = new_buffer();
  int file = open(target, open_flags);
  if (file < 0) err(1, "%s", target);
  uint64_t places = lseek(file, 0, SEEK_END) / read_size;
  for (long i; (i = next++) < count;) {
    uint64_t position = mix(i + 1) % places * read_size;
    if (pread(file, buffer, read_size, position) != read_size) err(1, "%s", target);
    add(position, buffer, read_size);
  }
  close(file);
  return unused;
}

static void in_threads(void *(*work)(void *), int threads) {
  pthread_t ids[MAX_THREADS];
  for (int i = 0; i < threads; i++) pthread_create(&ids[i], NULL, work, NULL);
  for (int i = 0; i < threads; i++) pthread_join(ids[i], NULL);
}

static void find(FILE *listing) {
  int status;
  if (fork() == 0) {
    dup2(fileno(listing), 1);
    execlp("find", "find", target, "-ls", NULL);
    _exit(127);
  }
  if (wait(&status) < 0 || status != 0) errx(1, "find failed");
}

/* The name and size of each file. */
static void add_listing(FILE *listing) {
  char line[8192], type;
  uint64_t size;
  for (rewind(listing); fgets(line, sizeof line, listing);)
    if (sscanf(line, "%*s %*s %c%*s %*s %*s %*s %lu", &type, &size) == 2 && type == '-')
      checksum += mix(hash_of(strrchr(line, '/')) + size);
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static double by_windows(void) {
  char *buffer = aligned_alloc(4096, read_size + 4096);
  int file = open(target, O_RDONLY);
  if (file < 0) err(1, "%s", target);
  uint64_t places = lseek(file, 0, SEEK_END) / read_size;
  double seconds = 0;
  for (uint64_t i = 0; i < places; i++) {
    /* The stride is a prime, so every place comes up. */
    uint64_t position = i * 1000003 % places * read_size;
    seconds -= now();
    if (pread(file, buffer, read_size, position) != read_size) err(1, "%s", target);
    seconds += now();
    add(position, buffer, read_size);
  }
  return seconds;
}

static double cpu_seconds(int who) {
  struct rusage used;
  getrusage(who, &used);
  return used.ru_utime.tv_sec + used.ru_stime.tv_sec + (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

int main(int argc, char **argv) {
  if (argc < 3) errx(2, "see the top of load.c");
  const char *load = argv[1];
  target = argv[2];
  FILE *listing = tmpfile();
  double start = now(), timed = 0;
  if (!strcmp(load, "find")) {
    find(listing);
  } else if (!strcmp(load, "walk") && argc == 4) {
    if ((count = scandir(target, &folders, is_visible, alphasort)) < 0) err(1, "%s", target);
    in_threads(walk, atoi(argv[3]));
  } else if (!strcmp(load, "names") && argc == 4) {
    by_name(argv[3]);
  } else if (!strcmp(load, "sequence")) {
    read_file(AT_FDCWD, target, new_buffer());
  } else if (!strcmp(load, "mapped")) {
    read_mapped(new_buffer());
  } else if ((!strcmp(load, "random") || !strcmp(load, "direct")) && argc == 6) {
    open_flags |= strcmp(load, "direct") ? 0 : O_DIRECT;
    read_size = atol(argv[4]);
    count = atol(argv[5]);
    in_threads(at_random, atoi(argv[3]));
  } else if (!strcmp(load, "windows") && argc == 4) {
    read_size = atol(argv[3]);
    timed = by_windows();
  } else {
    errx(2, "see the top of load.c");
  }
  double wall = timed > 0 ? timed : now() - start, cpu = cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN);
  add_listing(listing);
  printf("%.6f %.6f %016lx\n", wall, cpu, (uint64_t)checksum);
}
