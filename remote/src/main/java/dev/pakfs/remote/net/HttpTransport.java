package dev.pakfs.remote.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.vfs.io.PakfsException;
import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** Plain HTTP. Redirects are followed here, so that credentials go to the server that the user named and no further. */
public final class HttpTransport implements Transport {
    public static final String TOKEN = "PAKFS_TOKEN";
    public static final String TOKEN_HOST = "PAKFS_TOKEN_HOST";

    private static final int MAX_REDIRECTS = 8;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final URI origin;
    private final @Nullable String authorization;
    private final Duration timeout;
    private final CloseableHttpClient client;
    // Where each URL was last redirected to, which saves every later range a round trip.
    private final Map<URI, URI> redirects = new ConcurrentHashMap<>();

    HttpTransport(Address source, @Nullable String token, Duration timeout) throws PakfsException {
        if (token != null && !token.matches("\\p{Graph}+")) {
            throw PakfsException.usage(TOKEN, "it holds more than a token", "Set it to the token alone");
        }
        this.origin = uri(source, source.origin());
        this.timeout = timeout;
        this.client = newClient(timeout);
        this.authorization = !source.user().isEmpty()
                ? "Basic " + Base64.getEncoder().encodeToString(source.user().getBytes(UTF_8))
                : token == null ? null : "Bearer " + token;
    }

    private static CloseableHttpClient newClient(Duration timeout) {
        int millis = (int) timeout.toMillis();
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setMaxConnTotal(HttpPools.MAX_CONNECTIONS)
                        .setMaxConnPerRoute(HttpPools.MAX_CONNECTIONS)
                        .setTlsSocketStrategy(HttpPools.lazyTls())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(millis, TimeUnit.MILLISECONDS)
                                .setSocketTimeout(millis, TimeUnit.MILLISECONDS)
                                .build())
                        .build())
                .setRoutePlanner(new SystemDefaultRoutePlanner(ProxySelector.getDefault()))
                .setUserAgent("pakfs")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableCookieManagement()
                .build();
    }

    @Override
    public ObjectResponse get(Address object, long offset, long length, String version) throws IOException {
        URI first = uri(object, object.withQuery());
        URI known = length == WHOLE ? null : redirects.get(first);
        if (known != null) {
            try {
                return follow(object, first, known, offset, length, version);
            } catch (IOException e) {
                // A signed URL expires, and the first server then redirects to a new one.
                redirects.remove(first);
            }
        }
        return follow(object, first, first, offset, length, version);
    }

    private ObjectResponse follow(Address object, URI first, URI start, long offset, long length, String version)
            throws IOException {
        URI target = start;
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            HttpGet request = request(target, offset, length, version);
            ClassicHttpResponse response = send(request);
            int status = response.getCode();
            if (isSuccess(response)) {
                if (hops > 0) {
                    redirects.put(first, target);
                }
                return body(object, request, response);
            }
            String location = header(response, "Location");
            if (!REDIRECTS.contains(status) || location == null) {
                throw new HttpStatusException(status, null, header(response, "Retry-After"), header(response, "Date"));
            }
            target = redirected(object, target, location);
        }
        throw unusable(object, "the server redirects in a circle");
    }

    /** Waits for the headers. The body of anything but a success is discarded. */
    private ClassicHttpResponse send(HttpGet request) throws IOException {
        // Connecting and answering may each take a time-out.
        var watchdog = new Watchdog(timeout.multipliedBy(2), request::cancel);
        try {
            ClassicHttpResponse response = client.executeOpen(null, request, null);
            if (!isSuccess(response)) {
                discard(request, response);
            }
            return response;
        } finally {
            watchdog.stop();
            watchdog.throwIfFired();
        }
    }

    private static boolean isSuccess(ClassicHttpResponse response) {
        return response.getCode() == 200 || response.getCode() == 206;
    }

    private HttpGet request(URI target, long offset, long length, String version) {
        var request = new HttpGet(target);
        request.setHeader("Accept", "*/*");
        request.setHeader("Accept-Encoding", "identity");
        if (length != WHOLE) {
            request.setHeader("Range", "bytes=" + offset + "-" + (offset + length - 1));
        }
        if (version.startsWith("\"")) {
            request.setHeader("If-Match", version);
        }
        if (authorization != null && isOrigin(target)) {
            request.setHeader("Authorization", authorization);
        }
        return request;
    }

    /** Whether the target is the server that the user named, or that server with HTTPS instead of HTTP. */
    private boolean isOrigin(URI target) {
        return origin.getRawAuthority().equalsIgnoreCase(target.getRawAuthority())
                && (origin.getScheme().equalsIgnoreCase(target.getScheme()) || isSecure(target));
    }

    private ObjectResponse body(Address object, HttpGet request, ClassicHttpResponse response) throws IOException {
        String encoding = header(response, "Content-Encoding");
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            request.cancel();
            throw unusable(object, "the server compresses its answer although it was asked not to");
        }
        String tag = header(response, "ETag");
        Instant date = DateUtils.parseStandardDate(response, "Last-Modified");
        long modified = date == null ? 0 : date.toEpochMilli();
        // A weak ETag may stay the same when the object changes, so the date is added to it.
        String version = tag != null && !tag.startsWith("W/")
                ? tag
                : modified == 0 ? "" : modified + (tag == null ? "" : " " + tag);
        String range = response.getCode() == 206 ? String.valueOf(header(response, "Content-Range")) : null;
        var head = ObjectResponse.Head.of(range, response.getEntity().getContentLength(), version, modified);
        return new ObjectResponse(head, response.getEntity().getContent(), request::cancel, timeout);
    }

    /** Reads a short body to its end, so that the connection is reused. A long one drops the connection. */
    private static void discard(HttpGet request, ClassicHttpResponse response) throws IOException {
        HttpEntity body = response.getEntity();
        if (body == null || body.getContentLength() < 0 || body.getContentLength() > 1 << 12) {
            request.cancel();
        } else {
            response.close();
        }
    }

    private static @Nullable String header(ClassicHttpResponse response, String name) {
        return response.containsHeader(name) ? response.getFirstHeader(name).getValue() : null;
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
            throw unusable(object, "it leads to a URL that is not valid"); // The cause would quote a signed URL.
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

    @Override
    public void delete(Address object) throws PakfsException {
        throw readOnly(object);
    }

    public static PakfsException readOnly(Address address) {
        return PakfsException.usage(
                address, "a web server can only be read", "Name the s3:// URL or the folder that it serves");
    }

    @Override
    public String remedyForDenial() {
        return authorization == null
                ? "Put a bearer token in " + TOKEN + ", or check that a signed URL has not run out"
                : "Check that the token or password is current and may read it";
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }
}
