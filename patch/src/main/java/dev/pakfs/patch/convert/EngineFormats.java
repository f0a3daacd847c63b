package dev.pakfs.patch.convert;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.vfs.io.PakfsException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The format versions that one release of the engine writes. Before 4.26 there is no IoStore, and its versions are 0. */
public record EngineFormats(int major, int minor, PakVersion pak, int toc, int header) {
    /** For when nothing names an engine. Its pak version serves every engine from 4.26 on. */
    public static final EngineFormats DEFAULT = new EngineFormats(5, 6, PakVersion.V11, 8, 5);

    // Each row holds until the next.
    private static final List<EngineFormats> RELEASES = List.of(
            new EngineFormats(4, 3, PakVersion.V3, 0, 0),
            new EngineFormats(4, 16, PakVersion.V4, 0, 0),
            new EngineFormats(4, 20, PakVersion.V5, 0, 0),
            new EngineFormats(4, 21, PakVersion.V7, 0, 0),
            new EngineFormats(4, 22, PakVersion.V8A, 0, 0),
            new EngineFormats(4, 23, PakVersion.V8B, 0, 0),
            new EngineFormats(4, 25, PakVersion.V9, 0, 0),
            new EngineFormats(4, 26, PakVersion.V11, 2, 0),
            new EngineFormats(4, 27, PakVersion.V11, 3, 0),
            new EngineFormats(5, 0, PakVersion.V11, 5, 1),
            new EngineFormats(5, 1, PakVersion.V11, 5, 2),
            new EngineFormats(5, 3, PakVersion.V11, 5, 3),
            new EngineFormats(5, 4, PakVersion.V11, 6, 3),
            new EngineFormats(5, 5, PakVersion.V11, 8, 4),
            DEFAULT,
            new EngineFormats(5, 7, PakVersion.V12, 8, 5),
            new EngineFormats(6, 0, PakVersion.V15, 10, 5));
    private static final Map<Integer, Integer> LAST_MINOR = Map.of(4, 27, 5, 8, 6, 0);
    private static final Pattern NAME = Pattern.compile("(?i)(?:UE[ _]?)?(\\d)[._](\\d{1,2})(?:\\.\\d+)?");

    /** Parses a version such as {@code 5.3}, {@code 5.3.2} or {@code UE5_3}. */
    public static EngineFormats named(String name) throws PakfsException {
        Matcher parts = NAME.matcher(name.strip());
        if (parts.matches()) {
            int major = Integer.parseInt(parts.group(1));
            int minor = Integer.parseInt(parts.group(2));
            for (int i = RELEASES.size() - 1; i >= 0 && minor <= LAST_MINOR.getOrDefault(major, -1); i--) {
                EngineFormats row = RELEASES.get(i);
                if (row.major == major && row.minor <= minor) {
                    return new EngineFormats(major, minor, row.pak, row.toc, row.header);
                }
            }
        }
        throw PakfsException.usage(
                "--engine", "it names no release that pakfs knows", "Give one of 4.3 to 4.27, 5.0 to 5.8, or 6.0");
    }

    /** A format for a build of loose files: IoStore if its packages are Zen ones, and a pak otherwise. */
    public static ContainerFormat suiting(Inventory build) throws PakfsException {
        boolean zen = firstHeader(build).filter(ZenHeader.class::isInstance).isPresent();
        Optional<EngineFormats> engine = zen ? guess(build) : Optional.empty();
        return engine.orElse(DEFAULT).format(engine.isPresent());
    }

    /** The likeliest engine to have cooked a build's first package. Empty if none with IoStore did. */
    public static Optional<EngineFormats> guess(Inventory build) throws PakfsException {
        List<EngineVersion> possible =
                firstHeader(build).map(PackageHeader::possibleEngines).orElse(List.of());
        return possible.isEmpty()
                ? Optional.empty()
                : Optional.of(named(ofOneZenLayout(possible, build.name()).toString()));
    }

    /** The likeliest of some releases. A shipped legacy package may fit releases whose Zen layouts differ, which is refused. */
    static EngineVersion ofOneZenLayout(List<EngineVersion> possible, String subject) throws PakfsException {
        if (possible.stream().map(EngineVersion::zenLayout).distinct().count() > 1) {
            throw PakfsException.usage(
                    subject,
                    "a legacy package does not say which of " + EngineVersion.describe(possible)
                            + " cooked it, and their Zen layouts differ",
                    "Name the engine with --engine, or the game with --base");
        }
        // The later of two releases with one layout was in use far longer: 4.27 and 5.1.
        return possible.stream()
                .filter(release -> release == EngineVersion.UE4_27 || release == EngineVersion.UE5_1)
                .findFirst()
                .orElse(possible.get(0));
    }

    private static Optional<PackageHeader> firstHeader(Inventory build) {
        return build.files().stream()
                .filter(BuildFile::isPackageHeader)
                .findFirst()
                .flatMap(BuildFile::packageHeader);
    }

    /** This engine's default format: Zlib, with no encryption. */
    public ContainerFormat format(boolean withIoStore) {
        return new ContainerFormat(
                new PakWriter.Layout(pak, false, false, true),
                withIoStore
                        ? new ContainerFormat.IoStoreFormat(
                                IoStoreWriter.Layout.of(toc), ContainerHeader.Form.of(header), false)
                        : null,
                List.of(Codec.ZLIB),
                ContainerFormat.DEFAULT_BLOCK_SIZE,
                ContainerFormat.ROOT,
                null,
                false);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
