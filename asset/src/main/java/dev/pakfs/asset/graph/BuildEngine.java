package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.LegacyHeader;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.asset.header.ZenHeader;
import dev.pakfs.iostore.IoStore;
import dev.pakfs.iostore.PackageFile;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.Layer;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a build's own packages say of the engine that loads them.
 *
 * @param zen whether it loads Zen packages from IoStore, and not legacy ones from paks
 * @param releases those that it may be, oldest first
 */
public record BuildEngine(boolean zen, List<EngineVersion> releases) {
    private static final int SAMPLES = 9;

    /** By a few packages of the base's main container. Empty if none can be parsed, or if they fit no release. */
    public static Optional<BuildEngine> of(List<Layer> layers) {
        return layers.stream()
                .sorted(Comparator.<Layer, Boolean>comparing(
                                layer -> layer.container().addressing() == Container.Addressing.LOOSE)
                        .thenComparing(layer -> layer.priority().patch())
                        .thenComparing(layer -> layer.container().addressing() != Container.Addressing.CHUNK_ID)
                        .thenComparing(layer -> -layer.container().names().size()))
                .flatMap(layer -> of(layer).stream())
                .findFirst();
    }

    /** What most of the samples say, so that one stray package does not speak for all. */
    private static Optional<BuildEngine> of(Layer layer) {
        return IntStream.range(0, layer.container().names().size())
                .mapToObj(index -> new Entry(layer, index))
                .filter(BuildEngine::isPackageHeader)
                .limit(SAMPLES)
                .flatMap(entry -> of(entry).stream())
                .collect(Collectors.groupingBy(engine -> engine, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private static boolean isPackageHeader(Entry entry) {
        return entry.layer().container() instanceof IoStore store
                ? store.isPackage(entry.index())
                : !entry.isDeleteRecord()
                        && PackageFile.of(entry.path())
                                .filter(PackageFile::isHeader)
                                .isPresent();
    }

    private static Optional<BuildEngine> of(Entry entry) {
        try {
            PackageHeader header = PackageEntries.parse(entry);
            // A package's stated versions may be older than its engine's, but its Zen layout is the engine's own.
            BuildEngine engine = header instanceof ZenHeader zen
                    ? new BuildEngine(true, zen.layout().engines())
                    : new BuildEngine(false, header.possibleEngines());
            return engine.releases.isEmpty() ? Optional.empty() : Optional.of(engine);
        } catch (PakfsException e) {
            return Optional.empty();
        }
    }

    /** The releases that cooked a header, in words, if this engine cannot load what they cook. */
    public Optional<String> misfit(PackageHeader header) {
        List<EngineVersion> cookedBy =
                header instanceof ZenHeader zenHeader ? zenHeader.layout().engines() : header.possibleEngines();
        // An engine reads a legacy package of an older release, if the package says which that is.
        boolean isOlder = header instanceof LegacyHeader legacy
                && legacy.summary().isVersioned()
                && !cookedBy.isEmpty()
                && releases.stream().anyMatch(release -> release.isAtLeast(cookedBy.get(0)));
        return cookedBy.isEmpty() || isOlder || !Collections.disjoint(cookedBy, releases)
                ? Optional.empty()
                : Optional.of(EngineVersion.describe(cookedBy));
    }

    @Override
    public String toString() {
        return EngineVersion.describe(releases);
    }
}
