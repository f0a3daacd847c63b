package dev.pakfs.tests.support;

import dev.pakfs.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the engine wrote: an encrypted Oodle container, a base and its patch, copied into one folder.
 *
 * @param manifest the hash, size and path of each merged file, a line each
 */
public record EngineBuild(Path paks, Path keyFile, List<String> manifest) {
    public static final String KEY = "CUE4ParseFixtureAESKey0123456789";

    // Lowest first.
    private static final List<String> CONTAINERS = List.of(
            "IoStore/Tagged/OodleEncrypted/CUE4ParseFixtures-Minimal-OodleEncrypted-Windows",
            "Patch/IoStore/CUE4ParseFixtures-PatchBase",
            "Patch/IoStore/CUE4ParseFixtures-PatchBase_0_P");

    public static EngineBuild copyTo(Path folder) throws IOException {
        Path fixtures = Needs.shared().resolve("fixtures/UE5_8");
        Path paks = Files.createDirectories(folder.resolve("Game/Content/Paks"));
        Map<String, String> byPath = new TreeMap<>();
        for (String container : CONTAINERS) {
            for (String extension : List.of(".utoc", ".ucas")) {
                Path file = fixtures.resolve(container + extension);
                Files.copy(file, paks.resolve(file.getFileName()));
            }
            Files.readAllLines(fixtures.resolve(container + ".utoc.sha256"))
                    .forEach(line -> byPath.put(line.substring(line.lastIndexOf(' ')), line));
        }
        return new EngineBuild(paks, Files.writeString(folder.resolve("keys.txt"), KEY), List.copyOf(byPath.values()));
    }

    /** The same lines for the files below a folder, in any file system. */
    public static List<String> manifestOf(Path folder) throws IOException, NoSuchAlgorithmException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                byte[] hash = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
                lines.add(HexFormat.of().formatHex(hash) + "  " + Files.size(file) + "  " + folder.relativize(file));
            }
        }
        return lines;
    }
}
