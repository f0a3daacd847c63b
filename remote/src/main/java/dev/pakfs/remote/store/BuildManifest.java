package dev.pakfs.remote.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files of a remote folder, as JSON that ends in a hash of itself. A published build has one in the store, with a
 * table. For files that are not published, the disk cache keeps one with their ETags.
 *
 * @param files sorted by path
 */
public record BuildManifest(List<File> files, @Nullable Table table) {
    public static final String NAME = "pakfs-build.json";
    public static final int MAX_BYTES = 256 << 20;

    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();
    private static final String FORMAT = "pakfs-build";
    private static final int VERSION = 1;
    private static final int SEAL_BYTES = seal(new byte[0], 0).length;
    private static final Pattern UNSAFE = Pattern.compile("(?:^|/)\\.{0,2}(?:/|\\z)|\\x00");
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");

    public record File(Folder.Member member, String version) {}

    /** The piece table of a published build. {@code store} is a path from the manifest's folder. */
    public record Table(String store, String name, List<Page> pages) {}

    /** One page of the table, which covers that many bytes of the files. */
    public record Page(long covers, int length, String sha256) {}

    private record Json(List<FileJson> files, @Nullable Table table) {}

    /** A file as the JSON has it: the mode is octal, and an empty target or version is left out. */
    private record FileJson(
            String path,
            String kind,
            Long size,
            String mode,
            Long modified,
            @Nullable String target,
            @Nullable String version) {
        static FileJson of(File file) {
            Folder.Member member = file.member;
            return new FileJson(
                    member.path(),
                    member.kind().name().toLowerCase(Locale.ROOT),
                    member.size(),
                    Integer.toOctalString(member.mode()),
                    member.modified(),
                    member.target().isEmpty() ? null : member.target(),
                    file.version.isEmpty() ? null : file.version);
        }

        File toFile() {
            Folder.Kind parsed = Folder.Kind.valueOf(kind.toUpperCase(Locale.ROOT));
            var member = new Folder.Member(
                    path, parsed, size, modified, Integer.parseInt(mode, 8) & 0777, requireNonNullElse(target, ""));
            return new File(member, requireNonNullElse(version, ""));
        }
    }

    public static boolean isSafe(String path) {
        return !UNSAFE.matcher(path).find();
    }

    public byte[] write() {
        var text = new StringBuilder("{\"format\":\"" + FORMAT + "\",\"version\":" + VERSION + ",\n\"files\":[");
        for (int i = 0; i < files.size(); i++) {
            text.append(i == 0 ? "\n" : ",\n").append(GSON.toJson(FileJson.of(files.get(i))));
        }
        text.append("],\n");
        if (table != null) {
            text.append("\"table\":").append(GSON.toJson(table)).append(",\n");
        }
        byte[] body = text.toString().getBytes(UTF_8);
        return new ByteWriter().bytes(body).bytes(seal(body, body.length)).toArray();
    }

    public static BuildManifest read(byte[] bytes, Object name) throws PakfsException {
        try {
            JsonObject json = JsonParser.parseString(new String(bytes, UTF_8)).getAsJsonObject();
            require(json.get("format").getAsString().equals(FORMAT));
            int version = json.get("version").getAsInt();
            if (version > VERSION) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        name,
                        "it is a manifest of version " + version + ", and this pakfs knows version " + VERSION,
                        "Use a newer pakfs");
            }
            int body = bytes.length - SEAL_BYTES;
            require(body > 0 && Arrays.equals(bytes, body, bytes.length, seal(bytes, body), 0, SEAL_BYTES));
            Json fields = GSON.fromJson(json, Json.class);
            var manifest = new BuildManifest(
                    fields.files.stream().map(FileJson::toFile).toList(), fields.table);
            manifest.check();
            return manifest;
        } catch (RuntimeException e) {
            // Gson reports a wrong type with one of several exceptions, and gives null for a missing field.
            throw new PakfsException(
                            PakfsException.Kind.DAMAGED,
                            name,
                            "it is no manifest of a build, or was changed after it was written",
                            "Check the URL, or publish the build again")
                    .causedBy(e);
        }
    }

    private void check() {
        long uncovered = 0;
        String last = "";
        Map<String, Folder.Kind> kinds = new HashMap<>();
        for (File file : files) {
            String path = file.member.path();
            require(isSafe(path) && path.compareTo(last) > 0 && file.member.size() >= 0);
            for (int slash = path.indexOf('/'); table != null && slash >= 0; slash = path.indexOf('/', slash + 1)) {
                require(kinds.getOrDefault(path.substring(0, slash), Folder.Kind.FOLDER) == Folder.Kind.FOLDER);
            }
            kinds.put(path, file.member.kind());
            uncovered = Math.addExact(uncovered, file.member.size());
            last = path;
        }
        if (table != null) {
            require(HASH.matcher(table.name).matches() && table.store.indexOf(0) < 0);
            for (Page page : table.pages) {
                require(HASH.matcher(page.sha256).matches());
                require(page.covers > 0 && page.length > 0 && page.length <= TablePage.MAX_PIECE);
                uncovered = Math.subtractExact(uncovered, page.covers);
            }
            require(uncovered == 0);
        }
    }

    /** The last field, which holds the hash of all the bytes before it. */
    private static byte[] seal(byte[] body, int length) {
        return ("\"sha256\":\"" + ContentHashes.hex(ContentHashes.sha256(body, 0, length)) + "\"}\n").getBytes(UTF_8);
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }
}
