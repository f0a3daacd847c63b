package dev.pakfs.remote.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.ContainerFiles;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where an object or a prefix lies. As text it has no password and no query string, since those are secrets. */
public final class Address {
    private static final Pattern URL = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+]{1,15})://(.*)");
    private static final Pattern BUCKET = Pattern.compile("(?s)([\\w.-]+)(/[^?]*)?");
    private static final Pattern WEB = Pattern.compile(
            "(?s)(?:([^/?#]*)@)?([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?(/[^?#]*)?(?:\\?([^#]*))?(?:#.*)?");
    // What S3, CloudFront, Google and Azure put into a signed URL.
    private static final Pattern SIGNING = Pattern.compile("(?i)(?:x-amz-.*|x-goog-.*|signature|expires|policy"
            + "|key-pair-id|awsaccesskeyid|googleaccessid|token|sig|s[eptvr]|spr|sk[a-z]+)=.*");
    private static final String UNRESERVED = "-._~";
    private static final String ALLOWED = UNRESERVED + "!$&'()*+,;=:@/?";

    public enum Kind {
        S3,
        WEB,
        HOST
    }

    private final Kind kind;
    private final String origin;
    // For HTTP these are percent-encoded.
    private final List<String> segments;
    private final String query;
    private final String user;

    private Address(Kind kind, String origin, List<String> segments, String query, String user) {
        this.kind = kind;
        this.origin = origin;
        this.segments = List.copyOf(segments);
        this.query = query;
        this.user = user;
    }

    public static boolean isUrl(String text) {
        return text.contains("://") && URL.matcher(text).matches();
    }

    public static Address parse(String text) throws PakfsException {
        Matcher url = URL.matcher(text.strip());
        String scheme = url.matches() ? url.group(1).toLowerCase(Locale.ROOT) : "";
        if (scheme.equals("s3")) {
            Matcher parts = BUCKET.matcher(url.group(2));
            if (parts.matches()) {
                return new Address(
                        Kind.S3, "s3://" + parts.group(1), split(requireNonNullElse(parts.group(2), "")), "", "");
            }
            throw malformed(scheme, "s3://BUCKET/PREFIX, with credentials in the environment");
        } else if (scheme.equals("http") || scheme.equals("https")) {
            Matcher parts = WEB.matcher(url.group(2));
            int usualPort = scheme.equals("http") ? 80 : 443;
            int port = parts.matches() && parts.group(3) != null ? Integer.parseInt(parts.group(3)) : usualPort;
            if (parts.matches() && port <= 0xFFFF) {
                return new Address(
                        Kind.WEB,
                        scheme + "://" + parts.group(2).toLowerCase(Locale.ROOT)
                                + (port == usualPort ? "" : ":" + port),
                        split(escapeTyped(requireNonNullElse(parts.group(4), ""))),
                        escapeTyped(requireNonNullElse(parts.group(5), "")),
                        decode(escapeTyped(requireNonNullElse(parts.group(1), ""))));
            }
            throw malformed(scheme, scheme + "://HOST/PATH");
        }
        throw new PakfsException(
                PakfsException.Kind.UNSUPPORTED,
                scheme + "://",
                "this kind of URL is not supported",
                "Use s3://, https://, http:// or a path");
    }

    public static Address of(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        List<String> segments = new ArrayList<>();
        absolute.forEach(name -> segments.add(name.toString()));
        return new Address(Kind.HOST, String.valueOf(absolute.getRoot()), segments, "", "");
    }

    /** The folders and the name below the host or bucket, as people read them. */
    public List<String> names() {
        return kind == Kind.WEB ? segments.stream().map(Address::decode).toList() : segments;
    }

    /** The bucket, or the host with its port. */
    public String authority() {
        return kind == Kind.HOST ? "" : origin.substring(origin.indexOf("://") + 3);
    }

    /** Whether the name ends in {@code .pak}, {@code .utoc} or {@code .ucas}. */
    public boolean namesContainer() {
        return ContainerFiles.namesContainer(name());
    }

    public Optional<Path> onHost() {
        return kind == Kind.HOST ? Optional.of(path()) : Optional.empty();
    }

    public Kind kind() {
        return kind;
    }

    public String origin() {
        return origin;
    }

    /** {@code NAME:PASSWORD}, or empty. */
    String user() {
        return user;
    }

    public String name() {
        return segments.isEmpty() ? "" : names().get(segments.size() - 1);
    }

    String key() {
        return String.join("/", segments);
    }

    public Path path() {
        return Path.of(origin, segments.toArray(new String[0]));
    }

    /** The URL with its query string, which must go nowhere but into a request. */
    String withQuery() {
        return origin + "/" + key() + (query.isEmpty() ? "" : "?" + query);
    }

    /** The URL without its signature parameters, for cache keys. It is never shown. */
    public String identity() {
        return this + "?" + unsignedQuery();
    }

    /** Tells apart URLs that read the same but have different query strings, and shows nothing of those. */
    public String variant() {
        // A signed URL may also say what to save its file as, which differs between the files of one container.
        String chosen = unsignedQuery().replaceAll("(?i)(?:^|&)(?:response-content-[a-z]+|rsc[dt])=[^&]*", "");
        return chosen.isEmpty()
                ? ""
                : "-" + ContentHashes.hex(ContentHashes.key(chosen)).substring(0, 8);
    }

    /** Whether the query string has a signature. */
    public boolean isSigned() {
        return !unsignedQuery().equals(query);
    }

    private String unsignedQuery() {
        return Stream.of(query.split("&", -1))
                .filter(parameter -> !SIGNING.matcher(parameter).matches())
                .collect(Collectors.joining("&"));
    }

    public Address parent() {
        return resolve("..");
    }

    /** Resolves a relative path. The host and the query stay, and {@code ..} stops at the root. */
    public Address resolve(String relative) {
        List<String> all = new ArrayList<>(segments);
        for (String name : split(relative)) {
            if (!name.equals("..")) {
                all.add(kind == Kind.WEB ? escape(name, UNRESERVED) : name);
            } else if (!all.isEmpty()) {
                all.remove(all.size() - 1);
            }
        }
        return new Address(kind, origin, all, query, user);
    }

    /** The relative path from this address to the other, if they have the same host or bucket. */
    public Optional<String> relativePathTo(Address other) {
        int shared = 0;
        while (shared < Math.min(segments.size(), other.segments.size())
                && segments.get(shared).equals(other.segments.get(shared))) {
            shared++;
        }
        List<String> way = new ArrayList<>(Collections.nCopies(segments.size() - shared, ".."));
        way.addAll(other.names().subList(shared, other.segments.size()));
        return origin.equals(other.origin) ? Optional.of(String.join("/", way)) : Optional.empty();
    }

    @Override
    public String toString() {
        return kind == Kind.HOST ? path().toString() : segments.isEmpty() ? origin : origin + "/" + key();
    }

    private static List<String> split(String path) {
        List<String> names = new ArrayList<>(List.of(path.split("/", -1)));
        names.removeIf(name -> name.isEmpty() || name.equals("."));
        return names;
    }

    /** Percent-encodes spaces and non-ASCII letters, and keeps the escapes that are there already. */
    private static String escapeTyped(String text) {
        return escape(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), ALLOWED + "%");
    }

    private static String escape(String text, String kept) {
        var escaped = new StringBuilder();
        for (byte each : text.getBytes(UTF_8)) {
            if (each > 0 && (Character.isLetterOrDigit(each) || kept.indexOf(each) >= 0)) {
                escaped.append((char) each);
            } else {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits(each));
            }
        }
        return escaped.toString();
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    /** Only the scheme is quoted, because the rest may hold a password. */
    private static PakfsException malformed(String scheme, String form) {
        return PakfsException.usage(scheme + "://...", "this is no valid URL", "Write " + form);
    }
}
