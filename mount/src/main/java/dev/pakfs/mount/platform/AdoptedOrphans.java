package dev.pakfs.mount.platform;

import dev.pakfs.mount.fuse.Libc;
import java.util.List;

/** On Linux this process is a subreaper, so each orphan of the command becomes its child. */
final class AdoptedOrphans implements Orphans {
    private static final int WNOHANG = 1;
    private static final long REAP_NANOS = 1_000_000_000;

    private final Libc libc;
    private long lastReaped = System.nanoTime();

    AdoptedOrphans(Libc libc) {
        this.libc = libc;
    }

    /** Reaps orphans that have ended. A launcher that polls for one would otherwise see its zombie for ever. */
    @Override
    public void watch(Process command) {
        if (System.nanoTime() - lastReaped > REAP_NANOS) {
            lastReaped = System.nanoTime();
            running(command);
        }
    }

    /** Lists the children again whenever one was reaped, since its own children have then become ours. */
    @Override
    public List<ProcessHandle> running(Process command) {
        while (true) {
            List<ProcessHandle> orphans = ProcessHandle.current()
                    .children()
                    .filter(child -> child.pid() != command.pid())
                    .toList();
            if (orphans.stream().noneMatch(child -> libc.waitpid((int) child.pid(), 0, WNOHANG) > 0)) {
                return orphans;
            }
        }
    }
}
