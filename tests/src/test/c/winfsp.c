// A stand-in for WinFsp's DLL, whose driver cannot load under Wine. It exports the FUSE calls, keeps WinFsp's rules, and
// drives the callbacks from a script. No Windows program sees the files, unless they are mirrored.
//
//   WINFSP_SCRIPT  a file that is waited for. Each of its lines is carried out, and answered in the file NAME.answers.
//   WINFSP_MIRROR  copies the files into the mount point, through the callbacks, so that programs in it can start.
//   WINFSP_FAIL    makes the loop fail, as it does when the driver is not running.
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#define EXPORT __declspec(dllexport)

enum { FOLDER = 0040000, READ_ONLY = 1 << 22, IGNORES_CASE = 1 << 29, LISTS_ATTRIBUTES = 1 << 21 };
enum { NO_CALLBACK = -40, DENIED = -13, ADMINISTRATORS = 544, BUFFER = 1 << 16, NAME = 1024 };

struct time { int64_t seconds, nanoseconds; };
struct attributes {
    uint32_t device;
    uint64_t inode;
    uint32_t mode;
    uint16_t links;
    uint32_t uid, gid, special;
    int64_t size;
    struct time accessed, modified, changed;
    int32_t block_size;
    int64_t blocks;
    struct time born;
};
struct open_file { int flags, old_handle, from_cache; unsigned direct : 1, keep_cache : 1; uint64_t handle, lock_owner; };
struct connection { unsigned major, minor, async, max_write, max_readahead, offered, wanted, reserved[25]; };
struct context { void *fuse; uint32_t uid, gid; int32_t pid; void *data; uint32_t umask; };
struct arguments { int count; char **words; };
typedef int filler(void *buffer, const char *name, const struct attributes *, int64_t offset);

struct callbacks {
    int (*getattr)(const char *, struct attributes *);
    void *readlink, *getdir, *mknod, *mkdir;
    int (*unlink)(const char *);
    void *rmdir, *symlink;
    int (*rename)(const char *, const char *);
    void *link, *chmod;
    int (*chown)(const char *, uint32_t, uint32_t);
    void *truncate, *utime;
    int (*open)(const char *, struct open_file *);
    int (*read)(const char *, char *, size_t, int64_t, struct open_file *);
    int (*write)(const char *, const char *, size_t, int64_t, struct open_file *);
    void *statfs, *flush;
    int (*release)(const char *, struct open_file *);
    void *fsync, *setxattr, *getxattr, *listxattr, *removexattr, *opendir;
    int (*readdir)(const char *, void *, filler *, int64_t, struct open_file *);
    void *releasedir, *fsyncdir;
    void *(*init)(struct connection *);
    void *destroy, *access;
    int (*create)(const char *, uint32_t, struct open_file *);
    int (*ftruncate)(const char *, int64_t, struct open_file *);
    int (*fgetattr)(const char *, struct attributes *, struct open_file *);
};

static struct callbacks on;
static struct connection volume = {.offered = READ_ONLY | IGNORES_CASE | LISTS_ATTRIBUTES};
static struct context caller;
static char mount_point[NAME], options[NAME], backing[NAME];
static char *buffer;
static volatile LONG exiting, notices;
static int parallel;
static FILE *answers;

