#define _GNU_SOURCE
#include "host.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <sys/file.h>
#endif

bool wrong_case;

void fail(const char *subject, const char *problem) {
  fprintf(stderr, "client: %s: %s\n", subject, problem);
  exit(1);
}

static void check(bool succeeded, const char *path) {
  if (!succeeded) fail(path, errno ? strerror(errno) : "the system refused it");
}

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count + 1, size);
  check(memory != NULL, "memory");
  return memory;
}

char *join(const char *first, const char *second) {
  return strcat(strcpy(allocate(strlen(first) + strlen(second), 1), first), second);
}

static char *spell(const char *path) {
  char *copy = join(path, "");
  for (char *c = copy; wrong_case && *c; c++) *c = isupper((unsigned char)*c) ? tolower(*c) : toupper((unsigned char)*c);
  return copy;
}

#ifdef _WIN32

struct host_file {
  HANDLE handle;
  uint64_t size;
  const char *path;
};

struct host_file *try_open(const char *path) {
  HANDLE handle = CreateFileA(spell(path), GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
  LARGE_INTEGER size;
  if (handle == INVALID_HANDLE_VALUE) return NULL;
  check(GetFileSizeEx(handle, &size), path);
  struct host_file *file = allocate(1, sizeof *file);
  *file = (struct host_file){handle, size.QuadPart, path};
  return file;
}

static int64_t read_once(struct host_file *file, uint64_t position, void *buffer, size_t length) {
  OVERLAPPED at = {.Offset = (DWORD)position, .OffsetHigh = position >> 32};
  DWORD got;
  return ReadFile(file->handle, buffer, length, &got, &at) ? (int64_t)got : -1;
}

const void *library_symbol(const char *project, const char *name) {
  char path[MAX_PATH];
  check(GetFullPathNameA(spell(join(project, "/Binaries/Win64/Codec.dll")), MAX_PATH, path, NULL), project);
  HMODULE library = LoadLibraryA(path);
  check(library != NULL, path);
  return GetProcAddress(library, name);
}

static void make_folder(const char *path) { CreateDirectoryA(path, NULL); }

static void write_and_move(const char *temporary, const char *path, const char *text) {
  HANDLE handle = CreateFileA(temporary, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
  DWORD length = strlen(text), written;
  check(handle != INVALID_HANDLE_VALUE && LockFile(handle, 0, 0, length, 0), temporary);
  check(WriteFile(handle, text, length, &written, NULL) && written == length, temporary);
  check(FlushFileBuffers(handle) && CloseHandle(handle), temporary);
  check(MoveFileExA(temporary, path, MOVEFILE_REPLACE_EXISTING), path);
}

#else

struct host_file {
  int descriptor;
  uint64_t size;
  const char *path;
};

struct host_file *try_open(const char *path) {
  int descriptor = open(spell(path), O_RDONLY | O_CLOEXEC);
  struct stat status;
  if (descriptor < 0 && errno == ENOENT) return NULL;
  check(descriptor >= 0 && fstat(descriptor, &status) == 0, path);
  struct host_file *file = allocate(1, sizeof *file);
  *file = (struct host_file){descriptor, status.st_size, path};
  return file;
}

static int64_t read_once(struct host_file *file, uint64_t position, void *buffer, size_t length) {
  return pread(file->descriptor, buffer, length, position);
}

const void *library_symbol(const char *project, const char *name) {
  void *library = dlopen(spell(join(project, "/Binaries/Linux/libCodec.so")), RTLD_NOW);
  if (!library) fail(project, dlerror());
  return dlsym(library, name);
}

static void make_folder(const char *path) { mkdir(path, 0777); }

static void write_and_move(const char *temporary, const char *path, const char *text) {
  int descriptor = open(temporary, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  ssize_t length = strlen(text);
  check(descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) == 0 && ftruncate(descriptor, 0) == 0, temporary);
  check(write(descriptor, text, length) == length && fsync(descriptor) == 0 && close(descriptor) == 0, temporary);
  check(rename(temporary, path) == 0, path);
}

#endif

struct host_file *must_open(const char *path) {
  struct host_file *file = try_open(path);
  if (!file) fail(path, "no such file");
  return file;
}

uint64_t size_of(const struct host_file *file) { return file->size; }

void read_at(struct host_file *file, uint64_t position, void *buffer, size_t length) {
  int64_t got = read_once(file, position, buffer, length);
  check(got >= 0, file->path);
  if ((size_t)got != length) fail(file->path, "a read came back short");
}

void walk(const char *folder, void (*visit)(const char *path)) {
  DIR *listing = opendir(spell(folder));
  if (!listing) {
    check(errno == ENOTDIR, folder);
    visit(folder);
    return;
  }
  for (struct dirent *child; (child = readdir(listing));) {
    if (child->d_name[0] != '.') walk(join(join(folder, "/"), child->d_name), visit);
  }
  closedir(listing);
}

void save(const char *path, const char *text) {
  char *target = spell(path);
  for (char *slash = target; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    make_folder(target);
  }
  write_and_move(join(target, ".tmp"), target, text);
}

void pause_for(int milliseconds) { usleep(milliseconds * 1000); }
