package dev.pakfs.remote.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Plain HTTP. Redirects are followed here, so that credentials go to the server that the user named and no further. */
public final class HttpTransport implements Transport {
    public static final String TOKEN = "PAKFS_TOKEN";
    public static final String TOKEN_HOST = "PAKFS_TOKEN_HOST";

    private static final int MAX_REDIRECTS = 8;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final URI home;
    private final @Nullable String authorization;
    private final Duration stall;
    // Where objects were last found, which spares each range a round trip.
    private final Map<URI, URI> moved = new ConcurrentHashMap<>();

    HttpTransport(Address source, @Nullable String token, Duration stall) throws PakfsException {
        if (token != null && !token.matches("\\p{Graph}+")) {
            throw new PakfsException(
                    PakfsException.Kind.USAGE, TOKEN, "it holds more than a token", "Set it to the token alone");
        }
        this.home = uri(source, source.origin());
        this.stall = stall;
        this.authorization = !source.user().isEmpty()
                ? "Basic " + Base64.getEncoder().encodeToString(source.user().getBytes(UTF_8))
                : token == null ? null : "Bearer " + token;
    }

    @Override
    public ObjectResponse get(Address object, long offset, long length, String version) throws IOException {
        URI first = uri(object, object.withQuery());
        URI known = length == WHOLE ? null : moved.get(first);
        if (known != null) {
            try {
                return follow(object, first, known, offset, length, version);
            } catch (IOException e) {
                // A signed URL runs out, and the first server gives a new one.
                moved.remove(first);
            }
        }
        return follow(object, first, first, offset, length, version);
    }

    private ObjectResponse follow(Address object, URI first, URI start, long offset, long length, String version)
            throws IOException {
        URI target = start;
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            HttpURLConnection connection = request(target, offset, length, version);
            int status = connection.getResponseCode();
            if (status == 200 || status == 206) {
                if (hops > 0) {
                    moved.put(first, target);
                }
                return reply(object, connection, status == 206);
            }
            String location = connection.getHeaderField("Location");
            String retryAfter = connection.getHeaderField("Retry-After");
            release(connection, status);
            if (status < 0) {
                throw new IOException("the answer is not HTTP");
            } else if (!REDIRECTS.contains(status) || location == null) {
                throw new HttpStatusException(status, null, retryAfter);
            }
            target = redirected(object, target, location);
        }
        throw unusable(object, "the server redirects in a circle");
    }

    private HttpURLConnection request(URI target, long offset, long length, String version) throws IOException {
        var connection = (HttpURLConnection) target.toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) stall.toMillis());
        connection.setReadTimeout((int) stall.toMillis());
        connection.setRequestProperty("User-Agent", "pakfs");
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Accept-Encoding", "identity");
        if (length != WHOLE) {
            connection.setRequestProperty("Range", "bytes=" + offset + "-" + (offset + length - 1));
        }
        if (version.startsWith("\"")) {
            connection.setRequestProperty("If-Match", version);
        }
        if (authorization != null && isHome(target)) {
            connection.setRequestProperty("Authorization", authorization);
        }
        return connection;
    }

    /** Another port is another server, but for the usual step up from HTTP to HTTPS. */
    private boolean isHome(URI target) {
        return home.getRawAuthority().equalsIgnoreCase(target.getRawAuthority())
                && (home.getScheme().equalsIgnoreCase(target.getScheme()) || isSecure(target));
    }

    private ObjectResponse reply(Address object, HttpURLConnection connection, boolean partial) throws IOException {
        String encoding = connection.getContentEncoding();
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            connection.disconnect();
            throw unusable(object, "the server compresses its answer although it was asked not to");
        }
        String tag = connection.getHeaderField("ETag");
        long modified = connection.getLastModified();
        // A weak tag may outlast a change.
        String version = tag != null && !tag.startsWith("W/")
                ? tag
                : modified == 0 ? "" : modified + (tag == null ? "" : " " + tag);
        String range = partial ? String.valueOf(connection.getHeaderField("Content-Range")) : null;
        var head = ObjectResponse.Head.of(range, connection.getContentLengthLong(), version, modified);
        return new ObjectResponse(head, connection.getInputStream(), connection::disconnect, stall);
    }

    /** Reads a short body to its end, which keeps the connection. */
    private static void release(HttpURLConnection connection, int status) {
        long length = connection.getContentLengthLong();
        if (length < 0 || length > 1 << 12) {
            connection.disconnect();
            return;
        }
        try (InputStream body = status >= 400 ? connection.getErrorStream() : connection.getInputStream()) {
            if (body != null) {
                body.readAllBytes();
            }
        } catch (IOException e) {
            connection.disconnect();
        }
    }

    private static URI redirected(Address object, URI from, String location) throws PakfsException {
        URI to = from.resolve(uri(object, location.strip().replace(" ", "%20")));
        if (isSecure(from) && !isSecure(to)) {
            throw unusable(object, "the server redirects away from HTTPS");
        } else if (!(isSecure(to) || "http".equalsIgnoreCase(to.getScheme()))
                || to.getRawAuthority() == null
                || to.getPort() > 0xFFFF) {
            throw unusable(object, "the server redirects to something that is not HTTP");
        }
        return to;
    }

    private static boolean isSecure(URI target) {
        return "https".equalsIgnoreCase(target.getScheme());
    }

    private static URI uri(Address object, String text) throws PakfsException {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw unusable(object, "it leads to a URL that is not valid");
        }
    }

    private static PakfsException unusable(Address object, String problem) {
        return new PakfsException(
                PakfsException.Kind.UNSUPPORTED, object, problem, "Check the URL and the server's settings");
    }

    @Override
    public Page list(Address prefix, @Nullable String next) throws PakfsException {
        throw readOnly(prefix);
    }

    @Override
    public void put(Address object, byte[] bytes, int length, boolean immutable) throws PakfsException {
        throw readOnly(object);
    }

    public static PakfsException readOnly(Address address) {
        return new PakfsException(
                PakfsException.Kind.USAGE,
                address,
                "a web server can only be read",
                "Name the s3:// URL or the folder that it serves");
    }

    @Override
    public String remedyForDenial() {
        return authorization == null
                ? "Put a bearer token in " + TOKEN + ", or check that a signed URL has not run out"
                : "Check that the token or password is current and may read it";
    }
}