// Takes the free memory below 4 GiB, so that an address which is cut to 32 bits crashes.
static void take_low_memory(void) {
    MEMORY_BASIC_INFORMATION region;
    for (char *at = (char *)0x10000; at < (char *)(1ull << 32) && VirtualQuery(at, &region, sizeof region);
         at = (char *)region.BaseAddress + region.RegionSize) {
        char *start = (char *)(((uintptr_t)at + 0xffff) & ~0xffffull), *end = at + region.RegionSize;
        if (end > (char *)(1ull << 32)) end = (char *)(1ull << 32);
        if (region.State == MEM_FREE && start < end) VirtualAlloc(start, end - start, MEM_RESERVE, PAGE_NOACCESS);
    }
    for (char *block = (char *)1; block && block < (char *)(1ull << 32);) block = HeapAlloc(GetProcessHeap(), 0, 1 << 14);
    buffer = VirtualAlloc(NULL, BUFFER, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved) {
    (void)self, (void)reserved;
    if (reason == DLL_PROCESS_ATTACH) take_low_memory();
    return TRUE;
}

// The mode becomes an access list. With the option umask, that option alone decides it.
static unsigned rights(const struct attributes *file) {
    const char *umask = strstr(options, "umask=");
    return umask ? 0777 & ~strtoul(umask + 6, NULL, 8) : file->mode & 0777;
}

// Only an open names its caller.
static int open_file(const char *path, int flags, struct open_file *file) {
    *file = (struct open_file){.flags = flags};
    caller.pid = GetCurrentProcessId();
    int result = on.open(path, file);
    caller.pid = -1;
    return result;
}

static int copy(const char *path, FILE *to) {
    struct open_file file;
    int count = open_file(path, 0, &file);
    if (count < 0) return count;
    for (int64_t at = 0; (count = on.read(path, buffer, BUFFER, at, &file)) > 0; at += count) fwrite(buffer, 1, count, to);
    on.release(path, &file);
    return count;
}

// Creates a file as an elevated process does, renames it while it is open, and writes to it by its first name.
static int save(const char *draft, const char *path, const char *text) {
    if (volume.wanted & READ_ONLY) return DENIED;
    if (!on.create || !on.fgetattr || !on.ftruncate) return NO_CALLBACK;
    struct open_file file = {.flags = 2};
    struct attributes before;
    int result = on.create(draft, 0700, &file);
    if (result < 0) return result;
    if ((result = on.chown(draft, ADMINISTRATORS, ADMINISTRATORS)) >= 0 && (result = on.rename(draft, path)) >= 0 &&
        (result = on.fgetattr(draft, &before, &file)) >= 0 && (result = on.ftruncate(draft, strlen(text), &file)) >= 0)
        result = on.write(draft, strcpy(buffer, text), strlen(text), 0, &file);
    on.release(draft, &file);
    return result < 0 ? result : 0;
}

static int print_name(void *folder, const char *name, const struct attributes *file, int64_t offset) {
    (void)folder, (void)offset;
    if (name[0] != '.') fprintf(answers, "%s%s ", name, file && file->mode & FOLDER ? "/" : "");
    return 0;
}

static int mirror(void *folder, const char *name, const struct attributes *listed, int64_t offset) {
    (void)listed, (void)offset;
    char path[NAME], host[2 * NAME];
    struct attributes file;
    snprintf(path, sizeof path, "%s/%s", (char *)folder, name);
    snprintf(host, sizeof host, "%s%s", backing, path);
    if (name[0] == '.' || on.getattr(path, &file) < 0) return 0;
    if (file.mode & FOLDER) {
        CreateDirectoryA(host, NULL);
        on.readdir(path, path, mirror, 0, &(struct open_file){0});
    } else if (!strstr(name, ".exe") || rights(&file) & 0100) {
        FILE *to = fopen(host, "wb");
        copy(path, to);
        fclose(to);
    }
    return 0;
}

static int carry_out(const char *verb, const char *path, const char *second, const char *third) {
    static struct open_file held;
    struct attributes file = {0};
    if (!strcmp(verb, "volume")) {
        fprintf(answers, "%s %s %s ", volume.wanted & READ_ONLY ? "read-only" : "writable",
                volume.wanted & IGNORES_CASE ? "ignores-case" : "keeps-case", parallel ? "parallel" : "serial");
        return 0;
    } else if (!strcmp(verb, "stat")) {
        int result = on.getattr(path, &file);
        if (result == 0) fprintf(answers, "%d bytes %o %s ", (int)file.size, rights(&file), file.born.seconds ? "dated" : "1970");
        return result;
    }
    if (!strcmp(verb, "list")) return on.readdir(path, NULL, print_name, 0, &(struct open_file){0});
    if (!strcmp(verb, "read")) return copy(path, answers);
    if (!strcmp(verb, "save")) return save(path, second, third);
    if (!strcmp(verb, "delete")) return volume.wanted & READ_ONLY ? DENIED : on.unlink(path);
    if (!strcmp(verb, "hold")) return open_file(path, 0, &held);
    return !strcmp(verb, "notified") && notices ? 0 : NO_CALLBACK;
}

// The answers appear whole, once the script is gone.
static void run_script(const char *name) {
    FILE *script = name ? fopen(name, "r") : NULL;
    if (!script) return;
    char line[NAME], draft[NAME], whole[NAME];
    snprintf(draft, sizeof draft, "%s.draft", name);
    snprintf(whole, sizeof whole, "%s.answers", name);
    answers = fopen(draft, "wb");
    while (fgets(line, sizeof line, script)) {
        char words[4][NAME] = {0};
        sscanf(line, "%s %s %s %s", words[0], words[1], words[2], words[3]);
        int result = carry_out(words[0], words[1], words[2], words[3]);
        fprintf(answers, "[%d]\n", result);
    }
    fclose(script);
    fclose(answers);
    DeleteFileA(name);
    MoveFileExA(draft, whole, MOVEFILE_REPLACE_EXISTING);
}

static void remove_tree(const char *folder) {
    char path[2 * NAME];
    WIN32_FIND_DATAA found;
    snprintf(path, sizeof path, "%s\\*", folder);
    HANDLE search = FindFirstFileA(path, &found);
    for (BOOL more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileA(search, &found)) {
        snprintf(path, sizeof path, "%s\\%s", folder, found.cFileName);
        if (strcmp(found.cFileName, ".") && strcmp(found.cFileName, "..") && !DeleteFileA(path)) remove_tree(path);
    }
    FindClose(search);
    RemoveDirectoryA(folder);
}

static BOOL WINAPI claim_ctrl_c(DWORD event) {
    (void)event;
    return exiting = TRUE;
}

// The mount is made here, some time after init. Its folder must not exist, and a drive is exactly "X:".
static int loop(void) {
    int is_drive = strlen(mount_point) == 2 && mount_point[1] == ':';
    if (on.init) on.init(&volume);
    Sleep(500);
    if (getenv("WINFSP_FAIL") || GetFileAttributesA(mount_point) != INVALID_FILE_ATTRIBUTES) return -1;
    snprintf(backing, sizeof backing, "%.900s.%lu", is_drive ? "C:\\drive" : mount_point, GetCurrentProcessId());
    if (!CreateDirectoryA(backing, NULL)) return -1;
    if (getenv("WINFSP_MIRROR")) on.readdir("/", "", mirror, 0, &(struct open_file){0});
    if (is_drive ? !DefineDosDeviceA(0, mount_point, backing) : !MoveFileA(backing, mount_point)) return remove_tree(backing), -1;

    SetConsoleCtrlHandler(claim_ctrl_c, TRUE);
    for (; !exiting; Sleep(20)) run_script(getenv("WINFSP_SCRIPT"));
    if (is_drive) DefineDosDeviceA(DDD_REMOVE_DEFINITION, mount_point, NULL);
    remove_tree(is_drive ? backing : mount_point);
    return 0;
}

EXPORT void *fuse_mount(const char *directory, struct arguments *arguments) {
    (void)arguments;
    return strncpy(mount_point, directory, NAME - 1);
}

EXPORT void *fuse_new(void *channel, struct arguments *arguments, const struct callbacks *table, size_t size, void *data) {
    (void)data;
    if (channel != mount_point || size < sizeof on) return NULL;
    strncpy(options, arguments->words[arguments->count - 1], NAME - 1);
    on = *table;
    return &on;
}

EXPORT int fuse_loop(void *fuse) { return fuse == &on ? loop() : -1; }

EXPORT int fuse_loop_mt(void *fuse) {
    parallel = 1;
    return fuse_loop(fuse);
}

EXPORT void fuse_exit(void *fuse) { exiting = fuse == &on; }

EXPORT int fuse_notify(void *fuse, const char *path, uint32_t actions) {
    notices += fuse == &on && path[0] == '/' && actions != 0;
    return 0;
}

EXPORT struct context *fuse_get_context(void) { return &caller; }
