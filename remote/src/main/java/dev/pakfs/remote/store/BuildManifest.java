package dev.pakfs.remote.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files of a remote folder, as JSON that ends in a hash of itself. A published build has one in the store, with a
 * table. For files that are read where they lie, one with their versions is kept in the cache.
 *
 * @param files sorted by path
 */
public record BuildManifest(List<File> files, @Nullable Table table) {
    public static final String NAME = "pakfs-build.json";
    public static final int MAX_BYTES = 256 << 20;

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

    public static boolean isSafe(String path) {
        return !UNSAFE.matcher(path).find();
    }

    public byte[] write() {
        var text = new StringBuilder("{\"format\":\"" + FORMAT + "\",\"version\":" + VERSION + ",\n\"files\":[");
        for (int i = 0; i < files.size(); i++) {
            text.append(i == 0 ? "\n" : ",\n").append(json(files.get(i)));
        }
        text.append("],\n");
        if (table != null) {
            text.append("\"table\":").append(json(table)).append(",\n");
        }
        byte[] body = text.toString().getBytes(UTF_8);
        byte[] all = Arrays.copyOf(body, body.length + SEAL_BYTES);
        System.arraycopy(seal(body, body.length), 0, all, body.length, SEAL_BYTES);
        return all;
    }

    public static BuildManifest read(byte[] bytes, Object name) throws PakfsException {
        try {
            JsonObject json = JsonParser.parseString(new String(bytes, UTF_8)).getAsJsonObject();
            require(field(json, "format").getAsString().equals(FORMAT));
            int version = field(json, "version").getAsInt();
            if (version > VERSION) {
                throw new PakfsException(
                        PakfsException.Kind.UNSUPPORTED,
                        name,
                        "it is a manifest of version " + version + ", and this pakfs knows version " + VERSION,
                        "Use a newer pakfs");
            }
            int body = bytes.length - SEAL_BYTES;
            require(body > 0 && Arrays.equals(bytes, body, bytes.length, seal(bytes, body), 0, SEAL_BYTES));
            List<File> files = new ArrayList<>();
            field(json, "files").getAsJsonArray().forEach(file -> files.add(file(file.getAsJsonObject())));
            var manifest = new BuildManifest(files, json.has("table") ? table(json.getAsJsonObject("table")) : null);
            manifest.check();
            return manifest;
        } catch (JsonParseException
                | IllegalStateException
                | IllegalArgumentException
                | UnsupportedOperationException
                | ClassCastException
                | ArithmeticException e) {
            throw new PakfsException(
                    PakfsException.Kind.DAMAGED,
                    name,
                    "it is no manifest of a build, or was changed after it was written",
                    "Check the URL, or publish the build again");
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
            for (Page page : table.pages) {
                require(page.covers > 0 && page.length > 0 && page.length <= TablePage.MAX_PIECE);
                uncovered = Math.subtractExact(uncovered, page.covers);
            }
            require(uncovered == 0);
        }
    }

    private static JsonObject json(File file) {
        Folder.Member member = file.member;
        var json = new JsonObject();
        json.addProperty("path", member.path());
        json.addProperty("kind", member.kind().name().toLowerCase(Locale.ROOT));
        json.addProperty("size", member.size());
        json.addProperty("mode", Integer.toOctalString(member.mode()));
        json.addProperty("modified", member.modified());
        if (!member.target().isEmpty()) {
            json.addProperty("target", member.target());
        }
        if (!file.version.isEmpty()) {
            json.addProperty("version", file.version);
        }
        return json;
    }

    private static File file(JsonObject json) {
        var member = new Folder.Member(
                field(json, "path").getAsString(),
                Folder.Kind.valueOf(field(json, "kind").getAsString().toUpperCase(Locale.ROOT)),
                field(json, "size").getAsLong(),
                field(json, "modified").getAsLong(),
                Integer.parseInt(field(json, "mode").getAsString(), 8) & 0777,
                json.has("target") ? json.get("target").getAsString() : "");
        return new File(member, json.has("version") ? json.get("version").getAsString() : "");
    }

    private static JsonObject json(Table table) {
        var pages = new JsonArray();
        for (Page page : table.pages) {
            var json = new JsonObject();
            json.addProperty("covers", page.covers);
            json.addProperty("length", page.length);
            json.addProperty("sha256", page.sha256);
            pages.add(json);
        }
        var json = new JsonObject();
        json.addProperty("store", table.store);
        json.addProperty("name", table.name);
        json.add("pages", pages);
        return json;
    }

    private static Table table(JsonObject json) {
        List<Page> pages = new ArrayList<>();
        for (JsonElement each : field(json, "pages").getAsJsonArray()) {
            JsonObject page = each.getAsJsonObject();
            pages.add(new Page(
                    field(page, "covers").getAsLong(), field(page, "length").getAsInt(), hash(page, "sha256")));
        }
        return new Table(field(json, "store").getAsString(), hash(json, "name"), pages);
    }

    private static byte[] seal(byte[] body, int length) {
        return ("\"sha256\":\"" + ContentHashes.hex(ContentHashes.sha256(body, 0, length)) + "\"}\n").getBytes(UTF_8);
    }

    private static String hash(JsonObject json, String name) {
        String hash = field(json, name).getAsString();
        require(HASH.matcher(hash).matches());
        return hash;
    }

    private static JsonElement field(JsonObject json, String name) {
        require(json.has(name));
        return json.get(name);
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }
}
