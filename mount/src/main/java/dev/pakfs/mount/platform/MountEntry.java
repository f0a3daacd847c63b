package dev.pakfs.mount.platform;

import java.nio.file.Path;

/** A pakfs mount, with the process that serves it and the private folder of the user who made it. */
public record MountEntry(Path directory, long pid, PrivateFolder folder) {
    /** Whether the mount's process serves it. */
    public enum State {
        ALIVE,
        /** The process is there but does not run, as after Ctrl-Z. Whatever touches the mount waits. */
        STOPPED,
        DEAD
    }
}
