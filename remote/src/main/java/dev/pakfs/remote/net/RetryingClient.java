package dev.pakfs.remote.net;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Talks to the server of one source: retries, checks that an answer is the one asked for, and explains the failures. */
public final class RetryingClient implements AutoCloseable {
    // A page holds up to 1,000 objects.
    private static final int MAX_LISTING_PAGES = 20_000;

    private final Address source;
    private final NamedUrls namedUrls;
    private final NetworkCounters counters;
    private final @Nullable String token;
    private final boolean offline;
    private final Retries retries;
    private @Nullable Transport transport;

    /** Consumes the body of a range, and gives the number of pieces that it got. */
    public interface BodyReader {
        int take(ObjectResponse response) throws IOException;
    }

    public RetryingClient(
            Address source,
            @Nullable String token,
            boolean offline,
            Duration timeout,
            NamedUrls namedUrls,
            NetworkCounters counters) {
        this.counters = counters;
        this.namedUrls = namedUrls;
        this.source = source;
        this.token = token;
        this.offline = offline;
        this.retries = new Retries(timeout, counters);
    }

    /** The reader may be called several times, each time with the range from its start. */
    public int read(RemoteObject stored, long offset, long length, BodyReader reader) throws PakfsException {
        Address object = stored.address();
        try {
            return retries.run(object, () -> {
                try (ObjectResponse response =
                        transport().get(namedUrls.forRequest(object), offset, length, stored.version())) {
                    check(stored, offset, length, response.head());
                    try {
                        return reader.take(response);
                    } finally {
                        counters.bytesReceived.add(response.received());
                    }
                }
            });
        } catch (HttpStatusException e) {
            throw e.status() == 412 || e.status() == 416 ? changed(stored) : explain(object, e);
        }
    }

    private static void check(RemoteObject stored, long offset, long length, ObjectResponse.Head head)
            throws IOException {
        if (!stored.version().isEmpty()
                && (!stored.version().equals(head.version()) || (head.size() >= 0 && head.size() != stored.size()))) {
            throw changed(stored);
        } else if (head.size() >= 0 && head.size() < offset + length) {
            throw changed(stored);
        } else if (!head.partial() && (offset != 0 || head.length() != length)) {
            throw ignoresRanges(stored.address());
        } else if (head.offset() != offset || head.length() < 1 || head.length() > length) {
            throw new IOException("the server sends another range than was asked for");
        }
    }

    /** An object's size and version. It asks for a byte, since a URL that is signed for GET refuses HEAD. */
    public ObjectResponse.Head probe(Address object) throws HttpStatusException, PakfsException {
        try {
            return retries.run(object, () -> {
                try (ObjectResponse response = transport().get(namedUrls.forRequest(object), 0, 1, "")) {
                    ObjectResponse.Head head = response.head();
                    if (head.size() < 0 || (!head.partial() && head.size() > 1)) {
                        throw ignoresRanges(object);
                    } else if (head.version().isEmpty()) {
                        throw new PakfsException(
                                PakfsException.Kind.UNSUPPORTED,
                                object,
                                "the server gives no ETag and no date, so a change could not be noticed",
                                "Turn ETags on, or serve a published build");
                    }
                    response.read((int) Math.min(1, head.size()));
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

    public byte[] readWhole(Address object, int maxBytes) throws HttpStatusException, PakfsException {
        return retries.run(object, () -> {
            try (ObjectResponse response = transport().get(object, 0, Transport.WHOLE, "")) {
                byte[] bytes = response.readAll(maxBytes);
                counters.bytesReceived.add(response.received());
                if (bytes == null) {
                    throw new PakfsException(
                            PakfsException.Kind.DAMAGED, object, "it is too large for a manifest", "Check the URL");
                }
                return bytes;
            }
        });
    }

    /** Reads a whole object, which another program may delete at any time. */
    public Optional<byte[]> readIfPresent(Address object, int maxBytes) throws PakfsException {
        try {
            return Optional.of(readWhole(object, maxBytes));
        } catch (HttpStatusException e) {
            if (e.isAbsence()) {
                return Optional.empty();
            }
            throw explain(object, e);
        } catch (PakfsException e) {
            if (object.onHost().filter(Files::notExists).isPresent()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public List<Transport.Listed> list(Address prefix) throws PakfsException {
        List<Transport.Listed> all = new ArrayList<>();
        try {
            Set<String> tokens = new HashSet<>();
            String next = null;
            do {
                String from = next;
                Transport.Page page = retries.run(prefix, () -> transport().list(prefix, from));
                all.addAll(page.objects());
                next = page.next();
                if (next != null && (!tokens.add(next) || tokens.size() > MAX_LISTING_PAGES)) {
                    throw new PakfsException(
                            PakfsException.Kind.UNSUPPORTED,
                            prefix,
                            "the server's listing does not end",
                            "Check the server, or name a narrower prefix");
                }
            } while (next != null);
            return all;
        } catch (HttpStatusException e) {
            throw explain(prefix, e);
        }
    }

    public void put(Address object, byte[] bytes, int length, boolean immutable) throws PakfsException {
        try {
            retries.run(object, () -> {
                transport().put(object, bytes, length, immutable);
                return true;
            });
        } catch (HttpStatusException e) {
            throw unwritable(object, explain(object, e));
        } catch (PakfsException e) {
            throw e.kind() == PakfsException.Kind.MISSING ? unwritable(object, e) : e;
        }
    }

    /** An object that is gone already is no failure. */
    public void delete(Address object) throws PakfsException {
        try {
            retries.run(object, () -> {
                transport().delete(object);
                return true;
            });
        } catch (HttpStatusException e) {
            if (!e.isAbsence()) {
                throw PakfsException.output(
                                object,
                                "cannot be deleted: " + explain(object, e).problem(),
                                "Check the right to delete")
                        .causedBy(e);
            }
        }
    }

    private static PakfsException unwritable(Address object, PakfsException cause) {
        return PakfsException.output(
                        object,
                        "cannot be written: " + cause.problem(),
                        "Check the server and the right to write, and run this again; what has arrived is not sent twice")
                .causedBy(cause);
    }

    public PakfsException explain(Address object, HttpStatusException status) throws PakfsException {
        if (status.isDenial()) {
            return status.explained(object, "access is denied", transport().remedyForDenial());
        } else if (status.isAbsence()) {
            return status.explained(
                    object, "the server has no such file", "Check the URL, and that nothing was deleted");
        } else if (status.status() == 404) {
            return status.explained(source.origin(), "there is no such bucket", "Check its name and AWS_ENDPOINT_URL");
        }
        return status.explained(object, "the server refuses the request", "Check the URL and the server");
    }

    private static PakfsException changed(RemoteObject stored) {
        return stored.version().isEmpty()
                ? stored.damaged("it is cut short")
                : new PakfsException(
                        PakfsException.Kind.DAMAGED,
                        stored.address(),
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

    /** The transport is created at the first request, so that a run from the cache loads no HTTP or S3 classes. */
    private synchronized Transport transport() throws PakfsException {
        if (offline) {
            throw new PakfsException(
                    PakfsException.Kind.MISSING,
                    source,
                    "what is wanted of it is not in the disk cache",
                    "Run it once without --offline");
        } else if (transport == null) {
            transport = switch (source.kind()) {
                case S3 -> S3Transport.open(source, retries.attemptTimeout());
                case WEB -> new HttpTransport(source, token, retries.attemptTimeout());
                case HOST -> new FolderTransport();
            };
        }
        return transport;
    }

    @Override
    public synchronized void close() {
        retries.close();
        if (transport != null) {
            transport.close();
        }
    }
}
