package dev.pakfs.mount.fuse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Mounts and unmounts through the set-uid {@code fusermount3}, so that neither needs root. */
public final class Fusermount {
    private static final Path DEVICE = Path.of("/dev/fuse");
    private static final int AF_UNIX = 1;
    private static final int SOCK_STREAM = 1;
    private static final int SOCK_CLOEXEC = 0x80000;
    private static final int MSG_CMSG_CLOEXEC = 0x40000000;
    private static final int CONTROL_HEADER = 16;
    private static final int TEXT_BYTES = 1024;
    private static final long POLLIN = 1;
    private static final int SIGKILL = 9;
    private static final int WNOHANG = 1;
    private static final int STALLED = -2;

    private Fusermount() {}

    /** Says in one sentence what to install or allow, if this machine cannot mount. */
    public static void checkMachine(Path directory) throws PakfsException {
        checkDevice(DEVICE, directory);
        program(directory);
    }

    static void checkDevice(Path device, Path directory) throws PakfsException {
        if (!Files.exists(device)) {
            throw PakfsException.output(
                    directory,
                    "cannot mount, as there is no " + device,
                    "Run modprobe fuse, or start the container with --device /dev/fuse --cap-add SYS_ADMIN");
        } else if (!Files.isReadable(device) || !Files.isWritable(device)) {
            throw PakfsException.output(
                    directory,
                    "cannot mount, as you may not open " + device + " (its mode is " + mode(device) + ")",
                    "Ask root to chmod 666 it, or mount as root");
        }
    }

    /** Gives the descriptor of the device on which the kernel now asks. */
    public static int mount(Libc libc, Path directory, String options) throws PakfsException {
        String program = program(directory);
        try (var memory = new NativeMemory()) {
            long pair = memory.allocate(8);
            // Close-on-exec from the start: a child that held our end would keep us waiting for ever.
            if (libc.socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0) {
                throw PakfsException.output(
                        directory, "cannot mount: socketpair failed with error " + Libc.errno(), "Try again");
            }
            int ours = memory.at(pair).getInt(0);
            int theirs = memory.at(pair).getInt(4);
            int child = spawn(libc, memory, List.of(program, "-o", options, "--", directory.toString()), theirs);
            libc.close(theirs);
            var said = new StringBuilder();
            int device = receive(libc, memory, ours, said);
            libc.close(ours);
            if (child > 0) {
                if (device == STALLED) {
                    libc.kill(child, SIGKILL);
                }
                BoundedWait.until(BoundedWait.STALL, () -> libc.waitpid(child, 0, WNOHANG) != 0);
            }
            if (device == STALLED) {
                throw PakfsException.output(directory, "cannot mount: " + program + " has stalled", "Run pakfs doctor");
            } else if (device < 0) {
                String reason = said.isEmpty() ? program + " did not run" : oneLine(said.toString());
                throw PakfsException.output(
                        directory,
                        "cannot mount: " + reason,
                        "Check that the folder is yours and that FUSE is allowed here");
            }
            return device;
        }
    }

    /** With {@code lazily} it detaches the mount even if files on it are open. */
    public static void unmount(Path directory, boolean lazily) throws PakfsException {
        runUnmount(List.of(program(directory), lazily ? "-uz" : "-u", "--", directory.toString()), directory);
    }

    /** Runs a program that unmounts, and ends it if it stalls. */
    public static void runUnmount(List<String> command, Path directory) throws PakfsException {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(new File("/"))
                    .redirectErrorStream(true)
                    .start();
            // Unmounting first writes back what programs have changed through mappings.
            if (!process.waitFor(2 * BoundedWait.STALL.toSeconds(), TimeUnit.SECONDS)) {
                process.destroyForcibly();
                throw PakfsException.output(directory, "unmounting it has stalled", "End it as root with umount -f");
            }
            String output = oneLine(new String(process.getInputStream().readAllBytes(), UTF_8));
            if (process.exitValue() != 0) {
                throw output.contains("busy")
                        ? PakfsException.output(
                                directory, "it is in use", "Close what is open in it and leave it, or pass --force")
                        : PakfsException.output(
                                directory, "cannot unmount: " + output, "Unmount as the user who mounted it");
            }
        } catch (IOException e) {
            throw PakfsException.unwritable(directory, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The JDK's own way of starting a program cannot hand it a socket. That socket also takes its complaints. */
    private static int spawn(Libc libc, NativeMemory memory, List<String> command, int socket) {
        long actions = memory.allocate(256);
        libc.posix_spawn_file_actions_init(actions);
        for (int standard = 0; standard <= 2; standard++) {
            libc.posix_spawn_file_actions_adddup2(actions, socket, standard);
        }
        long pid = memory.allocate(4);
        String[] environment = {"_FUSE_COMMFD=0"};
        int error =
                libc.posix_spawn(pid, memory.string(command.get(0)), actions, 0, memory.strings(command), environment);
        libc.posix_spawn_file_actions_destroy(actions);
        return error == 0 ? memory.at(pid).getInt(0) : -1;
    }

    /** Reads until a descriptor arrives, or gives -1 at the end of the text, or {@link #STALLED}. */
    private static int receive(Libc libc, NativeMemory memory, int socket, StringBuilder said) {
        long text = memory.allocate(TEXT_BYTES);
        long control = memory.allocate(CONTROL_HEADER + 8);
        long message = memory.struct(0, 0, memory.struct(text, TEXT_BYTES), 1, control, 0, 0);
        long waitFor = memory.struct(POLLIN << 32 | socket);
        while (true) {
            if (libc.poll(waitFor, 1, (int) BoundedWait.STALL.toMillis()) == 0) {
                return STALLED;
            }
            memory.at(message).putLong(40, CONTROL_HEADER + 8);
            long count = libc.recvmsg(socket, message, MSG_CMSG_CLOEXEC);
            if (count > 0 && memory.at(message).getLong(40) > CONTROL_HEADER) {
                return memory.at(control).getInt(CONTROL_HEADER);
            } else if (count > 0) {
                said.append(UTF_8.decode(memory.at(text).limit((int) count)));
            } else if (count == 0 || Libc.errno() != Libc.EINTR) {
                return -1;
            }
        }
    }

    private static String program(Path directory) throws PakfsException {
        for (String name : List.of("fusermount3", "fusermount")) {
            for (String folder :
                    System.getenv().getOrDefault("PATH", "/usr/bin:/bin").split(":", -1)) {
                if (folder.startsWith("/") && new File(folder, name).canExecute()) {
                    return folder + "/" + name;
                }
            }
        }
        throw PakfsException.output(
                directory, "fusermount3 is needed, and is not on the PATH", "Install the package fuse3");
    }

    private static String mode(Path device) {
        try {
            return PosixFilePermissions.toString(Files.getPosixFilePermissions(device));
        } catch (IOException e) {
            return "unknown";
        }
    }

    private static String oneLine(String text) {
        return text.strip().replace('\n', ' ');
    }
}
