package dev.pakfs.mount.platform;

import dev.pakfs.mount.fuse.Libc;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import jnr.ffi.Pointer;

/**
 * Puts this process into a job object, which every descendant then joins. Ctrl-C goes to all processes of a console, so
 * nothing is forwarded; it is only kept from WinFsp, which would unmount under a game that is still running.
 */
final class WindowsSupervisor implements ClientSupervisor {
    private static final int PROCESS_ID_LIST = 3;
    private static final int EXTENDED_LIMITS = 9;
    private static final int EXTENDED_LIMITS_BYTES = 144;
    private static final int LIMIT_FLAGS_OFFSET = 16;
    private static final int BREAKAWAY_OK = 0x800;
    private static final int CTRL_BREAK = 1;
    private static final int MAX_LISTED = 4096;

    private final Kernel32 kernel = Kernel32.load();
    private final Pointer job = kernel.CreateJobObjectW(null, null);
    private final ByteBuffer listed = struct(8 + 8 * MAX_LISTED);
    private final AtomicBoolean interrupted = new AtomicBoolean();
    private final Kernel32.ConsoleHandler handler = event -> {
        interrupted.set(true);
        return event <= CTRL_BREAK ? 1 : 0;
    };

    WindowsSupervisor() {
        // A launcher that asks to leave the job, as a store's client may, would otherwise fail to start its child.
        ByteBuffer limits = struct(EXTENDED_LIMITS_BYTES).putInt(LIMIT_FLAGS_OFFSET, BREAKAWAY_OK);
        kernel.SetInformationJobObject(job, EXTENDED_LIMITS, limits, limits.capacity());
        if (kernel.AssignProcessToJobObject(job, kernel.GetCurrentProcess()) == 0) {
            throw new IllegalStateException("Windows refuses a job object, with error " + Libc.errno());
        }
        // The handler that was added last is called first, and WinFsp's loop has added its own by now.
        kernel.SetConsoleCtrlHandler(handler, 1);
    }

    /** Windows looks for a program in our working folder, and not in the child's. */
    @Override
    public String locate(String program, Path folder) {
        for (String extension : List.of("", ".exe", ".cmd", ".bat")) {
            File file = new File(folder.toFile(), program + extension);
            if (file.isFile()) {
                return file.toPath().normalize().toString();
            }
        }
        boolean isPath = program.contains("/") || program.contains("\\");
        return isPath && !new File(program).isAbsolute() ? new File(folder.toFile(), program).getPath() : program;
    }

    /** After Ctrl-C, what the command has left is ended, since a program with a window does not hear of it. */
    @Override
    public List<Long> pollOrphans(Process command) {
        kernel.QueryInformationJobObject(job, PROCESS_ID_LIST, listed, listed.capacity(), null);
        List<Long> running = IntStream.range(0, listed.getInt(4))
                .mapToObj(index -> listed.getLong(8 + 8 * index))
                .filter(pid -> pid != ProcessHandle.current().pid() && pid != command.pid())
                .toList();
        if (interrupted.get()) {
            running.forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroy));
        }
        return running;
    }

    private static ByteBuffer struct(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() {
        kernel.SetConsoleCtrlHandler(handler, 0);
    }
}
