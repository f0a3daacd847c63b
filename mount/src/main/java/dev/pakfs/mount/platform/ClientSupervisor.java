package dev.pakfs.mount.platform;

import java.nio.file.Path;
import java.util.List;

/** Watches over the command of a run and all that it starts, since a launcher often ends before its game. */
public interface ClientSupervisor extends AutoCloseable {
    /** The program as the system must be given it, if a relative path is to start at {@code folder}. */
    default String locate(String program, Path folder) {
        return program;
    }

    /** Call it often while the command runs. */
    default void poll(Process command) throws InterruptedException {}

    /** Call it often once the command has ended. Gives the ids of the processes that it has left running. */
    List<Long> pollOrphans(Process command);

    /** Lets signals end this process again. */
    @Override
    void close();
}
