/*
 * A stand-in for a Shipping client, written from the formats and sharing no code with pakfs. It starts in the root of
 * a staged build, loads its shared library, mounts the containers as the engine does, and plays a script:
 *
 *   client PROJECT SCRIPT [--key HEX] [--wrong-case]
 *
 *   load PATH      reads a file from the highest container that has it
 *   probe PATH     looks for a loose file, which need not be there
 *   wait MS
 *
 * Then it saves PROJECT/Saved/SaveGames/Loaded.txt, with a line "SHA-256  SIZE  PATH" for each load. It decodes Zlib
 * only. For other codecs the line describes the decrypted stored blocks, and ends in "  (stored blocks)".
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "iostore.h"
#include "pak.h"

enum { MAX_CONTAINERS = 64, MAX_LINE = 1024 };

static struct container {
  int order;
  struct pak *pak;
  struct iostore *store;
} containers[MAX_CONTAINERS];
static int container_count;

static bool ends_with(const char *text, const char *suffix) {
  return strlen(text) >= strlen(suffix) && strcasecmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

static int order_of(const char *stem) {
  if (!ends_with(stem, "_P")) return 0;
  char *name = join(stem, "");
  name[strlen(name) - 2] = 0;
  const char *number = strrchr(name, '_');
  return 1 + (number ? atoi(number + 1) : 0);
}

/* The engine looks for paks only, and mounts the .utoc of the same name with each. */
static void mount(const char *path) {
  if (!ends_with(path, ".pak")) return;
  if (container_count == MAX_CONTAINERS) fail(path, "there are too many containers");
  char *stem = join(path, "");
  stem[strlen(stem) - 4] = 0;
  struct pak *pak = pak_mount(path);
  containers[container_count++] = (struct container){order_of(stem), pak, iostore_mount(stem, pak_key_guid(pak))};
}

static int highest_first(const void *a, const void *b) {
  return ((const struct container *)b)->order - ((const struct container *)a)->order;
}

/* A patch overrides a chunk by its id, and need not know its path. */
static struct content load(const char *path) {
  struct content content = {allocate(0, 1), 0, false};
  const uint8_t *id = NULL;
  for (int i = 0; !id && i < container_count; i++) {
    if (containers[i].store) id = iostore_id(containers[i].store, path);
  }
  for (struct container *in = containers; in < containers + container_count; in++) {
    if (id ? in->store && iostore_load(in->store, id, &content) : pak_load(in->pak, path, &content)) return content;
  }
  fail(path, "no container has it");
}

static char *record(char *loaded, const char *path) {
  struct content content = load(path);
  char hash[65], line[2 * MAX_LINE];
  codec->sha256(content.bytes, content.size, hash);
  sprintf(line, "%s  %lu  %s%s\n", hash, (unsigned long)content.size, path, content.undecoded ? "  (stored blocks)" : "");
  char *longer = join(loaded, line);
  free(content.bytes);
  free(loaded);
  return longer;
}

static void play(const char *project, const char *script_path) {
  FILE *script = fopen(script_path, "r");
  if (!script) fail(script_path, "it cannot be opened");
  char *loaded = allocate(0, 1);
  int loads = 0;
  for (char verb[8], subject[MAX_LINE]; fscanf(script, "%7s %1023[^\r\n]", verb, subject) == 2;) {
    if (strcmp(verb, "load") == 0) {
      loaded = record(loaded, subject);
      loads++;
    } else if (strcmp(verb, "probe") == 0) {
      try_open(subject);
    } else if (strcmp(verb, "wait") == 0) {
      pause_for(atoi(subject));
    } else {
      fail(verb, "it is no command");
    }
  }
  save(join(project, "/Saved/SaveGames/Loaded.txt"), loaded);
  printf("%s loaded %d files from %d paks and their containers, and saved.\n", project, loads, container_count);
}

int main(int count, char **arguments) {
  if (count < 3) fail("usage", "client PROJECT SCRIPT [--key HEX] [--wrong-case]");
  for (int i = 3; i < count; i++) {
    if (strcmp(arguments[i], "--wrong-case") == 0) {
      wrong_case = true;
    } else if (strcmp(arguments[i], "--key") == 0 && ++i < count && strlen(arguments[i]) == 64) {
      for (int at = 0; at < 32; at++) key[at] = strtol((char[]){arguments[i][2 * at], arguments[i][2 * at + 1], 0}, NULL, 16);
    } else {
      fail("usage", "the options are --key with 64 hex digits, and --wrong-case");
    }
  }
  const char *project = arguments[1], *paks = join(project, "/Content/Paks");
  codec = library_symbol(project, "codec_functions");
  if (!codec) fail(project, "its library lacks the codecs");
  iostore_mount(join(paks, "/global"), (uint8_t[16]){0});
  walk(paks, mount);
  qsort(containers, container_count, sizeof *containers, highest_first);
  play(project, arguments[2]);
}
