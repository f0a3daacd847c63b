package dev.pakfs.remote.net;

import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Talks to the server of one source: retries, checks that an answer is the one asked for, and words the failures. */
public final class RetryingClient implements AutoCloseable {
    private final Address source;
    private final @Nullable String token;
    private final boolean offline;
    private final Retries retries;
    private @Nullable Transport server;

    /** Takes the body of a range, and says how far it got. */
    public interface Reader {
        int take(ObjectResponse reply) throws IOException;
    }

    public RetryingClient(Address source, @Nullable String token, boolean offline, Duration patience) {
        this.source = source;
        this.token = token;
        this.offline = offline;
        this.retries = new Retries(patience);
    }

    /** The reader may be called several times, each time with the range from its start. */
    public int read(RemoteObject blob, long offset, long length, Reader reader) throws PakfsException {
        Address object = blob.address();
        try {
            return retries.run(object, () -> {
                try (ObjectResponse reply = server().get(object, offset, length, blob.version())) {
                    check(blob, offset, length, reply.head());
                    return reader.take(reply);
                }
            });
        } catch (HttpStatusException e) {
            throw e.status() == 412 || e.status() == 416 ? changed(blob) : explain(object, e);
        }
    }

    private static void check(RemoteObject blob, long offset, long length, ObjectResponse.Head head)
            throws IOException {
        if (!blob.version().isEmpty()
                && (!blob.version().equals(head.version()) || (head.size() >= 0 && head.size() != blob.size()))) {
            throw changed(blob);
        } else if (head.size() >= 0 && head.size() < offset + length) {
            throw changed(blob);
        } else if (!head.partial() && (offset != 0 || head.length() != length)) {
            throw ignoresRanges(blob.address());
        } else if (head.offset() != offset || head.length() < 1 || head.length() > length) {
            throw new IOException("the server sends another range than was asked for");
        }
    }

    /** An object's size and version. It asks for a byte, since a URL that is signed for GET refuses HEAD. */
    public ObjectResponse.Head probe(Address object) throws HttpStatusException, PakfsException {
        try {
            return retries.run(object, () -> {
                try (ObjectResponse reply = server().get(object, 0, 1, "")) {
                    ObjectResponse.Head head = reply.head();
                    if (head.size() < 0 || (!head.partial() && head.size() > 1)) {
                        throw ignoresRanges(object);
                    } else if (head.version().isEmpty()) {
                        throw new PakfsException(
                                PakfsException.Kind.UNSUPPORTED,
                                object,
                                "the server gives no ETag and no date, so a change could not be noticed",
                                "Turn ETags on, or serve a published build");
                    }
                    reply.read((int) Math.min(1, head.size()));
                    return head;
                }
            });
        } catch (HttpStatusException e) {
            if (e.status() == 416) {
                return new ObjectResponse.Head(false, 0, 0, 0, "empty", 0);
            }
            throw e;
        }
    }

    public byte[] readManifest(Address object) throws HttpStatusException, PakfsException {
        return retries.run(object, () -> {
            try (ObjectResponse reply = server().get(object, 0, Transport.WHOLE, "")) {
                byte[] bytes = reply.readAll(BuildManifest.MAX_BYTES);
                if (bytes == null) {
                    throw new PakfsException(
                            PakfsException.Kind.DAMAGED, object, "it is too large for a manifest", "Check the URL");
                }
                return bytes;
            }
        });
    }

    public List<Transport.Listed> list(Address prefix) throws PakfsException {
        List<Transport.Listed> all = new ArrayList<>();
        try {
            String next = null;
            do {
                String from = next;
                Transport.Page page = retries.run(prefix, () -> server().list(prefix, from));
                all.addAll(page.objects());
                next = page.next();
            } while (next != null);
            return all;
        } catch (HttpStatusException e) {
            throw explain(prefix, e);
        }
    }

    public void put(Address object, byte[] bytes, int length, boolean immutable) throws PakfsException {
        try {
            retries.run(object, () -> {
                server().put(object, bytes, length, immutable);
                return true;
            });
        } catch (HttpStatusException e) {
            throw unwritable(object, explain(object, e));
        } catch (PakfsException e) {
            throw e.kind() == PakfsException.Kind.MISSING ? unwritable(object, e) : e;
        }
    }

    private static PakfsException unwritable(Address object, PakfsException cause) {
        return new PakfsException(
                PakfsException.Kind.OUTPUT,
                object,
                "cannot be written: " + cause.problem(),
                "Check the server and the right to write, and run this again; what has arrived is not sent twice");
    }

    public PakfsException explain(Address object, HttpStatusException refusal) throws PakfsException {
        String said = " (" + refusal.getMessage() + ")";
        PakfsException.Kind kind = PakfsException.Kind.MISSING;
        if (refusal.isDenial()) {
            return new PakfsException(kind, object, "access is denied" + said, server().remedyForDenial());
        } else if (refusal.isAbsence()) {
            return new PakfsException(
                    kind, object, "the server has no such file" + said, "Check the URL, and that nothing was deleted");
        } else if (refusal.status() == 404) {
            return new PakfsException(
                    kind, source.origin(), "there is no such bucket" + said, "Check its name and AWS_ENDPOINT_URL");
        }
        return new PakfsException(
                kind, object, "the server refuses the request" + said, "Check the URL and the server");
    }

    private static PakfsException changed(RemoteObject blob) {
        return blob.version().isEmpty()
                ? blob.damaged("it is cut short")
                : new PakfsException(
                        PakfsException.Kind.DAMAGED,
                        blob.address(),
                        "the file was replaced after it was opened",
                        "Mount or open it again");
    }

    private static PakfsException ignoresRanges(Address object) {
        return new PakfsException(
                PakfsException.Kind.UNSUPPORTED,
                object,
                "the server ignores range requests",
                "Use a server that supports them, or download the files");
    }

    /** Made at the first request, so that a run from the cache loads no protocol. */
    private synchronized Transport server() throws PakfsException {
        if (offline) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    source,
                    "what is wanted of it is not in the disk cache",
                    "Run it once without --offline");
        } else if (server == null) {
            // The JDK keeps only five connections to a server open, and for only five seconds.
            System.getProperties().putIfAbsent("http.maxConnections", "64");
            System.getProperties().putIfAbsent("http.keepAlive.time.server", "30");
            server = switch (source.kind()) {
                case S3 -> S3Transport.open(source, retries.attemptTimeout());
                case WEB -> new HttpTransport(source, token, retries.attemptTimeout());
                case HOST -> new FolderTransport();
            };
        }
        return server;
    }

    @Override
    public synchronized void close() {
        retries.close();
        if (server != null) {
            server.close();
        }
    }
}
