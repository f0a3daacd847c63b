/* What the client needs of Linux or Windows. Whatever fails ends the program, as it would end a game. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct host_file;

/* When set, every path reaches the system with the case of its letters swapped. */
extern bool wrong_case;

_Noreturn void fail(const char *subject, const char *problem);
void *allocate(size_t count, size_t size);
char *join(const char *first, const char *second);

/* NULL if there is no such file. */
struct host_file *try_open(const char *path);
struct host_file *must_open(const char *path);
uint64_t size_of(const struct host_file *file);

/* One read call, which must give all that is asked for. */
void read_at(struct host_file *file, uint64_t position, void *buffer, size_t length);

/* Visits the path of every file below a folder. */
void walk(const char *folder, void (*visit)(const char *path));

/* A symbol of the shared library that lies in PROJECT/Binaries/PLATFORM. */
const void *library_symbol(const char *project, const char *name);

/* As the engine saves: makes the folders, then locks, writes and flushes a new file, and moves it over the old. */
void save(const char *path, const char *text);

void pause_for(int milliseconds);
