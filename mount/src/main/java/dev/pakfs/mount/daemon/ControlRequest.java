package dev.pakfs.mount.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.pakfs.mount.platform.ControlTransport;
import dev.pakfs.mount.platform.MountEntry;
import dev.pakfs.mount.platform.Platform;
import dev.pakfs.vfs.io.BoundedWait;
import dev.pakfs.vfs.io.PakfsException;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** One command to a daemon, from the other end of its {@link ControlSocket}. No wait in it is without a limit. */
final class ControlRequest implements AutoCloseable {
    /** A daemon that works on a command sends a byte every second. */
    private static final Duration SILENCE = BoundedWait.STALL;

    private static final Duration LONGEST_COMMAND = Duration.ofMinutes(10);
    private static final Duration SOCKET_REPAIR = Duration.ofSeconds(3);

    private final MountEntry mount;
    private final InputStream in;
    private final boolean isOlderDaemon;

    /** Returns once the daemon has taken the command. */
    ControlRequest(Platform platform, MountEntry mount, String command) throws IOException, TimeoutException {
        this.mount = mount;
        Path file = mount.folder().socket(mount.pid());
        // The daemon puts back a socket that has been deleted.
        BoundedWait.until(SOCKET_REPAIR, () -> !Files.notExists(file));
        ControlTransport transport = platform.controlTransport();
        in = BoundedWait.call(SILENCE, () -> {
            SocketChannel channel = transport.connect(file);
            ControlSocket.send(channel, transport.password(file) + command + "\n");
            return Channels.newInputStream(channel);
        });
        // A read that runs out of time is interrupted, which closes the channel.
        int version = BoundedWait.call(SILENCE, in::read);
        if (version < 0) {
            close();
            throw new EOFException("the daemon has ended");
        }
        isOlderDaemon = version != ControlSocket.VERSION;
    }

    static <T> T ask(Platform platform, MountEntry mount, String command, Class<T> replyType) throws PakfsException {
        MountEntry.State state = platform.state(mount);
        if (state == MountEntry.State.DEAD) {
            throw new PakfsException(
                    PakfsException.Kind.NOT_FOUND,
                    mount.directory(),
                    "the mount is dead, as its process has ended",
                    "Clear it with pakfs unmount");
        } else if (state == MountEntry.State.STOPPED) {
            throw stopped(mount);
        }
        try (var request = new ControlRequest(platform, mount, command)) {
            if (request.isOlderDaemon) {
                throw PakfsException.output(
                        mount.directory(), "an older pakfs has mounted it", "Unmount it, and mount it again");
            }
            return parse(request.readAll(), replyType);
        } catch (TimeoutException e) {
            throw stalled(mount).causedBy(e);
        } catch (PakfsException e) {
            throw e;
        } catch (IOException e) {
            throw PakfsException.output(
                            mount.directory(),
                            "its process, " + mount.pid() + ", does not answer",
                            "Ask as the user who mounted it")
                    .causedBy(e);
        }
    }

    static PakfsException stopped(MountEntry mount) {
        return PakfsException.output(
                mount.directory(),
                "its process, " + mount.pid() + ", is stopped",
                "Continue it with fg or kill -CONT, or end it with pakfs unmount --force");
    }

    static PakfsException stalled(MountEntry mount) {
        return PakfsException.output(
                mount.directory(),
                "its process, " + mount.pid() + ", does not answer",
                "Try again, or end it with pakfs unmount --force");
    }

    /** The reply to {@link ControlSocket#WAIT}. */
    List<String> logFailures() throws IOException, TimeoutException {
        String text = readAll();
        if (isOlderDaemon) {
            return text.isEmpty() ? List.of() : List.of(text);
        }
        return List.of(parse(text, String[].class));
    }

    private static <T> T parse(String text, Class<T> type) throws IOException {
        if (text.isBlank()) {
            throw new EOFException("the daemon has ended");
        }
        try {
            return new Gson().fromJson(text, ControlReply.class).valueAs(type);
        } catch (JsonParseException e) {
            throw new IOException("the reply is cut short", e);
        }
    }

    private String readAll() throws IOException, TimeoutException {
        var text = new ByteArrayOutputStream();
        byte[] buffer = new byte[1 << 16];
        long start = System.nanoTime();
        for (int count; (count = BoundedWait.call(SILENCE, () -> in.read(buffer))) >= 0; ) {
            text.write(buffer, 0, count);
            if (System.nanoTime() - start > LONGEST_COMMAND.toNanos()) {
                throw new TimeoutException("process " + mount.pid() + " is still at work");
            }
        }
        return text.toString(UTF_8);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
