package dev.pakfs.mount.platform;

import java.util.List;

/** Finds the processes that a command has started and that may outlive it. */
interface Orphans {
    /** Call it often while the command runs. */
    void watch(Process command);

    /** Those that are running now. It may include other children of this process. */
    List<ProcessHandle> running(Process command);
}
