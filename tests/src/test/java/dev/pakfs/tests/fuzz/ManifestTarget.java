package dev.pakfs.tests.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;

import dev.pakfs.remote.Remote;
import dev.pakfs.remote.RemoteOptions;
import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Folder;
import dev.pakfs.vfs.io.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * A published build in a local folder: its manifest up to the seal, a zero byte, and the one page of its table. The
 * page's hash and length are filled in, and the manifest is sealed, or no change would get as far as a parser.
 */
final class ManifestTarget extends FuzzTarget {
    private static final String PAGE = "\"length\":\\d+,\"sha256\":\"\\w+\"";
    private static final String PLACEHOLDER = "PAGE";
    private static final int READ = 4096;

    private final Path build;
    private final Path manifest;
    private final Path table;
    private final byte[] seed;

    ManifestTarget(Path folder) throws IOException {
        super(folder);
        Path staged = folder.resolve("staged");
        Sample.at(staged, "G/Content/Paks/a.pak").file("a", "a").after(1 << 17).write();
        Files.createSymbolicLink(
                staged.resolve("link"),
                Files.writeString(staged.resolve("地图.txt"), "text").getFileName());
        build = folder.resolve("published/1");
        Run.pakfs("publish", staged, build).quietly();
        manifest = build.resolve("pakfs-build.json");
        table = filesIn(folder.resolve("published/pakfs-store/tables"), "").get(1);
        String text = Files.readString(manifest);
        String body = text.substring(0, text.lastIndexOf("\"sha256\"")).replaceFirst(PAGE, PLACEHOLDER);
        seed = new ByteWriter()
                .bytes(body.getBytes(UTF_8))
                .u8(0)
                .bytes(Files.readAllBytes(table))
                .toArray();
    }

    @Override
    List<byte[]> seeds() {
        return List.of(seed);
    }

    @Override
    void use(byte[] input) throws IOException {
        publish(input);
        try (Folder files = new Remote(RemoteOptions.DEFAULT, warning -> {}).open(build, "", List::of)) {
            for (Folder.Member member : files.members()) {
                check(
                        !List.of(member.path().split("/", -1)).contains("..")
                                && !member.path().startsWith("/"),
                        "a path stays below the root");
                if (member.kind() == Folder.Kind.FILE) {
                    try (Storage file = files.open(member)) {
                        int length = (int) Math.min(file.size(), READ);
                        file.bytes(0, length);
                        file.bytes(file.size() - length, length);
                    }
                }
            }
        }
    }

    private void publish(byte[] input) throws IOException {
        String[] parts = new String(input, ISO_8859_1).split("\0", 2);
        byte[] page = parts[parts.length - 1].getBytes(ISO_8859_1);
        String body =
                parts[0].replace(PLACEHOLDER, "\"length\":" + page.length + ",\"sha256\":\"" + sha256(page) + "\"");
        Files.write(table, page);
        Files.writeString(manifest, body + "\"sha256\":\"" + sha256(body.getBytes(ISO_8859_1)) + "\"}\n", ISO_8859_1);
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
