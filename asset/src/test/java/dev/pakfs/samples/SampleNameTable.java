package dev.pakfs.samples;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of a header that is being written, each once, with a final number split off as the engine does. */
public final class SampleNameTable {
    private static final Pattern NUMBERED = Pattern.compile("(.+)_(0|[1-9]\\d{0,8})");

    private final Map<String, Integer> indexes = new LinkedHashMap<>();

    /** The 8 bytes that refer to a name. */
    public byte[] reference(String name) {
        return new ByteWriter()
                .i32(indexes.computeIfAbsent(base(name), key -> indexes.size()))
                .i32(number(name))
                .toArray();
    }

    static String base(String name) {
        Matcher split = NUMBERED.matcher(name);
        return split.matches() ? split.group(1) : name;
    }

    static int number(String name) {
        Matcher split = NUMBERED.matcher(name);
        return split.matches() ? Integer.parseInt(split.group(2)) + 1 : 0;
    }

    public List<String> names() {
        return List.copyOf(indexes.keySet());
    }

    /** The form of UE5. Readers skip the hashes, so they are zeros. */
    public static byte[] batch(List<String> names) {
        var out = new ByteWriter().i32(names.size());
        if (!names.isEmpty()) {
            out.i32(names.stream().mapToInt(name -> text(name).length).sum())
                    .i64(NameBatch.ALGORITHM)
                    .zeros(8 * names.size());
            names.forEach(name -> length(out, name));
            names.forEach(name -> out.bytes(text(name)));
        }
        return out.toArray();
    }

    /** The form of UE4. */
    public byte[] split() {
        var out = new ByteWriter();
        for (String name : names()) {
            length(out, name);
            out.zeros(isWide(name) ? out.size() & 1 : 0).bytes(text(name));
        }
        return out.toArray();
    }

    private static void length(ByteWriter out, String name) {
        out.bigEndian(name.length() | (isWide(name) ? 0x8000 : 0), 2);
    }

    private static boolean isWide(String name) {
        return name.chars().anyMatch(c -> c > 0x7F);
    }

    private static byte[] text(String name) {
        return name.getBytes(isWide(name) ? UTF_16LE : US_ASCII);
    }
}
